import pytest
from typer.main import get_command

from tazlab.cli.main import build_app
from tests.support import invoke


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name))


@pytest.mark.parametrize("command", list(commands(get_command(build_app()))))
def test_every_command_has_json_and_an_example_of_itself(command):
    help = " ".join(invoke(*command.split(), "--help").split())
    assert "--json" in help
    assert f"tazlab {command}" in help.partition("Example")[2]
