"""What both solvers answer, and the limit on their effort."""

from ...framework.errors import whole_number

LOST, WON, UNDECIDED = 0, 1, 2
NO_LIMIT = 2**62
UNDECIDED_MESSAGE = "the deal is undecided within the effort limit; raise the limit"


def checked_effort(effort: int | None) -> int:
    return NO_LIMIT if effort is None else whole_number(effort, "the effort limit", 0, NO_LIMIT)
