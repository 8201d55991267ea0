from typer.testing import CliRunner

from tazlab.cli import known_numbers
from tazlab.cli.main import build_app
from tazlab.framework.experiments import Estimate
from tests.support import invoke, invoke_json


def test_every_cited_number_is_reproduced():
    checks = invoke_json("reproduce", "--deals", 10_000, "--workers", 1)
    assert len(checks) > 30 and all(check["agree"] for check in checks)


def test_a_number_that_differs_is_marked_and_fails_the_command(monkeypatch):
    cited = Estimate(0.0295, 0.029, 0.03)
    checks = [
        known_numbers.Check("exact", "here", 147, 148),
        known_numbers.Check("apart", "here", cited, Estimate(0.04, 0.031, 0.05)),
        known_numbers.Check("overlapping", "here", cited, Estimate(0.04, 0.0299, 0.05)),
    ]
    monkeypatch.setattr(known_numbers, "graph_checks", lambda: checks)
    done = CliRunner().invoke(build_app("reproduce"), ["reproduce", "graph"])
    verdicts = [line.split()[-2] for line in done.stdout.splitlines()[1:4]]
    assert done.exit_code == 1 and verdicts == ["differ", "differ", "agree"]


def test_published_figures_are_counted_apart_from_an_unpublished_programs():
    assert invoke("reproduce", "graph").splitlines()[-2:] == [
        "published figures: 2 of 2 agree",
        "from an unpublished program: 4 of 4 agree",
    ]
