"""Every command, by the words that name it."""

from typer.main import get_command

from tazlab.cli.main import build_app


def commands_in(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_in(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


COMMANDS = dict(commands_in(get_command(build_app())))
