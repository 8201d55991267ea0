"""The `tazlab` command. Nothing here is public in Python."""
