from xiangting import PlayerCount, calculate_replacement_number

from tazlab.evaluators.mahjong import parse
from tazlab.evaluators.mahjong.practice.quiz import Quiz
from tests.support import invoke_json


def missing(text):
    return calculate_replacement_number(parse(text).counts.tolist(), PlayerCount.FOUR)


def test_the_true_shanten_is_marked_right_and_the_hands_vary():
    quiz, answers = Quiz("shanten", 1), set()
    for _ in range(18):
        answers.add(answer := missing(quiz.hand) - 1)
        assert quiz.answer(str(answer))
    assert not quiz.answer(str(missing(quiz.hand))) and len(answers) >= 4


def test_the_true_waits_are_marked_right_in_any_order():
    quiz = Quiz("waits", 1)
    for _ in range(9):
        ranks = [r for r in "987654321" if quiz.hand.count(r) < 4 and not missing(r + quiz.hand)]
        assert len(ranks) > 1 and quiz.answer(" ".join(ranks))


def test_an_unreadable_answer_costs_nothing():
    typed = f"what\n{Quiz('waits', 2).solution}\n1z\n"
    result = invoke_json("mahjong", "train", "--quiz", "waits", "--seed", 2, input=typed)
    assert (result["asked"], result["right"]) == (2, 1)
