from html.parser import HTMLParser

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, analysis, solve
from tazlab.solitaire.pictures import solution_page
from tazlab.solitaire.pictures.page import notebook_frame
from tests.solitaire.rules import row

HOSTILE = '</script></title>"><img src=x onerror=alert(1)> $title'
DEAL, MOVES = row("ABCCBA"), [(0, 5), (1, 4), (2, 3)]


def tags_of(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    return tags


def test_users_text_adds_no_element_and_nothing_is_fetched():
    deal = Deal(Layout(DEAL.layout.positions, name=HOSTILE), [HOSTILE, *"BCCB", HOSTILE])
    tags = tags_of(solution_page(deal, MOVES, verdict=HOSTILE))
    plain = tags_of(solution_page(DEAL, MOVES))
    # A long face takes several lines of text.
    assert [tag for tag, _ in tags if tag != "text"] == [tag for tag, _ in plain if tag != "text"]
    assert not any({"src", "href", "onerror"} & attributes.keys() for _, attributes in tags)


def test_a_notebook_gets_the_page_in_a_sandbox():
    ((tag, attributes),) = tags_of(notebook_frame(solution_page(DEAL, MOVES, verdict=HOSTILE)))
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert attributes["srcdoc"] == solution_page(DEAL, MOVES, verdict=HOSTILE)


@pytest.mark.parametrize("fewest", [False, True])
def test_a_lost_solution_in_a_notebook_says_and_marks_what_locks(fewest):
    deal = row("CABABC")
    solution = solve(deal, fewest=fewest)
    ((_, attributes),) = tags_of(solution._repr_html_())
    said = f"{solution.verdict}: {analysis.why_unwinnable(deal)}"
    assert attributes["srcdoc"] == solution_page(
        deal, solution.moves, locking=["A", "B"], verdict=said
    )


def test_illegal_moves_make_no_page():
    with pytest.raises(TazlabError, match="move 1: .* not free"):
        solution_page(DEAL, MOVES[::-1])
