"""Reading and writing result files. docs/experiments/result-files.md describes the format."""

import hashlib
import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from ...errors import TazlabError, quoted
from ...io.display import Tabular, keyed
from ...io.files import MEGABYTE, PathLike, decode, read_text
from ..stats.estimates import Estimate
from ..stats.tally import UNDECIDED

FORMAT = "tazlab result"
FORMAT_VERSION = 3
MAX_BYTES = 256 * MEGABYTE


@dataclass
class SavedResult(Tabular):
    """The content of a result file. It covers trials 0 to `trials` - 1."""

    question: dict[str, Any]
    seed: int
    confidence: float
    trials: int = 0
    planned: int = 0
    estimates: dict[str, Estimate] = field(default_factory=dict)
    history: dict[int, Estimate] = field(default_factory=dict)
    versions: list[dict[str, Any]] = field(default_factory=list)
    pilot: dict[str, Any] | None = None
    csv: dict[str, int] | None = None
    tally: dict[str, Any] = field(default_factory=dict, repr=False)
    undecided: list[list[Any]] = field(default_factory=list, repr=False)
    """For each undecided trial: its number, the effort that it had, and its outcomes."""
    labels: dict[str, str] = field(default_factory=dict, repr=False)
    """In a result of many parts, the key of the part that each estimate comes from."""
    parts: dict[str, "SavedResult"] = field(default_factory=dict, repr=False)

    @property
    def title(self) -> str:
        return str(self.question.get("title") or self.question.get("experiment", ""))

    def counts(self) -> dict[str, tuple[int, int]]:
        """For each estimate, the trials that are not masked, and those that are undecided.

        An outcome named `undecided: LABEL` belongs to that estimate. One named `undecided` belongs
        to the outcome before it, if that has an estimate of its name, or else to the first.
        """
        if self.parts:
            parts = {label: self.parts[self.labels[label]] for label in self.estimates}
            return {label: next(iter(part.counts().values())) for label, part in parts.items()}
        columns = self.tally.get("columns", [])
        unmasked, undecided = {}, {}
        for histogram in self.tally.get("histograms", []):
            if len(histogram["columns"]) == 1:
                name = columns[histogram["columns"][0]]
                unmasked[name] = sum(cell[-1] for cell in histogram["cells"])
        for place, name in enumerate(columns):
            kind, _, label = name.partition(": ")
            if kind == UNDECIDED and name not in self.estimates:
                owners = label, columns[place - 1], *self.estimates
                owner = next((owner for owner in owners if owner in self.estimates), None)
                undecided[owner] = self.tally["sums"][place] >> self.tally["fraction_bits"]
        return {
            label: (unmasked.get(label, self.trials), undecided.get(label, 0))
            for label in self.estimates
        }

    def _records(self) -> Iterable[object]:
        counts = self.counts()
        for row in keyed("estimate", self.estimates):
            trials, undecided = counts[row["estimate"]]
            yield {**row, "trials": trials, "undecided": undecided}


def result_text(saved: SavedResult) -> str:
    """JSON with one field a line, so that a person can read the top of a large file."""
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **_fields(saved)}
    lines = [f' "{key}": {to_json(value)}' for key, value in content.items()]
    lines.append(f' "checksum": "{_checksum(content)}"')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_result(path: PathLike) -> SavedResult:
    """Read a result file, whether its run is finished, stopped or still going."""
    text = read_text(path, MAX_BYTES)
    try:
        content = json.loads(text, parse_float=_number)
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:200]:
            raise _damaged(path, f"it is not whole JSON ({error})") from None
        content = None
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise TazlabError(f"{path} is not a tazlab result file")
    version, checksum = content.pop("format_version", None), content.pop("checksum", None)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise TazlabError(f"{path} has format version {version}, which needs a later tazlab")
    if checksum != _checksum({"format": FORMAT, "format_version": version, **content}):
        raise _damaged(path, "its checksum does not match, so it has changed since it was written")
    try:
        return _from_fields(content)
    except (KeyError, TypeError, AttributeError) as error:
        raise _damaged(path, f"a field is wrong ({error})") from None


def _fields(saved: SavedResult) -> dict[str, Any]:
    fields = dict(vars(saved))
    fields["estimates"] = [{"label": name, **_stored(e)} for name, e in saved.estimates.items()]
    fields["history"] = [{"trials": count, **_stored(e)} for count, e in saved.history.items()]
    fields["labels"] = list(saved.labels.items())  # Sorting the file must not change their order.
    fields["parts"] = {key: _fields(part) for key, part in saved.parts.items()}
    return fields


def _from_fields(fields: dict[str, Any]) -> SavedResult:
    fields["estimates"] = {item["label"]: _estimate(item) for item in fields["estimates"]}
    fields["history"] = {item["trials"]: _estimate(item) for item in fields["history"]}
    fields["labels"] = dict(fields.get("labels", []))
    fields["parts"] = {key: _from_fields(part) for key, part in fields.get("parts", {}).items()}
    return SavedResult(**fields)


def holds_result(file: BinaryIO) -> bool:
    """Whether a file is a result, even one that is damaged, or sorted and saved by an editor."""
    file.seek(0)
    start = file.read(16)
    text = decode(start + file.read(MAX_BYTES)) if b"{" in start else ""
    return bool(re.search(rf'"format"\s*:\s*"{FORMAT}"', text))


def to_json(value: Any, **options: Any) -> str:
    def plain(item: Any) -> Any:
        if not hasattr(item, "tolist"):
            raise TazlabError(f"a question must hold only JSON values, not {quoted(repr(item))}")
        return item.tolist()

    return json.dumps(value, default=plain, **options)


def _number(text: str) -> float:
    """JSON tools write 1 for 1.0, or the reverse."""
    return int(value) if (value := float(text)).is_integer() else value


def _checksum(content: dict[str, Any]) -> str:
    """A hash of the values alone, so that a file survives being indented or sorted."""
    values = json.loads(to_json(content), parse_float=_number)
    return hashlib.sha256(
        to_json(values, sort_keys=True, separators=(",", ":")).encode()
    ).hexdigest()


def _stored(estimate: Estimate) -> dict[str, float | None]:
    numbers = zip(Estimate._fields, map(float, estimate), strict=True)
    return {name: number if math.isfinite(number) else None for name, number in numbers}


def _estimate(stored: dict[str, Any]) -> Estimate:
    unknown = Estimate(math.nan, -math.inf, math.inf)._asdict()
    return Estimate(**{k: unknown[k] if stored[k] is None else float(stored[k]) for k in unknown})


def _damaged(path: PathLike, cause: str) -> TazlabError:
    return TazlabError(f"{path} is damaged: {cause}; restore a copy, or name another file")
