"""Everything that Wayword raises on purpose. Each message is written for a person."""

from collections.abc import Mapping
from enum import Enum


class Status(str, Enum):
    """How a command ended."""

    OK = "ok"
    REFUSED = "refused"
    INFEASIBLE = "infeasible"
    TIMEOUT = "timeout"
    FAILED = "failed"
    STOPPED = "stopped"
    REPLACED = "replaced"


class WaywordError(Exception):
    """The base of all of Wayword's errors."""


class InputError(WaywordError):
    """A bad file or option."""


class CommandError(WaywordError):
    """A command that can't be carried out. Each subclass stands for one status."""

    status: Status

    @property
    def reason(self) -> str:
        return str(self)


class Refused(CommandError):
    """Some part of the command wasn't understood, or is beyond the robot."""

    status = Status.REFUSED


class Ambiguous(Refused):
    """A name fits several places. `choices` maps each name to the command that means it."""

    def __init__(self, reason: str, choices: Mapping[str, str]) -> None:
        super().__init__(reason)
        self.choices = choices


class Infeasible(CommandError):
    """No route satisfies the command."""

    status = Status.INFEASIBLE


class TimedOut(CommandError):
    """The search gave up; a route may still exist."""

    status = Status.TIMEOUT


class Failed(CommandError):
    """Something went wrong while driving."""

    status = Status.FAILED


class Cancelled(CommandError):
    """The operator called it off."""

    status = Status.STOPPED


class FormulaError(Refused):
    """Text or a syntax tree that isn't a well-formed formula."""
