"""Win rates far below what sampling can see. docs/solitaire/rare-wins.md gives the method."""
