"""How tiles get onto a layout: the tiles, the dealers, and the rules that hold both."""
