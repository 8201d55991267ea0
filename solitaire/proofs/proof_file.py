"""Proofs as files: writing one, and reading and checking one that may come from anywhere."""

import json
import re
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from ...framework.errors import TazlabError
from ...framework.io.display import to_frame, to_html
from ...framework.io.files import MEGABYTE, PathLike, read_text, write_whole
from ...framework.io.progress import counted
from .checker import MAX_STEPS, MAX_TILES, NotAProof, first_fault

MAX_BYTES = 64 * MEGABYTE
MAX_JSON_BYTES, MAX_LISTS = 16 * MEGABYTE, 600_000
"""A hard deal of 288 tiles needs 2.2 MB and 260,000 lists. A list takes memory before any check."""
_STEPS_BEGIN, _LONGEST_STEP = '"steps":[\n', 32_000
Proof = dict[str, Any]


class Check(NamedTuple):
    """`winnable` is what the proof claims. `fault` names the first move or step that fails."""

    valid: bool
    winnable: bool
    fault: str | None

    def __bool__(self) -> bool:
        return self.valid

    to_frame = to_frame
    _repr_html_ = to_html


def check(proof: PathLike | Proof) -> Check:
    """Check a proof, or its file, with no help from the solver."""
    name = "this" if isinstance(proof, dict) else proof
    try:
        content = proof if isinstance(proof, dict) else _parsed(read_text(proof, MAX_BYTES))
        fault = first_fault(content, partial(counted, unit="steps"))
    except NotAProof as error:
        raise TazlabError(f"{name} is not a proof: {error}") from None
    return Check(fault is None, content["winnable"], fault)


def _parsed(text: str) -> Any:
    """Any JSON within the limits. Past them, only a step to a line, as `write_proof` has it."""
    if _is_small(text):
        return _loaded(text)
    start = text.find(_STEPS_BEGIN, 0, MEGABYTE) + len(_STEPS_BEGIN)
    if start < len(_STEPS_BEGIN) or (steps := _steps_by_line(text, start)) is None:
        raise NotAProof(
            f"past {MAX_JSON_BYTES // MEGABYTE} MB or {MAX_LISTS:,} pairs and steps, it must be "
            f"just as prove writes it, with a line for each of at most {MAX_STEPS:,} steps"
        )
    head = _loaded(text[:start] + "]}")
    return {**head, "steps": steps}


def _steps_by_line(text: str, start: int) -> list[list[list[int]]] | None:
    """Equal pairs share one list, so the steps take about as much memory as their text."""
    if not text.endswith("]]}\n") or text.count("\n", start) > MAX_STEPS:
        return None
    pairs = {f"{a},{b}": [a, b] for a, b in product(range(MAX_TILES), repeat=2)}
    steps = []
    while start < len(text):
        end = text.find("\n", start, start + _LONGEST_STEP) + 1
        line = re.fullmatch(r"\[(?:\[(.*)\])?\](,|\]\})\n", text[start:end])
        if not line or (line[2] == ",") == (end == len(text)):
            return None
        try:
            steps.append([] if line[1] is None else [pairs[each] for each in line[1].split("],[")])
        except KeyError:
            return None
        start = end
    return steps


def _loaded(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError) as error:
        raise NotAProof(f"it cannot be read as JSON ({error})") from None


def _is_small(text: str) -> bool:
    lists, items, keys = text.count("[") + text.count("{"), text.count(","), text.count(":")
    return len(text) <= MAX_JSON_BYTES and max(lists, items // 2, 4 * keys) <= MAX_LISTS


def _each_key_once(items: list[tuple[str, Any]]) -> dict[str, Any]:
    """A second list of tiles would let a proof seem to be about another deal."""
    if len(found := dict(items)) < len(items):
        raise ValueError("a key stands twice")
    return found


def write_proof(path: PathLike, proof: Proof) -> None:
    """Write JSON with one line for each step."""
    compact = partial(json.dumps, separators=(",", ":"))
    lines = [f'"{key}":{compact(value)}' for key, value in proof.items() if key != "steps"]
    if "steps" in proof:
        lines.append('"steps":[\n' + ",\n".join(map(compact, proof["steps"])) + "]")
    text = "{" + ",\n".join(lines) + "}\n"
    is_long = len(text) > MAX_BYTES or len(proof.get("steps", ())) > MAX_STEPS
    try:
        if is_long:
            raise NotAProof(f"the limits are {MAX_BYTES // MEGABYTE} MB and {MAX_STEPS:,} steps")
        _parsed(text)
    except NotAProof as error:
        raise TazlabError(f"{path} is not written, since it could not be read: {error}") from None
    write_whole(path, text)
