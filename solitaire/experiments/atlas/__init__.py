"""Many layouts side by side: their win rates, places and shapes, as a page, table or plot."""
