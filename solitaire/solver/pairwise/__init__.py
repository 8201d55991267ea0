"""The general solver: a search over single pairs of tiles, learning from its dead ends.

It takes what the four-tile solver cannot: faces of six or eight tiles, tiles that leave alone,
and the fewest tiles left. It shares no kernel with that solver, and compiles only when needed.
"""
