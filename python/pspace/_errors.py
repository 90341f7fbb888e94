"""The exceptions. A file that cannot be read or written gives an ordinary `OSError`."""

import re
from typing import Any


class Error(Exception):
    """Why there is no answer. The message is whole, with the file, the line and the cause.

    Attributes:
        cause: What is wrong, without the file and the line.
        line: The line at fault, from 1, if there is one.
        nodes, seconds: What the search had spent, if one ended without an answer.
        partial: The `Solution` or `Valuation`, if only an extra such as its certificate failed.
    """

    __module__ = "pspace"
    nodes: int | None = None
    seconds: float | None = None
    partial: Any = None

    def __init__(self, message: str, cause: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.cause = cause or message
        self.line = line


class BudgetError(Error):
    """The time, the nodes or the memory ran out. A winner is never guessed."""

    __module__ = "pspace"


class InputError(Error, ValueError):
    """What was given cannot be used."""

    __module__ = "pspace"


class ParseError(InputError):
    """A text is no position or value."""

    __module__ = "pspace"


class IllegalMoveError(InputError):
    """The rules do not allow a move."""

    __module__ = "pspace"


class CertificateError(InputError):
    """A certificate is no proof for the position."""

    __module__ = "pspace"


class OptionError(InputError):
    """A name is unknown, or an option has a bad value or does not apply."""

    __module__ = "pspace"

    def __init__(self, message: str, cause: str | None = None, line: int | None = None) -> None:
        super().__init__(_as_keywords(message), cause and _as_keywords(cause), line)


def _as_keywords(message: str) -> str:
    """The library spells options as the command line does."""
    return re.sub(r"(?<!\S)--([a-z-]+)", lambda flag: f"`{flag[1].replace('-', '_')}`", message)


def whole(result: Any, error: Error | None) -> None:
    """Raises the error that came with a result, if one did."""
    if error is not None:
        error.partial = result
        raise error
