"""Positions give the command line's answers, and behave as Python values."""

import gzip
import json
import math
import pickle
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import ROOT

import pspace

SAMPLES = [
    ("paintbucket", "small.txt"),
    ("paintbucket", "graph.txt"),
    ("avoider-enforcer", "path.ae"),
    ("qbf", "differ.qdimacs"),
    ("atropos", "atropos.txt"),
    ("flag-coloring", "flag.txt"),
]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("game", "name"), SAMPLES)
def test_answers_are_the_command_lines(
    command_line: Callable[..., str], game: str, name: str, misere: bool
) -> None:
    path = ROOT / "samples" / name
    flags = ["--json", "--threads=1", "--all-moves", "--shortest", *["--misere"] * misere]
    expected = json.loads(command_line("solve", game, path, *flags))
    position = pspace.load(game, path, misere=misere)
    assert position == pspace.read(game, path.read_text(), misere=misere)
    assert position == type(position)(path.read_text(), misere=misere)  # type: ignore[call-arg]
    found = position.solve(all_moves=True, shortest=True, line=True, threads=1)
    assert found.moves == {after["move"]: after["winner"] for after in expected["moves"]}
    for field in ["winner", "move", "to_move", "plies", "defence", "nimber", "assignment"]:
        assert getattr(found, field) == expected.get(field)
    assert position.moves() == list(found.moves)
    assert found.line is not None
    assert len(found.line) == found.plies
    for move in found.line:
        position = position.play(move)
    assert (position.winner, position.to_move, position.moves()) == (found.winner, None, [])


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("game", "name"), SAMPLES)
def test_every_position_of_a_play_pickles_and_hashes(game: str, name: str, misere: bool) -> None:
    choose, seen = random.Random(1).choice, set[pspace.Position]()
    position = pspace.load(game, ROOT / "samples" / name, misere=misere)
    while True:
        copy = pickle.loads(pickle.dumps(position))
        assert (copy, hash(copy), type(copy)) == (position, hash(position), type(position))
        assert (copy.moves(), copy.solve().winner) == (position.moves(), position.solve().winner)
        assert position not in seen
        seen.add(position)
        if position.winner:
            break
        position = position.play(choose(position.moves()))
    assert len(seen) > 1


def test_positions_are_equal_if_the_same_game_is_left() -> None:
    row = pspace.Paintbucket(["BWBWBWBWB"])
    one, other = row.play("0,1").play("0,8").play("0,3"), row.play("0,3").play("0,8").play("0,1")
    assert one == other == pspace.Paintbucket(["BBBBBWBWW"], first="white")
    assert one != pspace.Paintbucket(["BBBBBWBWW"])
    assert row != pspace.Paintbucket(["BWBWBWBWB"], misere=True)
    assert row != pspace.FlagColoring(["BWBWBWBWB"])
    assert pspace.Atropos(3) != pspace.Atropos(3, k=math.inf)
    after = pspace.Atropos(3).play("3,1,R")
    assert after != pspace.read("atropos", after.text()), "its players have changed names"


def test_positions_and_solutions_never_change() -> None:
    position = pspace.read("paintbucket", "BWB")
    for thing, name in [(position, "to_move"), (position, "other"), (position.solve(), "winner")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, "white")


def test_errors_have_the_line_and_the_cause(tmp_path: Path) -> None:
    (tmp_path / "board.txt.gz").write_bytes(gzip.compress(b"# title\nBWB\nWB"))
    with pytest.raises(pspace.ParseError, match=r"board\.txt\.gz: line 3") as failure:
        pspace.load("paintbucket", tmp_path / "board.txt.gz")
    error = pickle.loads(pickle.dumps(failure.value))
    assert (error.line, error.cause) == (3, "this row's length is 2, but on line 2 it is 3")
    with pytest.raises(FileNotFoundError, match="missing"):
        pspace.load("qbf", tmp_path / "missing")
    with pytest.raises(pspace.IllegalMoveError, match="0,0"):
        pspace.read("paintbucket", "BWB").play((0, 0))
    with pytest.raises(pspace.OptionError, match="`k` applies only to atropos"):
        pspace.read("paintbucket", "BWB", k=2)
    with pytest.raises(ValueError, match="no game `chess`"):
        pspace.read("chess", "")


def test_generators() -> None:
    assert pspace.generate("checkerboard", (2, 3)) == pspace.Paintbucket(["BWB", "WBW"])
    assert pspace.generate("atropos", 3, k=2, referee=False) == pspace.Atropos(3, k=2)
    assert pspace.generate("rex", size=2, first="enforcer").to_move == "enforcer"
    with pytest.raises(pspace.OptionError, match="only size"):
        pspace.generate("checkerboard", 2, 3)


