"""Commands about the decision tree."""

from ..output import new_app

app = new_app()
