"""A position of any game, and what is built from one."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from os import PathLike
from typing import Any, ClassVar, Self, TypeAlias, Unpack

from pspace import _native, _session, _value
from pspace._errors import whole
from pspace._names import NO_NAMES, Names
from pspace._picture import Drawable, Path, Picture
from pspace._search import Search, limits, run, watch
from pspace._solution import Move, Solution, Verification, solution_of

Native: TypeAlias = _native.Position
# The start, or else the history before the last move, and that move.
History: TypeAlias = "_native.Position | tuple[History, str]"

# In a small solve, the checks that `json.loads` adds to this take noticeable time.
_decode = json.JSONDecoder().raw_decode
_CLASSES: dict[str, type[Position]] = {}


class Position(Drawable):
    """A position of any game. It never changes, and can be hashed and pickled.

    Make one with `read`, `load`, `generate`, or the class of its game. A move is a string as on the
    command line, unless the position was made from your own graph or sets: then it is your node or
    cell. Positions are equal if the same game is left, however it came about.

    `str` gives a diagram, and `text` the file format.
    """

    __slots__ = ("_history", "_misere", "_names", "_native")
    game: ClassVar[str]
    """The name of the game."""
    _history: History
    _misere: bool
    _names: Names
    _native: Native

    def __init_subclass__(cls) -> None:
        _CLASSES.setdefault(cls.game, cls)

    def _set(self, native: Native, misere: bool, names: Names = NO_NAMES) -> Self:
        self._native, self._history, self._misere, self._names = native, native, misere, names
        return self

    @property
    def to_move(self) -> str | None:
        """The player to move; `None` once the game is over."""
        return self._native.to_move

    @property
    def winner(self) -> str | None:
        """Who has won; `None` while play goes on. `solve` says who will win."""
        return self._native.winner

    @property
    def misere(self) -> bool:
        """Whether every ending has the other winner."""
        return self._misere

    def moves(self) -> list[Move]:
        """The legal moves."""
        return [self._names.move(move) for move in self._native.moves()]

    def play(self, move: Move) -> Self:
        """The position after a move. `(0, 1)` will do for "0,1", and `-3` for "-3".

        Raises:
            IllegalMoveError: If the rules do not allow it.
        """
        return self._after(self._names.spell(move))

    def _after(self, move: str) -> Self:
        after = object.__new__(type(self))._set(self._native.play(move), self._misere, self._names)
        after._history = self._history, move
        return after

    def solve(
        self,
        *,
        all_moves: bool = False,
        line: bool = False,
        shortest: bool = False,
        nimber: bool = False,
        certificate: bool | Path = False,
        rules_only: bool = False,
        journal: Path | None = None,
        task_nodes: int | None = None,
        share: str | None = None,
        **search: Unpack[Search],
    ) -> Solution:
        """Finds the winner, and a winning move if the player to move has one.

        Args:
            all_moves: Also find the winner after each legal move.
            line: Also find a line of best play.
            shortest: Let the winner hurry and the loser delay, and count the moves left.
            nimber: In Flag Coloring: find it even where it costs far more than the winner.
            certificate: Also make a proof: `True` to have it in the solution, or a file to write.
                For a formula, a name that ends in `.aag` or `.aig` gives functions in AIGER.
            rules_only: Keep lemmas out of that proof, which may then be far larger.
            journal: Keep results in this file, and go on from those already there.
            task_nodes: With a journal: split a task that takes more nodes than this.
            share: Search together with all others who name this Valkey or Redis server.
            search: Threads, memory, budgets and progress: see `Search`.

        Raises:
            BudgetError: If a budget runs out. If the winner was found first, it is in `partial`.
        """
        extras = (all_moves, line, shortest, nimber)
        asking = (*extras, bool(certificate), rules_only, journal, task_nodes)
        proof = None if isinstance(certificate, bool) else certificate

        def job(limits: _native.Search) -> Solution:
            text, certificate, error = self._native.solve(asking, proof, limits)
            solution = self._solution(_decode(text)[0], certificate)
            whole(solution, error)
            return solution

        if proof is None and journal is None and share is None:
            return run(job, search)
        return watch(job, limits(search, share), search.get("progress"))

    def _solution(self, found: dict[str, Any], certificate: str | None) -> Solution:
        move = self._names.move
        if self._names.nodes:
            found["move"], found["defence"] = move(found["move"]), move(found.get("defence"))
        if "moves" in found:
            found["moves"] = {move(after["move"]): after["winner"] for after in found["moves"]}
        if "line" in found:
            found["line"] = Line(self, map(move, found["line"]))
        found["certificate"] = certificate
        return solution_of(found)

    def verify(self, certificate: bytes | Path, *, timeout: float | None = None) -> Verification:
        """Checks a certificate, with no search, and gives the winner that it proves.

        Args:
            certificate: The proof itself, or its file. A string of one line is a file's name.
            timeout: Give up checking a formula's functions after this many seconds.

        Raises:
            CertificateError: If it is no proof for this position.
        """
        is_text = isinstance(certificate, str) and "\n" in certificate
        proof = str(certificate).encode() if is_text else certificate

        def job(limits: _native.Search) -> str:
            if isinstance(proof, str | PathLike):
                return self._native.verify_file(proof, limits)
            return self._native.verify(proof, limits)

        found = json.loads(watch(job, limits({"timeout": timeout}), display=False))
        return Verification(found["winner"], found["lemmas"])

    def value(self, **search: Unpack[Search]) -> _value.Valuation:
        """The canonical value, in Paintbucket or Flag Coloring. `pspace.value` adds several."""
        return _value.value(self, **search)

    def reduce(
        self,
        to: str,
        *,
        k: int | float | str | None = None,
        twins: int | None = None,
        six_uniform: bool = False,
    ) -> Reduction:
        """Builds a position of the game `to` that has the same winner.

        Args:
            to: The name of a game.
            k: To Atropos: the reach, a positive integer or `math.inf`. By default, 2.
            twins: To Paintbucket: the K of G_K. By default, the least for which the theorem holds.
            six_uniform: From a formula through avoider-enforcer: give every set exactly 6 cells.
        """
        reduction = Reduction(self, (to, None if k is None else str(k), twins, six_uniform))
        if warning := reduction._native.warning():
            warnings.warn(warning, stacklevel=2)
        return reduction

    def session(self, **search: Unpack[Search]) -> _session.Session:
        """A game against the computer from here. The budget is for each move: by default, 3 s."""
        return _session.Session(self, None, search)

    def draw(self, marked: Iterable[Move] = ()) -> Picture:
        """A picture, with some legal moves marked."""
        return Picture(self._native.draw(self._spell(marked)))

    def dot(self, marked: Iterable[Move] = ()) -> str:
        """A graph in Graphviz's language, with some legal moves marked."""
        return self._native.dot(self._spell(marked))

    def _spell(self, moves: Iterable[Move]) -> list[str]:
        return [self._names.spell(move) for move in moves]

    def text(self) -> str:
        """The position in its game's text format, which `read` reads back.

        The players of Atropos and Flag Coloring are named by who starts, so in the text the player
        to move is "hero" or "first".
        """
        return self._native.text()

    def save(self, path: Path) -> None:
        """Writes `text` to a file."""
        self._native.save(path)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._native == other._native and self._names.nodes == other._names.nodes

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return self._native.diagram()

    def __repr__(self) -> str:
        status = f"{self.to_move} to move" if self.to_move else f"won by {self.winner}"
        return f"<{type(self).__name__}{' (misère)' * self._misere}, {status}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # The moves are kept, since `text` may rename the players or have no form for an ending.
        history, moves = self._history, []
        while isinstance(history, tuple):
            history, move = history
            moves.append(move)
        nodes = list(self._names.words)
        return _unpickle, (type(self), history.text(), self._misere, nodes, moves[::-1])


