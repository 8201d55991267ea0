"""Options that several commands share, defined once and passed to each as one value."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any


def with_groups(command: Callable[..., None], **given: Callable[..., Any]) -> Callable[..., None]:
    """Offer the fields of each parameter that is a dataclass as options of the command.

    A parameter named in `given` gets what that function makes of its own parameters.
    """
    own = inspect.signature(command).parameters
    types: dict[str, Any] = {name: parameter.annotation for name, parameter in own.items()}
    groups = {name: types[name] for name in own if dataclasses.is_dataclass(types[name])} | given
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    offered = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name in own
        for parameter in (members[name].values() if name in groups else [own[name]])
    ]

    @functools.wraps(command)
    def wrapped(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(**{member: arguments.pop(member) for member in members[name]})
        command(**arguments)

    wrapped.__signature__ = inspect.Signature(offered)  # pyright: ignore[reportAttributeAccessIssue]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in offered}
    return wrapped
