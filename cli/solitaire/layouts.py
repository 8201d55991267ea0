"""Commands about layout files."""

from ..output import new_app

app = new_app()
