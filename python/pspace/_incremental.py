"""A series of related formulas, solved with the work kept between calls."""

from collections.abc import Iterable
from dataclasses import dataclass

from pspace import _data, _native
from pspace._errors import InputError
from pspace._games import Qbf
from pspace._search import Display, Search, run


@dataclass(frozen=True)
class Verdict:
    """The answer of an `IncrementalSolver`. It counts as true if the formula is.

    Attributes:
        is_true: Whether the formula is true under the assumptions.
        assignment: If the outermost player wins: winning literals for that block.
        failed: If that player loses: assumptions that are enough to make them lose.
    """

    is_true: bool
    assignment: list[int] | None
    failed: list[int]

    def __bool__(self) -> bool:
        return self.is_true


class IncrementalSolver:
    """A formula that may change between solves. Variables are numbered as in DIMACS.

    Args:
        formula: The formula to start from. By default, one with no variables or clauses.
    """

    def __init__(self, formula: Qbf | None = None) -> None:
        if not isinstance(formula, Qbf | None):
            raise TypeError("expected a `Qbf`, such as `Qbf(clauses, prefix)`")
        self._native = _native.Incremental((Qbf([]) if formula is None else formula)._native)

    def bind(self, quantifier: str, variables: Iterable[int]) -> None:
        """Adds variables at the inner end of the prefix, under "exists" or "forall"."""
        self._native.bind(_data.quantifier(quantifier) == "forall", list(variables))

    def bind_beside(self, neighbour: int, variables: Iterable[int]) -> None:
        """Adds variables to the block of the variable `neighbour`."""
        self._native.bind_beside(neighbour, list(variables))

    def add_clause(self, clause: Iterable[int]) -> None:
        """Adds a clause. A variable that is not yet bound becomes existential and outermost."""
        self._native.add_clause(list(clause))

    def push(self) -> None:
        """Opens a frame: the clauses from now on last until the matching `pop`."""
        self._native.push()

    def pop(self) -> None:
        """Removes the clauses of the latest frame."""
        if not self._native.pop():
            raise InputError("there is no `push` to undo")

    def formula(self) -> Qbf:
        """The formula as it is now."""
        return Qbf(self._native.text())

    def solve(
        self,
        assumptions: Iterable[int] = (),
        *,
        timeout: float | None = None,
        max_nodes: int | None = None,
        progress: Display = None,
    ) -> Verdict:
        """Decides the formula in which the outermost player must make `assumptions` true.

        The other arguments are those of `Search`.

        Raises:
            BudgetError: If a budget runs out. The work so far is kept.
        """
        literals = list(assumptions)
        search = Search(timeout=timeout, max_nodes=max_nodes, progress=progress)
        return Verdict(*run(lambda limits: self._native.solve(literals, limits), search))
