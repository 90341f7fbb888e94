"""Budgets, Ctrl-C, the GIL and progress."""

import os
import signal
import threading
from collections.abc import Callable
from typing import Any

import pytest

import pspace
from pspace.dask._solve import own_server

HARD = pspace.generate("checkerboard", 14)
# A call that is not stopped fails its test, in place of running for ever.
PATIENCE = 60


def test_a_budget_is_an_error_with_the_work_done() -> None:
    for nodes in [10, 20_000]:
        with pytest.raises(pspace.BudgetError, match="node budget") as failure:
            HARD.solve(max_nodes=nodes, threads=1)
        assert nodes <= (failure.value.nodes or 0) < nodes + 1000
    with pytest.raises(pspace.BudgetError, match="time budget"):
        HARD.solve(timeout=0.05)


def test_the_winner_survives_an_extra_that_fails() -> None:
    board = pspace.generate("checkerboard", 5)
    plain = board.solve(threads=1)
    with pytest.raises(pspace.BudgetError) as failure:
        board.solve(all_moves=True, shortest=True, threads=1, max_nodes=plain.nodes + 1)
    assert (failure.value.partial.winner, failure.value.partial.moves) == (plain.winner, None)


@pytest.mark.parametrize("option", [{"threads": 0}, {"timeout": -1}, {"memory": 1 << 50}, {"x": 1}])
def test_a_bad_option_is_refused_on_any_position(option: dict[str, Any]) -> None:
    with pytest.raises((ValueError, TypeError)):
        pspace.read("paintbucket", "BW").solve(**option)


@pytest.mark.parametrize(
    "call",
    [
        HARD.solve,
        pspace.generate("checkerboard", 7).value,
        lambda **search: pspace.census("paintbucket", [HARD], **search),
        lambda **search: HARD.session(**search).hint(),
    ],
)
def test_ctrl_c_stops_a_search_that_has_let_go_of_the_gil(call: Callable[..., object]) -> None:
    """The signal comes from a Python thread, which can run only if the GIL is free."""
    running, heard = threading.Event(), list[pspace.Progress]()

    def interrupt() -> None:
        running.wait(PATIENCE)
        os.kill(os.getpid(), signal.SIGINT)

    def hear(progress: pspace.Progress) -> None:
        heard.append(progress)
        running.set()

    # A shell's background jobs start with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call(threads=2, timeout=PATIENCE, progress=hear)
    assert heard
    assert "pspace" not in [thread.name for thread in threading.enumerate()]


def test_a_shared_search_finds_the_winner() -> None:
    with own_server() as server:
        (password,) = server.password.environment.values()
        url = server.url.replace("//", f"//:{password}@")
        assert pspace.generate("checkerboard", 7).solve(share=url).winner == "black"
    with pytest.raises(pspace.Error) as failure:
        HARD.solve(share=url, timeout=PATIENCE)
    assert not isinstance(failure.value, pspace.BudgetError)
    assert password not in str(failure.value)


def test_a_session_searches_again_after_it_was_stopped() -> None:
    session = pspace.generate("checkerboard", 5).session(timeout=None)
    assert [session.hint().outlook != "unproved" for _ in range(2)] == [True, True]


def test_progress_counts_nodes_and_is_wiped(capsys: pytest.CaptureFixture[str]) -> None:
    def stop_once_counted(progress: pspace.Progress) -> None:
        if progress.done:
            raise StopIteration

    with pytest.raises(StopIteration):
        HARD.solve(timeout=PATIENCE, progress=stop_once_counted)
    for progress, is_shown in [(True, True), (None, False)]:
        with pytest.raises(pspace.BudgetError):
            HARD.solve(timeout=1.5, threads=1, progress=progress)
        shown = capsys.readouterr().err
        assert ("nodes in" in shown, shown.endswith(" \r")) == (is_shown, is_shown)
