"""The base class of experiments: numbered trials, their outcomes, and the estimates from them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from numpy.typing import NDArray

from ..jit.stop import StopFlag
from .stats.estimates import Estimate
from .stats.sample_size import Precision, planned_trials
from .stats.tally import Tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Result = TypeVar("Result")

PILOT_TRIALS = 2000


class Experiment(ABC, Generic[Result]):
    """Numbered trials whose outcomes depend only on the seed and the number.

    An experiment must survive pickling, and `outcomes` may run on several threads at once.
    """

    columns: tuple[str, ...]
    """The name of each outcome of a trial."""
    pairs: Sequence[tuple[str, str]] | None = None
    """The pairs of columns whose cross products are kept; None keeps all."""
    joint: Sequence[Sequence[str]] = ()
    """The groups of columns that get a joint histogram."""
    least_chunk: int = 1
    """Trials worth running together, however long they take, because each call has a cost."""
    plotted_histograms: Sequence[str] = ()
    """The columns whose histograms the usual plot shows, beside the estimates."""
    retries_undecided: bool = False
    """Whether the question's `effort` changes only the trials whose outcome `undecided` is 1.
    A result file then lists those, and a higher effort runs them alone again."""
    varying_columns: Sequence[str] = ()
    """Outcomes that may change with tazlab's version, such as a count of the solver's work."""
    part_key: str = ""
    """Where a result file that holds several experiments keeps this one."""
    part_label: str = ""
    """What such a file calls this experiment's first estimate."""

    @abstractmethod
    def question(self) -> dict[str, Any]:
        """JSON values that say what is asked: `experiment`, a `title`, and whatever else changes
        an outcome. The seed and the number of trials are not part of it. The title is for
        display: two questions that differ only there are the same."""

    @abstractmethod
    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        """One row a trial, one column an outcome. Once `stop` is set, the rows are ignored."""

    @abstractmethod
    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        """The figures that a report shows, by label, the headline first."""

    @abstractmethod
    def summarize(self, tally: Tally, seed: int, confidence: float) -> Result:
        """The result for the caller, from at least one trial."""

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        """Draw on an empty figure. If it is left empty, it gets the usual plot."""
        return

    def pilot_trials(self, pilot: Tally) -> int:
        """How many trials the pilot for a precision should have, given those that it has."""
        return PILOT_TRIALS

    def better_method(self, pilot: Tally, confidence: float) -> "Experiment[Result] | None":
        """Another experiment to run in this one's place, if the pilot calls for one."""
        return None

    def trials_needed(self, pilot: Tally, precision: Precision, confidence: float) -> int:
        return planned_trials(pilot, precision, confidence)


def new_tally(experiment: Experiment[Any]) -> Tally:
    return Tally(experiment.columns, experiment.pairs, experiment.joint)
