"""A class for each game, and the functions that read and generate positions."""

import warnings
from collections.abc import Hashable, Iterable
from importlib import import_module
from numbers import Integral
from typing import Any, TypeAlias

from pspace import _data, _native
from pspace._errors import InputError, OptionError, ParseError
from pspace._names import NO_NAMES
from pspace._picture import Path
from pspace._position import Position, wrap

# `first`, `k`, `format` and `misere`.
_Reading: TypeAlias = tuple[str | None, str | None, str | None, bool]


def read(
    game: str,
    text: str | bytes,
    *,
    first: str | None = None,
    k: int | float | str | None = None,
    format: str | None = None,
    misere: bool = False,
) -> Position:
    """A position from the contents of a file.

    Args:
        game: "paintbucket", "avoider-enforcer", "qbf", "atropos" or "flag-coloring".
        text: The position, in one of the game's formats.
        first: The player to move, in place of the text's.
        k: The reach in Atropos, a positive integer or `math.inf`, in place of the text's.
        format: The name of the format, unless it is the game's usual one.
        misere: Every ending has the other winner.

    Raises:
        ParseError: If the text is no position. It has the `line` and the `cause`.
    """
    data = text.encode() if isinstance(text, str) else text
    reading = (first, None if k is None else str(k), format, misere)
    return wrap(_warned(_native.read(game, data, reading)), misere)


def load(
    game: str,
    path: Path,
    *,
    first: str | None = None,
    k: int | float | str | None = None,
    format: str | None = None,
    misere: bool = False,
) -> Position:
    """A position from a file, which may be compressed. Its extension picks the format.

    The other arguments are those of `read`.
    """
    reading = (first, None if k is None else str(k), format, misere)
    return wrap(_warned(_native.load(game, path, reading)), misere)


def _warned(native: _native.Position) -> _native.Position:
    for warning in native.warnings:
        warnings.warn(warning, stacklevel=3)
    return native


def generate(
    family: str, *arguments: object, first: str | None = None, misere: bool = False, **named: object
) -> Position:
    """A standard instance, with the arguments of `pspace generate`.

    For instance `generate("checkerboard", (7, 7))`, `generate("atropos", 5, k=2)` or
    `generate("qbf", 30, 60, blocks=4, seed=7)`.
    """
    given = [(name, argument(it)) for name, it in named.items() if it is not None]
    game, text = _native.generate(family, [argument(it) for it in arguments], given)
    return read(game, text, first=first, misere=misere)


def argument(value: object) -> str:
    """A value as the command line spells it. A pair is a size."""
    if isinstance(value, tuple | list):
        return "x".join(map(str, value))
    return str(value).lower()


def _from_data(game: str, text: str, reading: _Reading) -> _native.Position:
    """The lines of a text that the user never saw would only confuse."""
    try:
        return _native.read(game, text.encode(), reading)
    except ParseError as error:
        raise InputError(error.cause) from None


class _Board:
    """What Paintbucket and Flag Coloring share: a grid or a graph, in and out."""

    __slots__ = ()

    def _build(self: Any, board: Any, colours: _data.Colours, reading: _Reading) -> None:
        is_graph = hasattr(board, "is_directed")
        if colours is not None and not is_graph:
            raise OptionError("`colours` applies only to a graph")
        names, is_flag = NO_NAMES, isinstance(self, FlagColoring)
        if isinstance(board, str):
            native = _native.read(self.game, board.encode(), reading)
        elif is_graph:
            text, names = _data.graph_text(board, colours, has_two_colours=not is_flag)
            native = _from_data(self.game, text, reading)
        else:
            rows = _data.grid_rows(board)
            # The count says that no row is a title. It comes last, so that line n is the nth row.
            text = "\n".join(rows + [f"rows: {len(rows)}"] * is_flag)
            native = _native.read(self.game, text.encode(), reading)
        self._set(native, reading[3], NO_NAMES if names.is_plain() else names)

    def rows(self: Any) -> list[str]:
        """The rows of a grid, with a letter for each pixel.

        Raises:
            InputError: If the board is a graph.
        """
        lines = list(_data.lines_of(self.text()))
        if any(key not in _SETTINGS for key, _ in lines):
            raise InputError("the board is a graph, not a grid; use `to_networkx`")
        return ["".join(words) for key, words in lines if not key]

    def to_networkx(self: Any) -> Any:
        """The board as a NetworkX graph, whose nodes have a `color`. A pixel is `(row, column)`."""
        networkx, lines = import_module("networkx"), list(_data.lines_of(self.text()))
        if all(key in _SETTINGS for key, _ in lines):
            rows = self.rows()
            graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
            graph.add_nodes_from([((r, c), {"color": rows[r][c]}) for r, c in graph])
            return graph
        graph = networkx.Graph()
        for key, words in lines:
            if key not in _SETTINGS:
                graph.add_nodes_from([(self._names.move(word), {"color": key}) for word in words])
            elif not key:
                graph.add_edge(*map(self._names.move, words))
        return graph


_SETTINGS = ("", "first", "rows")


