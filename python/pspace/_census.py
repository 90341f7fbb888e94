"""Many instances of one game, solved into a table."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Unpack

from pspace import _native
from pspace._errors import InputError, OptionError
from pspace._games import argument
from pspace._picture import Drawable, Path, Picture
from pspace._position import Position
from pspace._search import Search, limits, watch


class Census(list[dict[str, Any]], Drawable):
    """A list of rows, each a dict from columns to values. `pandas.DataFrame(rows)` is the table.

    The columns are `instance`, the winners, `error` and `index`. An instance that is bad or over
    budget has the reason in `error`, and `None` for what is missing.
    """

    _chart: _native.Picture | None = None

    def draw(self) -> Picture:
        """A chart of the outcomes of `checkerboards` or `sizes`."""
        if self._chart is None:
            raise OptionError("a chart needs `checkerboards` or `sizes`, and few enough to draw")
        return Picture(self._chart)

    def __reduce__(self) -> tuple[Any, ...]:
        return Census, (list(self),)


def census(
    game: str,
    instances: Iterable[Position | str] | Mapping[Any, Position | str] | None = None,
    *,
    files: Path | Iterable[Path] | None = None,
    checkerboards: tuple[int, int] | int | str | None = None,
    grids: tuple[int, int] | int | str | None = None,
    random: int | None = None,
    seed: int = 0,
    sizes: range | None = None,
    first: str | None = None,
    k: int | float | str | Iterable[int | float] | None = None,
    format: str | None = None,
    misere: bool = False,
    values: bool = False,
    stats: bool = False,
    journal: Path | None = None,
    retry: bool = False,
    shard: str | None = None,
    **search: Unpack[Search],
) -> Census:
    """Solves many instances, with one transposition table and on all cores.

    Give one of `instances`, `files`, `checkerboards`, `grids` and `sizes`.

    Args:
        game: The name of the game.
        instances: Positions or their texts. Those of a mapping are named by its keys, and others by
            their places.
        files: Files or folders, with one instance each, or one on each line of graph6.
        checkerboards: Every checkerboard up to this size, such as `(6, 8)`.
        grids: Every grid of this size.
        random: With `grids`: only this many, drawn with `seed`.
        seed: The same seed gives the same random grids.
        sizes: Empty Atropos boards, such as `range(3, 7)`, for each reach in `k`.
        first: Keep only the column of this player.
        k, format, misere: As for `read`.
        values: Add the column `value`, with each canonical value as text.
        stats: Add the columns `nodes` and `seconds`.
        journal: Keep each row in this file, and go on from those already there.
        retry: Solve again what the journal has as an error or over budget.
        shard: Take only a share of the instances: "3/64" is every 64th from the third.
        search: See `Search`. The budget is for each instance.
    """
    if sum(it is not None for it in (instances, files, checkerboards, grids, sizes)) != 1:
        raise OptionError("give one of `instances`, `files`, `checkerboards`, `grids` and `sizes`")
    if random is not None and grids is None:
        raise OptionError("`random` needs `grids`")
    named = {}
    if instances is not None:
        if isinstance(instances, str | PathLike):
            raise OptionError("`instances` is a collection; give a file as `files`")
        named = dict(instances if isinstance(instances, Mapping) else enumerate(instances))
        texts = [(str(key), _text(game, misere, key, it)) for key, it in named.items()]
        family = _native.Family.texts(texts)
    elif files is not None:
        family = _native.Family.files([files] if isinstance(files, str | PathLike) else [*files])
    elif sizes is not None:
        if not isinstance(sizes, range) or not sizes or sizes.step != 1:
            raise OptionError("`sizes` is a range with a step of 1, such as range(3, 7)")
        family = _native.Family.sizes(sizes[0], sizes[-1])
    elif grids is not None:
        family = _native.Family.grids(argument(grids), random, seed)
    else:
        family = _native.Family.checkerboards(argument(checkerboards))

    if isinstance(k, Iterable) and not isinstance(k, str):
        k = ",".join(map(str, k))
    reading = (first, None if k is None else str(k), format, misere)
    tabling = (values, stats, journal, retry, shard)
    table, chart = watch(
        lambda limits: _native.census(game, family, reading, tabling, limits),
        limits(search),
        search.get("progress"),
        "rows",
    )
    rows = Census(map(json.loads, table.splitlines()))
    rows._chart = chart
    given = list(named.items())
    for row in rows if given else ():
        row["instance"], instance = given[row["index"]]
        if isinstance(instance, Position) and row.get("winner"):
            row["winner"] = dict(instance._native.names_of_text()).get(row["winner"], "draw")
    return rows


def _text(game: str, misere: bool, key: object, instance: Position | str) -> str:
    if isinstance(instance, str):
        return instance
    if not isinstance(instance, Position) or instance.game != game:
        raise InputError(f"instance {key!r} is no position of {game}: {instance!r}")
    if instance.misere and not misere:
        raise OptionError(f"instance {key!r} is in misère play, so the census needs `misere=True`")
    return instance.text()
