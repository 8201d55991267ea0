"""Playing solitaire move by move: the referee, the game loop, and batches of games for programs."""
