"""Resuming a ranking from a result file of version 1, which has one tally for all the layouts."""

from ....framework.experiments.stats.tally import Tally
from ....framework.experiments.store.result_file import SavedResult
from ..method_choice import SamplingOrRare, key_of


def split_into_parts(saved: SavedResult) -> None:
    """Give each layout a part. Its dead ends were not counted, so they are masked."""
    sums = iter(saved.tally["sums"])
    for entry, won, undecided in zip(saved.question["layouts"], sums, sums, strict=False):
        tally = Tally(SamplingOrRare.columns, SamplingOrRare.pairs)
        tally.add_copies((1, 0, None), won)
        tally.add_copies((0, 1, None), undecided)
        tally.add_copies((0, 0, None), saved.trials - won - undecided)
        key = key_of({name: value for name, value in entry.items() if name != "name"})
        saved.labels[entry["name"]] = key
        saved.parts[key] = SavedResult(
            {"effort": saved.question["effort"]},
            saved.seed,
            saved.confidence,
            saved.trials,
            saved.planned,
            versions=list(saved.versions),
            tally=tally.state(),
        )
    saved.tally = {}
