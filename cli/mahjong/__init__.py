"""`tazlab mahjong`."""

from ..app import new_app
from . import census, formulas, hands, odds, practice

_group = new_app("mahjong", "Mahjong hands: shanten, acceptance, odds, a trainer and bots.")
for _module in (hands, census, odds, formulas, practice):
    _group.add_typer(_module.app)

app = new_app()
app.add_typer(_group)
