"""A game against the computer."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pspace import _native
from pspace._picture import Drawable, Picture
from pspace._search import Search, limits, watch
from pspace._solution import Move

if TYPE_CHECKING:
    from pspace._position import Position, Reduction

THINKING_SECONDS = 3


@dataclass(frozen=True)
class Step:
    """A move in a `Session`.

    Attributes:
        move: The move.
        meaning: In a reduction: what it means in the source, such as "x2 is set to false".
        outlook: For a move that the computer found by search: what that showed.
    """

    move: Move
    meaning: str | None
    outlook: Literal["won", "drawn", "lost", "unproved"] | None


class Session(Drawable):
    """A game in play, from `Position.session` or `Reduction.session`.

    You decide who moves by `play`, and who by `reply`.
    """

    def __init__(self, start: Position, reduction: Reduction | None, search: Search) -> None:
        if "timeout" not in search and "max_nodes" not in search:
            search["timeout"] = THINKING_SECONDS
        self._limits, self._display = limits(search), search.get("progress")
        self._position = start
        self._before_plays: list[Position] = []
        self._spell = (start if reduction is None else reduction.source)._names.spell
        if reduction is None:
            self._native = _native.Session.of_position(start._native, self._limits)
        else:
            self._native = _native.Session.of_reduction(reduction._native, self._limits)

    @property
    def position(self) -> Position:
        """The position now."""
        return self._position

    def moves(self) -> list[Step]:
        """The legal moves, with their meanings."""
        return [self._step(step) for step in json.loads(self._native.moves())]

    def play(self, move: Move) -> Step:
        """Makes your move. In a reduction it may also be a move of the source game."""
        before = self._position
        step = self._follow(json.loads(self._native.play(self._spell(move))))
        self._before_plays.append(before)
        return step

    def hint(self) -> Step:
        """The move that the computer would make. If its budget runs out, that is "unproved"."""
        return self._think(lambda: self._step(json.loads(self._native.hint())))

    def reply(self) -> Step:
        """Makes the computer's move. At Ctrl-C it makes the best that it has found."""
        return self._think(lambda: self._follow(json.loads(self._native.reply())))

    def skip_forced(self) -> list[Step]:
        """In a reduction: makes the moves that need no decision, such as steps along a wire."""
        return [self._follow(step) for step in json.loads(self._native.skip_forced())]

    def undo(self) -> bool:
        """Takes back your last `play` and all that followed it; false if there is none."""
        if not json.loads(self._native.undo()):
            return False
        self._position = self._before_plays.pop()
        return True

    def draw(self) -> Picture:
        """A picture of the position now."""
        return self._position.draw()

    def _think(self, job: Callable[[], Step]) -> Step:
        self._limits.reset()
        return watch(lambda _: job(), self._limits, self._display)

    def _step(self, step: dict[str, Any]) -> Step:
        return Step(self._position._names.move(step["move"]), step["meaning"], step["outlook"])

    def _follow(self, step: dict[str, Any]) -> Step:
        self._position = self._position._after(step["move"])
        return self._step(step)
