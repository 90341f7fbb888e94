"""A game whose rules are written in Python."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeVar, Unpack

from pspace import _native
from pspace._errors import InputError, OptionError
from pspace._search import Search, limits, reporter
from pspace._solution import Solution

State = TypeVar("State", bound=Hashable)
OwnMove = TypeVar("OwnMove", bound=Hashable)

_START: Any = object()


class Game(ABC, Generic[State, OwnMove]):
    """The rules of a two-player game of perfect information, for the engine to solve.

    Write `start`, `moves` and `play`. States and moves may be anything hashable that never changes.
    Two states are one position if `==` says so and the same player is to move. A player who has no
    move loses, and play that can go on for ever is a draw.
    """

    players: tuple[str, str] = ("first", "second")
    """The names of the two players."""

    @abstractmethod
    def start(self) -> State:
        """The position to solve."""

    @abstractmethod
    def moves(self, state: State) -> Iterable[OwnMove]:
        """The legal moves. It is called only while there is no `winner`."""

    @abstractmethod
    def play(self, state: State, move: OwnMove) -> State:
        """The position after a legal move."""

    def to_move(self, state: State) -> str | None:
        """The player to move. With `None`, turns alternate, and the first player starts."""
        return None

    def winner(self, state: State) -> str | None:
        """A player or "draw" if the game has ended here, and otherwise `None`."""
        return None

    def score(self, state: State) -> int | None:
        """The first player's margin in a game that has ended. With `None`, a win counts 1."""
        return None

    def solve(
        self,
        state: State = _START,
        *,
        all_moves: bool = False,
        line: bool = False,
        shortest: bool = False,
        score: bool = False,
        **search: Unpack[Search],
    ) -> Solution:
        """Solves `state`, or else the start. An exception in the rules reaches the caller.

        Args:
            state: The position to solve.
            all_moves, line, shortest: As for `Position.solve`.
            score: Also find the final `score`. The move is then one that achieves it.
            search: See `Search`. It takes one thread, since Python runs one at a time.
        """
        if score and (shortest or line):
            raise OptionError("`score` excludes `shortest` and `line`, which look only at who wins")
        state = self.start() if state is _START else state
        asking, names = (all_moves, line, shortest, score), (*self.players, "draw")
        with reporter(search.get("progress"), "nodes") as report:
            found, moves = _native.solve_game(self, state, asking, limits(search), report)
        best = None if found["best"] is None else moves[found["best"]]
        is_defence = shortest and found["winner"] not in (found["to_move"], names.index("draw"))
        return Solution(
            winner=names[found["winner"]],
            move=None if is_defence else best,
            defence=best if is_defence else None,
            to_move=None if found["to_move"] is None else names[found["to_move"]],
            moves={moves[m]: names[winner] for m, winner in found["moves"]} if all_moves else None,
            line=[moves[m] for m in found["line"]] if line else None,
            **{key: found[key] for key in ("plies", "score", "nodes", "table_hits", "seconds")},
        )

    def _status(self, state: State, next_player: int) -> tuple[bool, int]:
        """Whether the game is over, and the number of its winner or else of the player to move."""
        if (winner := self.winner(state)) is not None:
            return True, _number("winner", winner, (*self.players, "draw"))
        mover = self.to_move(state)
        return False, next_player if mover is None else _number("to_move", mover, self.players)


def _number(method: str, name: str, names: tuple[str, ...]) -> int:
    if name not in names:
        raise InputError(f"`{method}` gave {name!r}, but must give None or one of {names}")
    return names.index(name)
