"""Incremental solving, and a formula's functions."""

import random
from pathlib import Path

import pytest

import pspace

PREFIX = [("exists", [1, 2, 3]), ("forall", [4, 5]), ("exists", [6, 7])]


def test_incremental_calls_agree_with_fresh_solves() -> None:
    rng, truths = random.Random(1), set()
    solver, frames = pspace.IncrementalSolver(), [list[list[int]]()]
    for quantifier, block in PREFIX:
        solver.bind(quantifier, block)
    for _ in range(200):
        if len(frames) > 1 and rng.random() < 0.45:
            solver.pop()
            frames.pop()
        else:
            solver.push()
            frames.append([[rng.choice([v, -v]) for v in rng.sample(range(1, 8), 3)]])
            solver.add_clause(frames[-1][0])
        assumed = [rng.choice([v, -v]) for v in rng.sample([1, 2, 3], 2)]
        clauses, verdict = [clause for frame in frames for clause in frame], solver.solve(assumed)
        units = assumed if verdict else verdict.failed
        assert set(units) <= set(assumed)
        fresh = pspace.Qbf(clauses + [[unit] for unit in units], PREFIX).solve()
        assert verdict.is_true == (fresh.winner == "exists")
        truths.add(verdict.is_true)
    assert truths == {True, False}


def test_misuse_is_an_error() -> None:
    solver = pspace.IncrementalSolver(pspace.Qbf([[1, 4]], PREFIX))
    with pytest.raises(pspace.InputError, match="push"):
        solver.pop()
    with pytest.raises(pspace.InputError, match="outermost"):
        solver.solve([4])
    with pytest.raises(pspace.InputError, match="not in the formula"):
        solver.bind_beside(9, [10])
    assert solver.formula().clauses() == [[1, 4]]


@pytest.mark.parametrize("name", ["f.aag", "f.aig"])
def test_functions_prove_only_their_formula(tmp_path: Path, name: str) -> None:
    formula = pspace.Qbf("forall x exists y: (x | y) & (!x | !y)")
    assert formula.solve(certificate=tmp_path / name).gates is not None
    assert formula.verify(tmp_path / name).winner == "exists"
    with pytest.raises(pspace.CertificateError):
        pspace.Qbf("forall x exists y: (!x | y) & (x | !y)").verify(tmp_path / name)
