r"""Exact solvers for PSPACE-complete games, and their hardness proofs as programs that run.

>>> import pspace
>>> board = pspace.read("paintbucket", "BWB\nWBW")
>>> solution = board.solve()
>>> solution.winner
'black'
>>> board.play(solution.move).to_move
'white'
"""

from pspace import _native
from pspace._census import Census, census
from pspace._errors import (
    BudgetError,
    CertificateError,
    Error,
    IllegalMoveError,
    InputError,
    OptionError,
    ParseError,
)
from pspace._games import (
    Atropos,
    AvoiderEnforcer,
    FlagColoring,
    Paintbucket,
    Qbf,
    generate,
    load,
    read,
)
from pspace._incremental import IncrementalSolver, Verdict
from pspace._own_game import Game
from pspace._picture import Picture
from pspace._position import Line, Position, Reduction
from pspace._search import Progress, Search
from pspace._session import Session, Step
from pspace._solution import Solution, Verification
from pspace._value import Valuation, Value, value

__version__ = _native.VERSION
__all__ = [
    "Atropos",
    "AvoiderEnforcer",
    "BudgetError",
    "Census",
    "CertificateError",
    "Error",
    "FlagColoring",
    "Game",
    "IllegalMoveError",
    "IncrementalSolver",
    "InputError",
    "Line",
    "OptionError",
    "Paintbucket",
    "ParseError",
    "Picture",
    "Position",
    "Progress",
    "Qbf",
    "Reduction",
    "Search",
    "Session",
    "Solution",
    "Step",
    "Valuation",
    "Value",
    "Verdict",
    "Verification",
    "census",
    "generate",
    "load",
    "read",
    "value",
]
