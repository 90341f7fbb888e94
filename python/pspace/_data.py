"""Users' arrays, graphs, sets and clauses in the text formats, and back.

Nothing here imports NumPy or NetworkX to read them. Every cell is checked before it is written, so
that none can read as something else.
"""

import math
import operator
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

from pspace._errors import InputError
from pspace._names import Names

Prefix: TypeAlias = Iterable[tuple[str, Iterable[int]]]
Colours: TypeAlias = str | Mapping[Any, Any] | None

_QUANTIFIERS = {"exists": "exists", "e": "exists", "forall": "forall", "a": "forall"}
_BLACK_OR_WHITE = {"1": "black", "b": "black", "0": "white", "w": "white"}


def _word(cell: Any) -> str:
    """`True` and `1.0` are "1"."""
    cell = cell.item() if hasattr(cell, "item") else cell
    if isinstance(cell, Real) and float(cell).is_integer():
        return str(math.trunc(cell))
    return str(cell)


def grid_rows(grid: Any) -> list[str]:
    """The rows of an array, a pandas table, or a list of strings or of lists."""
    if hasattr(grid, "to_move"):
        # As an array it would lose the player to move.
        raise InputError("expected a board, not a position; to build on one, pass its `text()`")
    grid = grid.to_numpy() if hasattr(grid, "to_numpy") else grid
    rows = []
    for number, row in enumerate(grid.tolist() if hasattr(grid, "tolist") else grid):
        if not isinstance(row, Iterable):
            raise InputError(f"a grid has two dimensions, but row {number} is {row!r}")
        cells = "".join(row.split()) if isinstance(row, str) else [_word(cell) for cell in row]
        for column, cell in enumerate(cells):
            if len(cell) != 1 or not (cell.isalnum() or cell == "."):
                raise InputError(f"cell {number},{column} is {cell!r}, not one letter or digit")
        if not cells:
            raise InputError(f"row {number} is empty")
        rows.append("".join(cells))
    return rows


def graph_text(graph: Any, colours: Colours, *, has_two_colours: bool) -> tuple[str, Names]:
    """A NetworkX graph whose nodes have their colours in an attribute or a mapping."""
    if graph.is_directed():
        raise InputError("the graph is directed; pass `graph.to_undirected()`")
    if not graph:
        raise InputError("the graph is empty")
    if colours is None or isinstance(colours, str):
        keys = ("color", "colour") if colours is None else (colours,)
        nodes = graph.nodes(data=True)
        colours = {node: data[key] for node, data in nodes for key in keys if key in data}
    elif isinstance(colours, Sequence) or hasattr(colours, "__array_interface__"):
        raise InputError("`colours` maps nodes to colours; try `dict(zip(graph, colours))`")
    names, lines = Names(graph), []
    for node, word in names.words.items():
        if node not in colours:
            raise InputError(f"node {node!r} has no colour; set `color` on it, or pass `colours`")
        colour = _word(colours[node]).lower()
        if has_two_colours:
            colour = _BLACK_OR_WHITE.get(colour, colour)
        if not (colour in ("black", "white") if has_two_colours else colour.isalnum()):
            raise InputError(f"node {node!r} cannot have the colour {colours[node]!r}")
        lines.append(f"{colour}: {word}\n")
    lines += [f"{names.words[one]} {names.words[other]}\n" for one, other in graph.edges()]
    return "".join(lines), names


def sets_text(
    sets: Iterable[Iterable[Hashable]], cells: Iterable[Hashable] | None
) -> tuple[str, Names]:
    """An avoider-enforcer game. By default its cells are those that occur."""
    family = [_in_order(members) for members in sets]
    occurring = dict.fromkeys(cell for members in family for cell in members)
    names = Names(occurring if cells is None else _in_order(cells))
    for cell in occurring:
        if cell not in names.words:
            raise InputError(f"{cell!r} is in a set, but not among the cells")
    lines = [" ".join(names.words[cell] for cell in members) or "{}" for members in family]
    return "\n".join([f"cells: {' '.join(names.nodes)}", *lines]), names


def _in_order(cells: Iterable[Hashable]) -> list[Hashable]:
    if isinstance(cells, str):
        raise InputError(f"expected a collection of cells, not the string {cells!r}")
    # The order of a Python set of strings differs from run to run.
    return sorted(cells, key=repr) if isinstance(cells, set | frozenset) else list(cells)


def quantifier(name: str) -> str:
    """The full name of a quantifier."""
    if name not in _QUANTIFIERS:
        raise InputError(f'expected "exists" or "forall", not {name!r}')
    return _QUANTIFIERS[name]


def qdimacs(clauses: Iterable[Iterable[int]], prefix: Prefix) -> str:
    """A formula from its clauses and its blocks of variables, outermost first."""
    if isinstance(prefix, Mapping):
        raise InputError('`prefix` is a list of blocks, such as [("forall", [1]), ("exists", [2])]')
    lines = [("e " if quantifier(name) == "exists" else "a ", block) for name, block in prefix]
    blocks = len(lines)
    lines += [("", clause) for clause in clauses]
    largest, text = 0, []
    for start, items in lines:
        numbers = [operator.index(item) for item in items]
        if 0 in numbers:
            raise InputError(f"variables are numbered from 1, but there is a 0 in {numbers}")
        largest = max([largest, *map(abs, numbers)])
        text.append(f"{start}{' '.join(map(str, numbers))} 0\n")
    return f"p cnf {largest} {len(lines) - blocks}\n{''.join(text)}"


def lines_of(text: str) -> Iterator[tuple[str, Sequence[str]]]:
    """The key, if any, and the words of each line that the library has written."""
    for line in text.splitlines():
        key, _, body = line.rpartition(":")
        yield key, body.split()
