"""For a fingerprint: a Python function's source text, and the globals and imports that it uses."""

import ast
import contextlib
import dis
import linecache
import warnings
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import takewhile
from types import CodeType, FunctionType, ModuleType
from typing import Any


def text_of(function: FunctionType) -> str | None:
    """Its source without comments or layout, which unlike bytecode suits every Python.

    None if there is no source, or if the file was edited after the function was defined.
    """
    code = function.__code__
    linecache.checkcache(code.co_filename)
    return _texts("".join(linecache.getlines(code.co_filename))).get(code)


@lru_cache(maxsize=64)
def _texts(source: str) -> dict[CodeType, str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            # A notebook compiles a cell one statement at a time, which can give other bytecode.
            units = [tree, *(ast.Module([statement], []) for statement in tree.body)]
            compiled = [compile(unit, "", "exec", dont_inherit=True) for unit in units]
    except (SyntaxError, ValueError):
        return {}
    at: dict[tuple[str, int], list[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda):
            at.setdefault(("<lambda>", node.lineno), []).append(ast.unparse(node))
        elif isinstance(node, ast.FunctionDef):
            if ast.get_docstring(node) is not None:
                node.body = node.body[1:]
            first_line = min(part.lineno for part in (node, *node.decorator_list))
            at[node.name, first_line] = [ast.unparse(node)]
    codes = (code for unit in compiled for code in _with_inner(unit))
    found = {code: at.get((code.co_name, code.co_firstlineno), []) for code in codes}
    return {code: texts[0] for code, texts in found.items() if len(texts) == 1}


def values_read(function: FunctionType, is_users: Callable[[Any], bool]) -> dict[str, Any]:
    """The globals and imports that a function uses. Of a user's module, only the part it names."""
    found: dict[str, Any] = {}
    for code in _with_inner(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for place, step in enumerate(steps):
            name = step.argval
            if step.opname == "IMPORT_NAME":
                level, names = steps[place - 2].argval, steps[place - 1].argval
                found.update(_imported(function, name, names, level))
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and name in function.__globals__:
                value = function.__globals__[name]
                for attribute in takewhile(_reads_attribute, steps[place + 1 :]):
                    if isinstance(value, ModuleType) and is_users(value):
                        name += f".{attribute.argval}"
                        value = getattr(value, attribute.argval, None)
                found[name] = value
    found.pop("__file__", None)  # A study may move to another folder.
    return dict(sorted(found.items()))


def modules_imported_in(function: FunctionType) -> set[str]:
    steps = (step for code in _with_inner(function.__code__) for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "IMPORT_NAME"}


def _reads_attribute(step: dis.Instruction) -> bool:
    return step.opname in ("LOAD_ATTR", "LOAD_METHOD")


def _imported(
    function: FunctionType, module: str, names: tuple[str, ...] | None, level: int
) -> dict[str, Any]:
    """What an import inside a function gives. A plug-in has an `__import__` of its own."""
    with contextlib.suppress(Exception):  # The function reports it, if it gets there.
        load = function.__builtins__["__import__"]
        loaded = load(module, function.__globals__, None, names, level)
        if names is None:
            return {f"import {module}": loaded}
        return {f"from {module} import {name}": getattr(loaded, name) for name in names}
    return {}


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)
