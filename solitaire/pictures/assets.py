"""Fills an HTML template, with its style and its script inside, to make a self-contained page."""

import base64
import hashlib
from importlib.resources import files
from string import Template


def filled_page(package: str, **fields: str) -> str:
    """Fill a package's page.html. The hash lets its own script run, and no other."""
    template, style, script = (
        files(package).joinpath(f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(template).substitute(fields, style=style, script=script, script_hash=digest)