@pytest.mark.parametrize(("game", "name"), SAMPLES)
def test_certificates_cross_to_the_command_line(
    command_line: Callable[..., str], tmp_path: Path, game: str, name: str
) -> None:
    path, proof = ROOT / "samples" / name, tmp_path / "proof"
    position = pspace.load(game, path)
    winner = position.solve(certificate=proof).winner
    assert json.loads(command_line("verify", game, path, proof, "--json"))["winner"] == winner
    assert position.verify(proof).winner == position.verify(str(proof)).winner == winner
    text = position.solve(certificate=True).certificate
    assert isinstance(text, str)
    assert position.verify(text) == position.verify(proof)
    plain = position.solve(certificate=True, rules_only=True).certificate
    assert position.verify(str(plain)) == pspace.Verification(winner, [])
    with pytest.raises(pspace.CertificateError) as failure:
        pspace.load(game, path, misere=True).verify(text)
    assert failure.value.line == 2


def test_a_journal_resumes(tmp_path: Path) -> None:
    board = pspace.generate("checkerboard", 5)
    first, again = (board.solve(journal=tmp_path / "journal") for _ in range(2))
    assert (again.winner, again.nodes, again.journal) == (first.winner, 0, first.journal)
    with pytest.raises(OSError, match="named twice"):
        board.solve(journal=tmp_path / "journal", certificate=tmp_path / "journal")


@pytest.mark.parametrize("to", ["avoider-enforcer", "paintbucket", "atropos", "flag-coloring"])
def test_a_reduction_is_played_by_its_proof(command_line: Callable[..., str], to: str) -> None:
    path = ROOT / "samples/differ.qdimacs"
    reduction = pspace.load("qbf", path).reduce(to)
    assert reduction.target.text() == command_line("reduce", "qbf", to, path)
    assert reduction.target.game == to
    assert pickle.loads(pickle.dumps(reduction)).target == reduction.target
    session, story = reduction.session(), []
    while session.position.winner is None:
        story += [step.meaning for step in [session.reply(), *session.skip_forced()]]
    assert session.position.winner == reduction.target.to_move
    assert any(meaning and "x2" in meaning for meaning in story)
    assert pickle.loads(pickle.dumps(session.position)) == session.position


def test_a_reduction_has_labels_takes_source_moves_and_warns() -> None:
    game = pspace.AvoiderEnforcer([[("a", 1), "b"]])
    reduction = game.reduce("paintbucket")
    labels = pspace.Qbf("forall p exists q: p | q").reduce("avoider-enforcer").labels()
    assert {label[:2] for _, label in labels} == {"∀p", "∃q"}
    assert reduction.session().play(("a", 1)).meaning == "the avoider claims a_1"
    with pytest.warns(UserWarning, match="nothing is guaranteed"):
        game.reduce("paintbucket", twins=1)


def test_a_session_hints_and_takes_back() -> None:
    start = pspace.Paintbucket(["BWBW", "WBWB"])
    session = start.session()
    assert [step.move for step in session.moves()] == start.moves()
    hint = session.hint()
    assert hint.outlook == ("won" if start.solve().winner == "black" else "lost")
    session.play(hint.move)
    reply = session.reply()
    assert session.position == start.play(hint.move).play(reply.move)
    assert (session.undo(), session.position, session.undo()) == (True, start, False)


def test_things_draw_themselves(tmp_path: Path) -> None:
    board = pspace.generate("checkerboard", 3)
    line = board.solve(line=True).line
    assert isinstance(line, pspace.Line)
    reduction = pspace.Qbf([[1]]).reduce("atropos")
    for thing in [board, line, reduction, board.session(), board.draw(board.moves())]:
        assert ElementTree.fromstring(thing._repr_svg_() or "").tag.endswith("svg")  # type: ignore[attr-defined]
    assert pickle.loads(pickle.dumps(line)).draw().svg() == line.draw().svg()
    board.draw().save(tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes() == board.draw().png()
    board.save(tmp_path / "board.txt")
    assert pspace.load("paintbucket", tmp_path / "board.txt") == board
    assert pspace.load("paintbucket", ROOT / "samples/graph.txt").dot().startswith("graph")


def test_no_other_package_is_imported() -> None:
    script = """if True:
        import sys
        before = set(sys.modules)
        import pspace
        pspace.Paintbucket([[1, 0]]).solve()
        pspace.census("paintbucket", ["BW"])
        new = {name.split(".")[0] for name in set(sys.modules) - before}
        print(*new - sys.stdlib_module_names)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "pspace\n"
