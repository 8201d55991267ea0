"""The put-back game solved for every hand: the solver, its table file, and the look-up."""
