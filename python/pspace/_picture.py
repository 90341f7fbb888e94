"""Pictures, and the base of whatever draws itself in a notebook."""

from abc import ABC, abstractmethod
from os import PathLike
from typing import TypeAlias

from pspace import _native
from pspace._errors import Error

Path: TypeAlias = str | PathLike[str]


class Picture:
    """A drawing, which shows itself in a notebook."""

    def __init__(self, native: _native.Picture) -> None:
        self._native = native

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._native.svg()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._native.png()

    def save(self, path: Path) -> None:
        """Writes a file, whose name ends in `.svg` or `.png`."""
        self._native.save(path)

    def _repr_svg_(self) -> str:
        return self.svg()


class Drawable(ABC):
    """Shows as its picture in a notebook, or as text if it is too large to draw."""

    __slots__ = ()

    @abstractmethod
    def draw(self) -> Picture:
        """A picture of it."""

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw().svg()
        except Error:
            return None
