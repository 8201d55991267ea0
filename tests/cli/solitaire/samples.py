def row_file(folder, faces):
    path = folder / "row.txt"
    path.write_text("".join(f"{2 * place} 0 0 {face}\n" for place, face in enumerate(faces)))
    return path
