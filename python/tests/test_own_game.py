"""Games written in Python, against what is known of them."""

import functools
import itertools
import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pytest

import pspace

Heaps = tuple[int, ...]


@dataclass
class Nim(pspace.Game[Heaps, tuple[int, int]]):
    heaps: Heaps

    def start(self) -> Heaps:
        return self.heaps

    def moves(self, state: Heaps) -> Iterator[tuple[int, int]]:
        return ((heap, left) for heap, size in enumerate(state) for left in range(size))

    def play(self, state: Heaps, move: tuple[int, int]) -> Heaps:
        return (*state[: move[0]], move[1], *state[move[0] + 1 :])


def nim_sum(heaps: Heaps) -> int:
    return functools.reduce(operator.xor, heaps)


def test_nim_follows_boutons_theorem() -> None:
    for heaps in itertools.product(range(4), repeat=3):
        game = Nim(heaps)
        found = game.solve(all_moves=True, line=True)
        assert found.winner == ("first" if nim_sum(heaps) else "second")
        after = {move: nim_sum(game.play(heaps, move)) for move in game.moves(heaps)}
        assert found.moves == {move: "second" if left else "first" for move, left in after.items()}
        assert found.move is None if found.winner == "second" else after[found.move] == 0
        assert not any(functools.reduce(game.play, found.line or [], heaps))


def test_shortest_gives_a_win_or_a_defence() -> None:
    won, lost = Nim((0, 5)).solve(shortest=True), Nim((0, 5)).solve((2, 2), shortest=True)
    assert (won.plies, won.move, won.defence) == (1, (1, 0), None)
    assert (lost.plies, lost.move, lost.defence[1]) == (4, None, 1)


@dataclass(frozen=True)
class Pile:
    """Every pile has the same hash, and its path is no part of it."""

    stones: int
    path: str = field(default="", compare=False)

    def __hash__(self) -> int:
        return 0


class Subtraction(pspace.Game[Pile, int]):
    def start(self) -> Pile:
        return Pile(60)

    def moves(self, state: Pile) -> range:
        return range(1, min(3, state.stones) + 1)

    def play(self, state: Pile, move: int) -> Pile:
        return Pile(state.stones - move, f"{state.path}{move}")


def test_equality_decides_which_positions_are_the_same() -> None:
    for stones in range(57, 62):
        found = Subtraction().solve(Pile(stones), max_nodes=50_000)
        assert (found.winner, found.move) == (
            ("first", stones % 4) if stones % 4 else ("second", None)
        )


class Coins(pspace.Game[tuple[Heaps, int, str], int]):
    """Take a coin from either end. A 1 earns another turn."""

    players = ("ann", "bob")

    def start(self) -> tuple[Heaps, int, str]:
        return (1, 8, 15, 3, 7), 0, "bob"

    def to_move(self, state: tuple[Heaps, int, str]) -> str:
        return state[2]

    def winner(self, state: tuple[Heaps, int, str]) -> str | None:
        return None if state[0] else "ann" if state[1] > 0 else "bob" if state[1] else "draw"

    def score(self, state: tuple[Heaps, int, str]) -> int:
        return state[1]

    def moves(self, state: tuple[Heaps, int, str]) -> list[int]:
        return [0, -1]

    def play(self, state: tuple[Heaps, int, str], move: int) -> tuple[Heaps, int, str]:
        row, lead, mover = state
        coin, other = row[move], "ann" if mover == "bob" else "bob"
        lead += coin if mover == "ann" else -coin
        return row[:-1] if move else row[1:], lead, mover if coin == 1 else other


def test_scores_extra_turns_and_draws() -> None:
    found = Coins().solve(score=True)
    assert (found.winner, found.to_move, found.score, found.move) == ("bob", "bob", -12, 0)
    assert Coins().solve(((2, 2), 0, "ann")).winner == "draw"


def test_endless_play_is_a_draw() -> None:
    class Circle(Nim):
        def play(self, state: Heaps, move: tuple[int, int]) -> Heaps:
            return state[::-1]

    assert Circle((1, 2)).solve().winner == "draw"


@pytest.mark.parametrize("method", ["moves", "play", "winner", "to_move", "__eq__", "__hash__"])
@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt()])
def test_an_exception_reaches_the_caller(
    monkeypatch: pytest.MonkeyPatch,
    capfd: pytest.CaptureFixture[str],
    method: str,
    error: BaseException,
) -> None:
    owner = Pile if method.startswith("__") else Subtraction
    original, calls = getattr(owner, method), itertools.count()

    def failing(*arguments: Any) -> Any:
        if next(calls) == 20:
            raise error
        return original(*arguments)

    monkeypatch.setattr(owner, method, failing)
    with pytest.raises(type(error)) as failure:
        Subtraction().solve()
    assert (failure.value, failure.traceback[-1].name, next(calls)) == (error, "failing", 21)
    assert capfd.readouterr().err == ""


def test_mistakes_are_named() -> None:
    with pytest.raises(TypeError, match="unhashable"):
        Nim([1, 2]).solve()  # type: ignore[arg-type]
    with pytest.raises(pspace.InputError, match="`to_move` gave 'eve'"):
        Coins().solve(((1,), 0, "eve"))
    with pytest.raises(pspace.BudgetError):
        Nim((9, 10, 11, 12)).solve(max_nodes=100)
