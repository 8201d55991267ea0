"""`tazlab solitaire`."""

from ..output import new_app
from . import drawing, layouts, playing, solving, tree

_group = new_app("solitaire", "Mahjong solitaire: win rates, solutions, players and layouts.")
for _module in (playing, solving, tree, layouts, drawing):
    _group.add_typer(_module.app)

app = new_app()
app.add_typer(_group)
