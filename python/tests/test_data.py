"""Arrays, graphs, sets, clauses and tables, in and out."""

import json
import math
import pickle
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import pspace
from pspace import Value

PIXELS = np.array([[1, 0, 1], [0, 0, 1]])
NODES = [0, "0", (1, 2), "1_2", "New York", "a:b", "x#1", "", "{}", frozenset([3]), '"q"', "first"]


@pytest.mark.parametrize(
    "grid",
    [
        PIXELS,
        PIXELS.astype(bool),
        PIXELS.astype(np.float32),
        list(PIXELS.astype(bool)),
        PIXELS.tolist(),
        pd.DataFrame(PIXELS),
        np.where(PIXELS, "B", "W"),
        ["BWB", "w w b\n"],
        ("101", "001"),
    ],
)
def test_grids(grid: Any) -> None:
    board = pspace.Paintbucket(grid)
    assert board.rows() == ["BWB", "WWB"]
    assert np.array_equal(board.to_numpy(), PIXELS)


@pytest.mark.parametrize(
    "grid",
    [
        [[10, 1], [1, 10]],
        [[0.5, 1]],
        [[-1, 1]],
        [[math.nan]],
        [1, 0],
        [],
        [[]],
        ["BW", "#B"],
        [[2]],
    ],
)
def test_a_doubtful_grid_is_refused(grid: Any) -> None:
    with pytest.raises(pspace.InputError):
        pspace.Paintbucket(grid)


def test_flags_of_many_colours() -> None:
    assert pspace.FlagColoring(["BRB", "GGB"]).solve().nimber == 3
    assert pspace.FlagColoring(np.array([[5, 2, 5], [7, 7, 5]])).solve().nimber == 3
    titled = pspace.FlagColoring(["ITALY", "BBBBB"])
    assert titled.rows() == ["ITALY", "BBBBB"]
    assert pspace.FlagColoring(titled.to_numpy()) == titled == pickle.loads(pickle.dumps(titled))


def test_a_graph_keeps_its_own_nodes() -> None:
    graph = nx.path_graph(NODES)
    nx.set_node_attributes(
        graph, {n: ["black", "white"][i % 2] for i, n in enumerate(NODES)}, "color"
    )
    board, row = pspace.Paintbucket(graph), pspace.Paintbucket(["BW" * 6])
    assert board.moves() == NODES[1::2]
    winners = row.solve(all_moves=True).moves or {}
    assert board.solve(all_moves=True).moves == dict(
        zip(NODES[1::2], winners.values(), strict=True)
    )
    assert nx.utils.graphs_equal(board.to_networkx(), graph)
    after = pickle.loads(pickle.dumps(board.play("0").play(0)))
    assert (after, after.to_networkx().nodes[(1, 2)]) == (
        board.play("0").play(0),
        {"color": "white"},
    )
    with pytest.raises(pspace.InputError, match="graph"):
        board.rows()


def test_a_grid_is_the_same_game_as_its_graph() -> None:
    grid = pspace.Paintbucket(["BWBW", "WBWB", "BWWB"])
    found = pspace.Paintbucket(grid.to_networkx()).solve(all_moves=True).moves or {}
    assert {f"{r},{c}": winner for (r, c), winner in found.items()} == grid.solve(
        all_moves=True
    ).moves


def test_colours_of_a_graph() -> None:
    graph = nx.path_graph(3)
    assert pspace.Paintbucket(graph, colours=nx.bipartite.color(graph)).moves() == [1]
    flag = pspace.FlagColoring(graph, colours={0: "red", 1: "green", 2: 17})
    assert set(flag.moves()) == {(0, "green"), (1, "red"), (1, "17"), (2, "green")}
    assert flag.play((1, 17)) == flag.play((1, "17"))
    assert flag.play((1, 17)).to_networkx().nodes[1] == {"color": "17"}
    assert flag.play((1, "red")).to_networkx().nodes[1] == {"color": "red"}
    for bad, colours, cause in [
        (graph, None, "node 0 has no colour"),
        (graph, {0: "first", 1: 0, 2: 1}, "cannot have the colour"),
        (nx.empty_graph(2), {0: 0, 1: 1}, "disconnected"),
        (nx.DiGraph(graph), {}, "directed"),
    ]:
        with pytest.raises(pspace.InputError, match=cause):
            pspace.Paintbucket(bad, colours=colours)


def test_sets() -> None:
    sets = [NODES[:3], [], NODES[2:]]
    game = pspace.AvoiderEnforcer(sets)
    assert (game.cells(), game.sets()) == (NODES, sets)
    pair = [[1, 2]]
    assert pspace.AvoiderEnforcer(pair, cells=[1, 2, 3]).play(1).sets() == [[2]]
    with pytest.raises(pspace.InputError, match="2 is in a set"):
        pspace.AvoiderEnforcer(pair, cells=[1])
    with pytest.raises(pspace.InputError, match="string"):
        pspace.AvoiderEnforcer(["a b"])


