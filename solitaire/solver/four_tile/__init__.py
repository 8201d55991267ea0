"""The fast solver, for faces of two or four tiles: clause learning over their pairings."""
