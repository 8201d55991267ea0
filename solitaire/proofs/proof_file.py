"""Proofs as files: writing one, and reading and checking one that may come from anywhere."""

import json
from functools import partial
from typing import Any, NamedTuple

from ...framework.errors import TazlabError
from ...framework.io.display import to_frame, to_html
from ...framework.io.files import MEGABYTE, PathLike, read_text, write_whole
from ...framework.io.progress import counted
from .checker import NotAProof, first_fault

MAX_BYTES, MAX_LISTS = 16 * MEGABYTE, 600_000
"""A hard deal of 288 tiles needs 2.2 MB and 260,000 lists. A list takes memory before any check."""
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
        content = proof if isinstance(proof, dict) else _read(proof)
        fault = first_fault(content, partial(counted, unit="steps"))
    except NotAProof as error:
        raise TazlabError(f"{name} is not a proof: {error}") from None
    return Check(fault is None, content["winnable"], fault)


def _read(path: PathLike) -> Any:
    text = read_text(path, MAX_BYTES)
    _check_size(text, path)
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError) as error:
        raise NotAProof(f"it cannot be read as JSON ({error})") from None


def _check_size(text: str, path: PathLike) -> None:
    lists, items, keys = text.count("[") + text.count("{"), text.count(","), text.count(":")
    if max(lists, items // 2, 4 * keys) > MAX_LISTS:
        raise TazlabError(f"{path} is past the limit of {MAX_LISTS:,} pairs and steps for a proof")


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
    _check_size(text, path)  # It could not be read back.
    write_whole(path, text)
