"""Commands about formulas and odds."""

from ..output import new_app
from . import formulas, odds

app = new_app()
app.add_typer(odds.app)
app.add_typer(formulas.app)
