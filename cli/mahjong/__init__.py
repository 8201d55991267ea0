"""`tazlab mahjong`."""

from ..app import new_app
from . import census, formulas, hands, odds, practice, review, score

_group = new_app("mahjong", "Mahjong hands: shanten, acceptance, odds, a trainer and bots.")
for _module in (hands, census, odds, score, formulas, practice, review):
    _group.add_typer(_module.app)

app = new_app()
app.add_typer(_group)
