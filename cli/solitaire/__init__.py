"""`tazlab solitaire`."""

from ..app import new_app
from . import advice, deals, layouts, pictures, proofs, ranking, solutions, tree, tuning, win_rates

_group = new_app("solitaire", "Mahjong solitaire: win rates, solutions, players and layouts.")
for _module in (
    win_rates,
    tuning,
    solutions,
    proofs,
    deals,
    advice,
    tree,
    layouts,
    ranking,
    pictures,
):
    _group.add_typer(_module.app)

app = new_app()
app.add_typer(_group)
