"""Reading and writing result files. docs/experiments/result-files.md describes the format."""

import hashlib
import json
import math
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from ...errors import TazlabError, quoted
from ...io.display import Tabular, keyed
from ...io.files import MEGABYTE, PathLike, decode, read_text
from ..failures import RunFailed
from ..stats.estimates import Estimate, is_only_a_range
from ..stats.tally import UNDECIDED

FORMAT = "tazlab result"
FORMAT_VERSION = 3
MAX_BYTES = 256 * MEGABYTE
# A file within both of these is checked in a second or so, whatever it holds.
SMALL_BYTES, SMALL_MARKS = 16 * MEGABYTE, 2_000_000
_CHECKSUM = re.compile(rb'"checksum"\s*:\s*"[0-9a-f]{64}"')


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
    first_trials: list[list[Any]] = field(default_factory=list, repr=False)
    """The outcomes of the first trials, by which a later run sees that nothing has changed."""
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

    def shown_estimates(self) -> dict[str, Estimate]:
        """The estimates, with NaN for the value of one that is only a range."""
        counts = self.counts()
        return {
            label: each._replace(value=math.nan)
            if is_only_a_range(each, counts[label][1])
            else each
            for label, each in self.estimates.items()
        }

    def quantity(self, label: str) -> str:
        """What an estimate measures: for "turns to win, bot", the words before the comma."""
        if self.parts:
            return next(iter(self.parts[self.labels[label]].estimates))
        for histogram in self.tally.get("histograms", []):
            if [self.tally["columns"][place] for place in histogram["columns"]] == [label]:
                is_rate = all(cell[0] in (0, 1) for cell in histogram["cells"])
                return "rate" if is_rate else label
        return "difference" if " minus " in label else label.partition(", ")[0]

    def _records(self) -> Iterable[object]:
        counts = self.counts()
        for row in keyed("estimate", self.estimates):
            trials, undecided = counts[row["estimate"]]
            yield {**row, "trials": trials, "undecided": undecided}


def result_text(saved: SavedResult) -> str:
    """JSON with one field a line, so that a person can read the top of a large file."""
    fields = _fields(saved)
    if _is_too_large(text := _text(fields)):
        # Without these lists a higher effort solves every deal again, and nothing else is lost.
        for each in (fields, *fields["parts"].values()):
            each["undecided"] = []
        if _is_too_large(text := _text(fields)):
            raise RunFailed(
                f"the result file would pass the limit of {MAX_BYTES // MEGABYTE} MB; "
                "share the work among several"
            )
    return text


def _text(fields: dict[str, Any]) -> str:
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **fields}
    body = ",\n".join(f' "{key}": {to_json(value)}' for key, value in content.items())
    checksum = _checksum(json.loads(f"{{{body}}}", parse_float=_number))
    return f'{{\n{body},\n "checksum": "{checksum}"\n}}\n'


def _is_small(text: str) -> bool:
    return len(text) <= SMALL_BYTES and sum(map(text.count, ',:.[{"eE')) <= SMALL_MARKS


def _is_too_large(text: str) -> bool:
    """Memory and time go by the number of values, which a real result spreads thinly."""
    lists = text.count("[") + text.count("{")
    is_dense = max(5 * lists, 2.5 * text.count(",")) > len(text)
    return len(text) > MAX_BYTES or (is_dense and not _is_small(text))


def _check_ends(path: PathLike) -> None:
    """Refuse a long file unread, unless a checksum ends it, or begins it once it is sorted."""
    with open(path, "rb") as file:
        start = file.read(200)
        file.seek(-len(start), os.SEEK_END)
        if _CHECKSUM.search(start + file.read()):
            return
    if FORMAT.encode() in start:
        raise _damaged(path, "it does not end with its checksum")
    raise TazlabError(f"{path} is not a tazlab result file")


def read_result(path: PathLike) -> SavedResult:
    """Read a result file, whether its run is finished, stopped or still going."""
    if os.path.isfile(path) and os.path.getsize(path) > SMALL_BYTES:
        _check_ends(path)
    text = read_text(path, MAX_BYTES)
    if os.path.isfile(path) and not _is_small(text):
        _check_ends(path)
    if _is_too_large(text):
        raise TazlabError(f"{path} is not a tazlab result file: it has too many values")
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
    text = decode(start + file.read(SMALL_BYTES)) if b"{" in start else ""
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


def _checksum(values: dict[str, Any]) -> str:
    """A hash of the values alone, so that a file survives being indented or sorted."""
    text = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _stored(estimate: Estimate) -> dict[str, float | None]:
    numbers = zip(Estimate._fields, map(float, estimate), strict=True)
    return {name: number if math.isfinite(number) else None for name, number in numbers}


def _estimate(stored: dict[str, Any]) -> Estimate:
    unknown = Estimate(math.nan, -math.inf, math.inf)._asdict()
    return Estimate(**{k: unknown[k] if stored[k] is None else float(stored[k]) for k in unknown})


def _damaged(path: PathLike, cause: str) -> TazlabError:
    return TazlabError(f"{path} is damaged: {cause}; restore a copy, or name another file")