def _unpickle(
    cls: type[Position], text: str, misere: bool, nodes: list[Any], moves: list[str]
) -> Position:
    start = _native.read(cls.game, text.encode(), (None, None, None, misere))
    position = object.__new__(cls)._set(start, misere, Names(nodes) if nodes else NO_NAMES)
    for move in moves:
        position = position._after(move)
    return position


def wrap(native: _native.Position, misere: bool) -> Position:
    """A position of the class that its game has."""
    return object.__new__(_CLASSES[native.game])._set(native, misere)


class Line(list[Move], Drawable):
    """A list of moves from the position `start`. In a notebook it shows as a strip of frames."""

    def __init__(self, start: Position, moves: Iterable[Move]) -> None:
        super().__init__(moves)
        self.start = start

    def draw(self) -> Picture:
        """A frame for each move. Of more than 24 it shows the beginning and the end."""
        return Picture(self.start._native.draw_line(self.start._spell(self)))


class Reduction(Drawable):
    """A position that stands for one of another game. In a notebook it shows the proof's figure.

    Attributes:
        source: The position that was reduced.
        target: The position that was built, which has the same winner.
    """

    def __init__(self, source: Position, how: tuple[str, str | None, int | None, bool]) -> None:
        self._how, self._native = how, source._native.reduce(*how)
        self.source = source
        self.target = wrap(self._native.target(), misere=False)

    @property
    def summary(self) -> str:
        """What was built, in a line or two."""
        return self._native.summary()

    def labels(self) -> list[tuple[str, str]]:
        """The key of the picture: a move of the target, and the variable that it stands for.

        It is empty where the picture names its parts in place, as in Atropos.
        """
        return self._native.labels()

    def session(self, **search: Unpack[Search]) -> _session.Session:
        """A game on the target, in which each move says what it means in the source.

        The computer solves the source, and plays the strategy that the proof carries across.
        """
        return _session.Session(self.target, self, search)

    def draw(self) -> Picture:
        """The target, with its parts labelled as in the proof."""
        return Picture(self._native.draw())

    def __repr__(self) -> str:
        return f"<Reduction. {self.summary}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Reduction, (self.source, self._how)
