"""The answer to who wins."""

from dataclasses import dataclass, fields
from typing import Any, TypeAlias

# A string as on the command line, or one of the user's own nodes, cells or moves.
Move: TypeAlias = Any


@dataclass(frozen=True, repr=False, kw_only=True)
class Solution:
    """Who wins a position, and how. What was not asked for, or is of another game, is `None`.

    Attributes:
        winner: The winner under best play, or "draw".
        move: A move that achieves it; `None` if the player to move loses or the game is over.
        to_move: The player to move; `None` if the game is over.
        moves: With `all_moves`: the winner after each legal move.
        line: With `line`: a line of best play. That of a `Position` is a `Line`.
        plies: With `shortest`: the number of moves that are left, unless the game is drawn.
        defence: With `shortest`: the move that delays a loss longest.
        score: With `score`: the first player's final margin.
        nimber: In Flag Coloring: the Grundy value, unless it is costly and was not asked for.
        assignment: For a formula: the winning literals of its first block, if that player wins.
        referee_move: In Atropos: the move in the syntax of the course referee.
        certificate: With `certificate=True`: the proof, for `Position.verify`.
        gates: With a certificate in AIGER: the size of its circuit.
        journal: With `journal`: the `tasks`, `nodes` and `seconds` behind all its results.
        nodes: The positions entered, table hits included.
        table_hits: The positions that the transposition table answered.
        seconds: The wall time.
    """

    winner: str
    move: Move = None
    to_move: str | None = None
    moves: dict[Move, str] | None = None
    line: list[Move] | None = None
    plies: int | None = None
    defence: Move = None
    score: int | None = None
    nimber: int | None = None
    assignment: list[str] | None = None
    referee_move: str | None = None
    certificate: str | None = None
    gates: int | None = None
    journal: dict[str, float] | None = None
    nodes: int
    table_hits: int
    seconds: float

    def __repr__(self) -> str:
        shown = {field.name: getattr(self, field.name) for field in fields(self)}
        shown |= {"certificate": self.certificate and ..., "table_hits": None}
        shown["seconds"] = round(self.seconds, 3)
        known = [f"{name}={it!r}" for name, it in shown.items() if it is not None or name == "move"]
        return f"Solution({', '.join(known)})"


@dataclass(frozen=True)
class Verification:
    """What a certificate proves: the `winner`, given the `lemmas` that it cites."""

    winner: str
    lemmas: list[str]


def solution_of(found: dict[str, Any]) -> Solution:
    """Takes the fields as they are: a frozen class's constructor costs as much as a small solve."""
    solution = object.__new__(Solution)
    solution.__dict__.update(found)
    return solution
