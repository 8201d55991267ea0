from tazlab import solitaire
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire.solver import NO_LIMIT, Judge

TURTLE = solitaire.load_layout("turtle")


def test_a_four_tile_deal_never_builds_the_general_solver():
    judge = Judge(TURTLE)
    judge.verdicts(solitaire.random_deal(TURTLE, 1).face_numbers[None], NO_LIMIT, new_stop_flag())
    assert "_four_tile" in vars(judge) and "_general" not in vars(judge)
