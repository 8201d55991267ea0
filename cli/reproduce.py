"""`tazlab reproduce`."""

from .output import new_app

app = new_app()