class Paintbucket(_Board, Position):
    """Each player in turn fills a group of the other's colour. Whoever fills the last one wins.

    Args:
        board: An array or a list of rows, in "B" and "W" or 1 for black and 0 for white; a
            connected NetworkX graph; or the text of a file.
        colours: For a graph: a mapping from nodes to colours, or the name of the attribute that
            holds them. By default, "color" or "colour".
        first: "black" (the default) or "white".
        misere: Whoever fills the last group loses.
    """

    __slots__ = ()
    game = "paintbucket"

    def __init__(
        self,
        board: Any,
        *,
        colours: _data.Colours = None,
        first: str | None = None,
        misere: bool = False,
    ) -> None:
        self._build(board, colours, (first, None, None, misere))

    def to_numpy(self) -> Any:
        """A grid as an array, with 1 for black and 0 for white."""
        pixels = [[int(pixel == "B") for pixel in row] for row in self.rows()]
        return import_module("numpy").array(pixels)


class FlagColoring(_Board, Position):
    """Either player gives a region the colour of one that it touches. The last to move wins.

    Args:
        board: An array or a list of rows, with a letter or a digit for each pixel; a NetworkX
            graph; or the text of a file.
        colours: For a graph: as for `Paintbucket`. A colour is a common name, a letter or a number.
            With more than two, a move is a node and a colour.
        misere: The last to move loses.
    """

    __slots__ = ()
    game = "flag-coloring"

    def __init__(self, board: Any, *, colours: _data.Colours = None, misere: bool = False) -> None:
        self._build(board, colours, (None, None, None, misere))

    def to_numpy(self) -> Any:
        """A grid as an array of one-letter strings."""
        return import_module("numpy").array([list(row) for row in self.rows()])


class AvoiderEnforcer(Position):
    """The players claim cells in turn. The avoider loses by owning all of a set.

    Args:
        sets: The avoider sets, whose cells may be anything hashable; or the text of a file.
        cells: All the cells. By default, those in the sets: a cell that is in none can change the
            winner, so list it here.
        first: "avoider" (the default) or "enforcer".
        misere: Every ending has the other winner.
    """

    __slots__ = ()
    game = "avoider-enforcer"

    def __init__(
        self,
        sets: Iterable[Iterable[Hashable]] | str,
        cells: Iterable[Hashable] | None = None,
        *,
        first: str | None = None,
        misere: bool = False,
    ) -> None:
        reading = (first, None, None, misere)
        if isinstance(sets, str) and cells is None:
            self._set(_native.read(self.game, sets.encode(), reading), misere)
        else:
            text, names = _data.sets_text(sets, cells)
            native = _from_data(self.game, text, reading)
            self._set(native, misere, NO_NAMES if names.is_plain() else names)

    def cells(self) -> list[Any]:
        """The free cells."""
        lines = _data.lines_of(self.text())
        return [self._names.move(word) for key, words in lines if key == "cells" for word in words]

    def sets(self) -> list[list[Any]]:
        """The free cells of each set that the enforcer has not entered."""
        sets = [words for key, words in _data.lines_of(self.text()) if not key]
        return [[self._names.move(word) for word in words if word != "{}"] for words in sets]


class Qbf(Position):
    """A quantified Boolean formula, as the game in which "exists" wins if it is true.

    Args:
        clauses: Lists of literals, numbered as in DIMACS; or the text of a file.
        prefix: Blocks such as `("forall", [1, 2])`, outermost first. A variable that is in none is
            existential and outermost.
        misere: "exists" wins by making the clauses false.
    """

    __slots__ = ()
    game = "qbf"

    def __init__(
        self,
        clauses: Iterable[Iterable[int]] | str,
        prefix: _data.Prefix = (),
        *,
        misere: bool = False,
    ) -> None:
        reading = (None, None, None, misere)
        if not isinstance(clauses, str):
            self._set(_from_data(self.game, _data.qdimacs(clauses, prefix), reading), misere)
        elif prefix:
            raise OptionError("`prefix` applies only to a list of clauses")
        else:
            self._set(_warned(_native.read(self.game, clauses.encode(), reading)), misere)

    def prefix(self) -> list[tuple[str, list[int]]]:
        """The blocks of variables that are left, outermost first."""
        lines = [line.split() for line in self.text().splitlines() if line[0] in "ae"]
        return [(_data.quantifier(name), [*map(int, block)]) for name, *block, _ in lines]

    def clauses(self) -> list[list[int]]:
        """The clauses that are left."""
        lines = [line.split() for line in self.text().splitlines() if not line[0].isalpha()]
        return [[*map(int, clause)] for *clause, _ in lines]


class Atropos(Position):
    """The players colour nodes near the last one. Whoever makes a triangle of three colours loses.

    Args:
        board: The size of a standard board; the rows of the whole triangle from its apex, in "R",
            "G", "B" and "."; or the text of a file.
        k: The reach, a positive integer or `math.inf`. By default, 1.
        last: With rows: the row and column of the node that was coloured last.
        misere: Every ending has the other winner.
    """

    __slots__ = ()
    game = "atropos"

    def __init__(
        self,
        board: int | Iterable[Iterable[str]] | str,
        *,
        k: int | float | str | None = None,
        last: tuple[int, int] | None = None,
        misere: bool = False,
    ) -> None:
        if isinstance(board, Integral):
            text = _native.generate("atropos", [str(board)], [])[1]
        else:
            text = board if isinstance(board, str) else "\n".join(_data.grid_rows(board))
        if last is not None:
            text += "\nlast: {:d} {:d}".format(*last)
        reading = (None, None if k is None else str(k), None, misere)
        self._set(_native.read(self.game, text.encode(), reading), misere)

    def rows(self) -> list[str]:
        """The rows of the triangle, from its apex."""
        return ["".join(words) for key, words in _data.lines_of(self.text()) if not key]
