"""Shows the docstrings' examples as code in the API reference. Markdown would see quotations."""

import re

import griffe


class FenceDoctests(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            text = obj.docstring.value
            obj.docstring.value = re.sub(r"(?m)^>>> .*(\n.+)*", r"```\n\g<0>\n```", text)
