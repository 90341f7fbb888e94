"""Canonical values and sums."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any, Self, TypeAlias, Unpack

from pspace import _native
from pspace._errors import whole
from pspace._search import Search, run
from pspace._solution import Move

if TYPE_CHECKING:
    from pspace._position import Position

Operand: TypeAlias = "Value | int | Fraction"


class Value:
    """The canonical form of a short game: `Value("v*")`, `Value("{1|-1/2}")` or `Value(3)`.

    Values add, subtract and compare as games do, with each other and with numbers. Two that are
    confused are neither `<=` nor `>=`.
    """

    __slots__ = ("_native",)

    def __init__(self, value: str | Operand = 0) -> None:
        self._native: _native.Value
        if isinstance(value, Value):
            self._native = value._native
        else:
            self._native = run(lambda search: _native.Value.read(str(value), search), {})

    @classmethod
    def _of(cls, native: _native.Value) -> Self:
        value = object.__new__(cls)
        value._native = native
        return value

    @property
    def number(self) -> Fraction | None:
        """The number that it equals, if it is one."""
        parts = self._native.number()
        return parts and Fraction(*parts)

    @property
    def left(self) -> list[Value]:
        """Left's options."""
        return [Value._of(option) for option in self._native.options()[0]]

    @property
    def right(self) -> list[Value]:
        """Right's options."""
        return [Value._of(option) for option in self._native.options()[1]]

    def __add__(self, other: Operand) -> Value:
        term = _operand(other)
        return Value._of(run(lambda search: self._native.plus(term, search), {}))

    __radd__ = __add__

    def __neg__(self) -> Value:
        return Value._of(self._native.negative())

    def __sub__(self, other: Operand) -> Value:
        return self + -other

    def __rsub__(self, other: Operand) -> Value:
        return -self + other

    def _compare(self, other: Operand) -> int | None:
        term = _operand(other)
        return run(lambda search: self._native.compare(term, search), {})

    def __lt__(self, other: Operand) -> bool:
        return self._compare(other) == -1

    def __le__(self, other: Operand) -> bool:
        return self._compare(other) in (-1, 0)

    def __gt__(self, other: Operand) -> bool:
        return self._compare(other) == 1

    def __ge__(self, other: Operand) -> bool:
        return self._compare(other) in (1, 0)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._native == other._native
        return self.number == other if isinstance(other, Rational | float) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native if self.number is None else self.number)

    def __str__(self) -> str:
        return self._native.text(None)

    def __repr__(self) -> str:
        return f"Value({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (self._native.text(sys.maxsize),)


def _operand(other: object) -> _native.Value:
    if not isinstance(other, Value | Rational):
        raise TypeError(f"expected a Value, an int or a Fraction, not {type(other).__name__}")
    return (other if isinstance(other, Value) else Value(str(other)))._native


@dataclass(frozen=True, kw_only=True)
class Valuation:
    """The value of a position or a sum, and what follows from it.

    Attributes:
        value: The canonical form. `str` gives its usual notation.
        canonical: The same in nested braces, unless that is too long.
        outcome: The player who wins whoever starts, or else "first" or "second".
        winning_moves: For each player who wins by starting: a part, from 0, and a move in it. In a
            part that is a value, the move is the `Value` that it leaves.
        birthday: The depth of the canonical form.
        stops: The left stop and the right stop.
        mean, temperature: `None` only in the `partial` of an error.
        atomic_weight: That of an all-small game.
        nodes, seconds: The work done.
    """

    value: Value
    canonical: str | None
    outcome: str
    winning_moves: dict[str, tuple[int, Move]]
    birthday: int
    stops: tuple[Fraction, Fraction]
    mean: Fraction | None
    temperature: Fraction | None
    atomic_weight: Value | None
    nodes: int
    seconds: float

    def __repr__(self) -> str:
        shown = f"value={self.value!r}, outcome={self.outcome!r}"
        return f"Valuation({shown}, winning_moves={self.winning_moves!r})"


def value(*parts: Position | Operand | str, **search: Unpack[Search]) -> Valuation:
    """The value of a sum of values and of positions of Paintbucket or Flag Coloring.

    A move is made in any one part, and a player who can move in none loses. Black is Left.

    Raises:
        BudgetError: If the time, the nodes or the memory run out.
    """
    terms = [Value(part) if isinstance(part, str | int | Fraction) else part for part in parts]
    for term in terms:
        if not hasattr(term, "_native"):
            raise TypeError(f"each argument is one position, value or number, not {term!r}")

    def winning_move(found: dict[str, Any]) -> tuple[int, Move]:
        term, move = terms[found["part"]], found["move"]
        return found["part"], Value(move) if isinstance(term, Value) else term._names.move(move)

    def job(limits: _native.Search) -> Valuation:
        text, form, error = _native.evaluate([term._native for term in terms], limits)
        found = json.loads(text)
        moves = zip(found["players"], found["winning_moves"], strict=True)
        valuation = Valuation(
            value=Value._of(form),
            winning_moves={player: winning_move(move) for player, move in moves if move},
            stops=(Fraction(found["stops"][0]), Fraction(found["stops"][1])),
            mean=found["mean"] and Fraction(found["mean"]),
            temperature=found["temperature"] and Fraction(found["temperature"]),
            atomic_weight=found["atomic_weight"] and Value(found["atomic_weight"]),
            **{key: found[key] for key in ("canonical", "outcome", "birthday", "nodes", "seconds")},
        )
        whole(valuation, error)
        return valuation

    return run(job, search)
