"""Commands that value hands."""

from ..output import new_app

app = new_app()
