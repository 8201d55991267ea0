"""The strongest player that cannot peek: a small network, playouts and the solver together."""
