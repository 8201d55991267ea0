"""Files made from the formats' descriptions, sharing no code with the writers."""

import hashlib
import struct

TINY = [(0, 0, 0), (2, 0, 0), (4, 1, 0), (1, 0, 1)]
TINY_FILES = {
    "xyz": ("tiny.xyz", "0 0 0\n2 0 0\n4 1 0\n1 0 1\n"),
    "xmahjongg": ("tiny", "0 1 1\n1 4 0\n0 2 0\n0 0 0\n"),
    "kmahjongg": (
        "tiny.layout",
        "kmahjongg-layout-v1.1\nw6\nh3\nd2\n1212..\n434312\n....43\n# Up\n.12...\n.43...\n......\n",
    ),
    "gnome": (
        "tiny.map",
        '<mahjongg><map name="Tiny" scorename="tiny">\n'
        '<layer z="1"><tile x="0.5" y="0"/></layer>\n'
        '<tile x="2" y="0.5"/> <row y="0" left="0" right="1"/>\n'
        "</map></mahjongg>\n",
    ),
    "kyodai": (
        "tiny.lay",
        "Kyodai 3.0\nTiny\n" + "".join("01"[i in (0, 2, 38, 681)] for i in range(3400)) + "\n",
    ),
    "mah": (
        "tiny.mah",
        '{"mah":"1.0","boards":[{"id":"1","name":"Tiny",'
        '"map":[[1,[[0,1]]],[0,[[1,4],[0,[[0,2]]]]]]}]}',
    ),
    "pysolfc": ("tiny.txt", "Tiny\t0hbaaebacaaaa\n"),
}


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def rows(layout):
    return [tuple(position) for position in layout.positions.tolist()]


def shape(layout):
    """A digest that depends on neither the order of the tiles nor where the layout lies."""
    shifted = sorted((layout.positions - layout.positions.min(axis=0)).tolist())
    text = "".join(f"{x} {y} {z}\n" for x, y, z in shifted)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def gnome_save(tiles, name="Tiny"):
    """`tiles` are rows of a position, a picture's number, whether it is visible, and its move."""
    lines = [
        f'<tile number="{number}" visible="{str(visible).lower()}" move="{move}" '
        f'z="{z}" x="{x}" y="{y}"/>'
        for (x, y, z), number, visible, move in tiles
    ]
    head = f'<game map="{name}" seed="7" clock="12.5" move="1"><tiles>'
    return "\n".join([head, *lines, "</tiles></game>\n"])


def _blob(data):
    return struct.pack(">I", len(data)) + bytes(data) if data else b"\xff" * 4


def kmahjongg_save(faces, removed=(), grid=(32, 16, 5), desktop="/layouts/tiny.desktop", mask=None):
    """`faces` maps positions to board bytes; `removed` lists positions as they were taken."""
    width, height, depth = grid
    board, drawn = bytearray(width * height * depth), bytearray(width * height * depth)
    for (x, y, z), face in faces.items():
        index = (z * height + y) * width + x
        board[index] = 0 if (x, y, z) in removed else face
        drawn[index : index + 2] = b"12"
        drawn[index + width : index + width + 2] = b"43"
    records = [(0, 0, 0, 0)] * (len(faces) + 3)
    for taken, (x, y, z) in enumerate(removed):
        records[len(faces) - taken] = (z, y, x, faces[x, y, z] - 2)
    return b"".join(
        [
            _blob("kmahjongg-gamedata".encode("utf-16-be")),
            struct.pack(">i", 1),
            *(_blob(path.encode("utf-16-be")) for path in ("/tiles.desktop", "", desktop)),
            struct.pack(">i", 61),
            *map(_blob, (board, mask or drawn, bytes(len(board)))),
            struct.pack(">iiHHh", 1, 0, len(faces) - len(removed), len(faces), len(records)),
            *(struct.pack(">4H", *record) for record in records),
        ]
    )
