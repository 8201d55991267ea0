"""Files that hold faces, and perhaps moves: the saved games of GNOME Mahjongg and KMahjongg."""
