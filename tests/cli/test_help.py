import pytest

from tests.cli.commands import COMMANDS
from tests.support import invoke


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_json_and_an_example_of_itself(command):
    help = " ".join(invoke(*command.split(), "--help").split())
    assert "--json" in help
    assert f"tazlab {command}" in help.partition("Example")[2]