def test_clauses() -> None:
    clauses, prefix = [[1, 2], [-1, -2]], [("forall", [1]), ("exists", [2])]
    formula = pspace.Qbf(np.array(clauses), prefix)
    assert (formula.clauses(), formula.prefix()) == (clauses, prefix)
    assert (formula.solve().winner, formula.play(1).solve().move) == ("exists", "-2")
    assert pspace.Qbf(clauses, prefix[::-1]).solve().winner == "forall"
    assert pspace.Qbf([[]]).solve().winner == "forall"
    assert pspace.Qbf([], [("a", [])]).solve().winner == "exists"
    with pytest.raises(pspace.InputError, match="there is a 0"):
        pspace.Qbf([[1, 0, 2]])


def test_atropos_rows() -> None:
    rows = pspace.Atropos(3).play((3, 1, "R")).rows()
    assert rows == ["G", "RG", "G.B", "RR.G", "G...B", "RRBRBB"]
    assert pspace.Atropos(rows, last=(3, 1)).moves() == pspace.Atropos(3).play("3,1,R").moves()


def test_values_add_and_compare() -> None:
    up, star = Value("^"), Value("*")
    assert up + star == Value("^*") == pickle.loads(pickle.dumps(up + star))
    assert (up > 0, star <= 0, star >= 0, up - up == 0) == (True, False, False, True)
    assert {Value("{0|1}"), Fraction(1, 2)} == {1 - Value(Fraction(1, 2))}
    assert (up.left, up.right, up.number) == ([Value()], [star], None)
    with pytest.raises(pspace.ParseError):
        Value("{1|")


def test_sums() -> None:
    found = pspace.value(pspace.Paintbucket(["BWB"]), pspace.FlagColoring(["RGBR"]), "v2")
    assert (found.value, found.outcome, found.atomic_weight) == (Value("v*"), "first", -1)
    assert found.winning_moves["black"][0] == 2
    hot = pspace.value("{2|-1}")
    assert (hot.mean, hot.temperature, hot.stops) == (Fraction(1, 2), Fraction(3, 2), (2, -1))
    assert hot.winning_moves == {"left": (0, 2), "right": (0, -1)}


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("paintbucket --checkerboards 3x4 --values", {"checkerboards": (3, 4), "values": True}),
        ("flag-coloring --grids 3 --random 9 --seed 4", {"grids": 3, "random": 9, "seed": 4}),
        (
            "paintbucket --grids 2x2 --shard 2/3 --misere",
            {"grids": 2, "shard": "2/3", "misere": True},
        ),
        ("atropos --sizes 1-3 --k 1,inf", {"sizes": range(1, 4), "k": [1, math.inf]}),
    ],
)
def test_a_census_is_the_command_lines(
    command_line: Callable[..., str], flags: str, options: dict[str, Any]
) -> None:
    expected = command_line("census", *flags.split(), "--jsonl").splitlines()
    assert pspace.census(flags.split()[0], **options) == [json.loads(row) for row in expected]


def test_a_census_of_positions_makes_a_table(tmp_path: Path) -> None:
    board = pspace.generate("checkerboard", 3)
    instances: dict[Any, Any] = {
        (3, 3): board,
        "bad": "BW\nB",
        7: pspace.generate("checkerboard", 9),
    }
    rows = pspace.census("paintbucket", instances, max_nodes=500, journal=tmp_path / "journal")
    table = pd.DataFrame(pickle.loads(pickle.dumps(rows)))
    assert list(table.columns) == ["instance", "black_first", "white_first", "error", "index"]
    assert (list(table.instance), table.black_first[0]) == (list(instances), board.solve().winner)
    assert ("line 2" in table.error[1], "budget" in table.error[2]) == (True, True)
    assert rows._repr_svg_() is None
    with pytest.raises(pspace.InputError, match="another input"):
        pspace.census("paintbucket", {(3, 3): "BW"}, journal=tmp_path / "journal")
    with pytest.raises(pspace.OptionError, match="misere"):
        pspace.census("paintbucket", [pspace.Paintbucket(["BW"], misere=True)])
    board.save(tmp_path / "board.txt")
    [row] = pspace.census("paintbucket", files=tmp_path / "board.txt")
    assert row["white_first"] == rows[0]["white_first"]
    assert "<svg" in pspace.census("paintbucket", checkerboards=2).draw().svg()


def test_a_census_keeps_the_names_of_a_later_position() -> None:
    position = pspace.Atropos(3).play("2,1,G")
    assert pspace.census("atropos", [position])[0]["winner"] == position.solve().winner == "hero"


def test_near_misses_are_refused_with_a_cure() -> None:
    board = pspace.Paintbucket("BWB\nWBW")
    assert board.play(np.array([1, 0])) == board.play("1,0")
    loose: Any = pspace
    mistakes: list[tuple[Callable[[], object], str]] = [
        (lambda: pspace.Paintbucket(board.play("1,0")), "text"),
        (lambda: loose.Paintbucket(nx.path_graph(3), colours=[0, 1, 0]), "zip"),
        (lambda: loose.Qbf([[1, 2]], {"forall": [1], "exists": [2]}), "list of blocks"),
        (lambda: loose.census("atropos", sizes=[2, 3]), "range"),
        (lambda: board.solve(threads=0), "at least 1"),
        (lambda: board.solve(share="server"), "redis://"),
    ]
    for mistake, cure in mistakes:
        with pytest.raises(pspace.InputError, match=cure):
            mistake()
    with pytest.raises(TypeError, match="where the position is made"):
        loose.Position.solve(board, misere=True)
