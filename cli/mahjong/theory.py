"""Commands about formulas and odds."""

from ..output import new_app

app = new_app()
