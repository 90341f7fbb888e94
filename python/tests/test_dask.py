"""A scheduler and two workers on loopback. PSPACE names the program to test."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client, Event, LocalCluster

import pspace_dask
from pspace_dask import LOOPBACK

PSPACE = os.environ["PSPACE"]
PATIENCE_SECONDS = 240


@pytest.fixture
def client() -> Iterator[Client]:
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host=LOOPBACK,
            dashboard_address=f"{LOOPBACK}:0",
            worker_dashboard_address=f"{LOOPBACK}:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def pspace(arguments: str, stdin: bytes = b"") -> bytes:
    command = [PSPACE, *arguments.split()]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def lines(path: Path) -> int:
    return path.read_bytes().count(b"\n") if path.exists() else 0


def drive_and_kill_a_worker(client: Client, folder: Path, arguments: str, stdin: bytes) -> bytes:
    """The driver's output, when a worker dies with a task in hand after the first results."""
    workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
    journal, given, output = folder / "journal", folder / "input", folder / "output"
    given.write_bytes(stdin)
    options = [f"--scheduler={client.scheduler_info()['address']}", f"--journal={journal}"]
    command = [sys.executable, pspace_dask.__file__, *options, "--", PSPACE, *arguments.split()]
    with (
        given.open("rb") as source,
        output.open("wb") as sink,
        subprocess.Popen(command, stdin=source, stdout=sink) as driver,
    ):
        try:
            until(lambda: lines(journal) > 3 or driver.poll() is not None)
            until(lambda: driver.poll() is not None or kill_if_busy(workers))
            at_the_kill = lines(journal)
            assert driver.wait(PATIENCE_SECONDS) == 0
        finally:
            driver.kill()
    assert 3 < at_the_kill < lines(journal)
    return output.read_bytes()


def kill_if_busy(workers: list[psutil.Process]) -> bool:
    busy = next((worker for worker in workers if worker.children()), None)
    if busy:
        busy.kill()
    return busy is not None


def test_a_position(client: Client, tmp_path: Path) -> None:
    board, solve = pspace("generate checkerboard 6x7"), "solve paintbucket - --json"
    output = drive_and_kill_a_worker(client, tmp_path, f"{solve} --task-nodes 4000", board)
    answer, alone = json.loads(output), json.loads(pspace(f"{solve} --all-moves", board))
    assert answer["winner"] == alone["winner"]
    assert {"move": answer["move"], "winner": alone["winner"]} in alone["moves"]
    assert answer["nodes"] == 0, "the workers left something to do"


def test_a_census(client: Client, tmp_path: Path) -> None:
    census = "census paintbucket --grids 3x4"
    assert drive_and_kill_a_worker(client, tmp_path, f"{census} --shards 16", b"") == pspace(census)


def test_a_task_that_is_no_longer_needed_is_ended(client: Client) -> None:
    board = pspace("generate checkerboard 14x14")
    command = [PSPACE, "solve", "paintbucket", "-", "--threads=1", "--timeout=60"]
    future = client.submit(pspace_dask.run_task, command, board, "stop")
    Event("stop", client).set()
    assert future.result(PATIENCE_SECONDS).returncode < 0


def test_a_failing_task_ends_the_run_with_its_message(client: Client, tmp_path: Path) -> None:
    command = [PSPACE, "solve", "paintbucket", "-", "--max-nodes=10"]
    job = pspace_dask.Job(command, pspace("generate checkerboard 7x7"), str(tmp_path / "journal"))
    with pytest.raises(subprocess.CalledProcessError) as failure:
        pspace_dask.fill_journal(client, job)
    assert b"node budget" in failure.value.stderr


def searches(parents: list[psutil.Process]) -> list[psutil.Process]:
    """The tasks that are running below these processes."""
    found = []
    for child in [child for parent in parents for child in parent.children(recursive=True)]:
        with suppress(psutil.Error):
            if any(word.startswith("--task=") for word in child.cmdline()):
                found.append(child)
    return found


def has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_searches_end(
    cluster: str, workers: list[psutil.Process], folder: Path, end: Callable[[psutil.Process], None]
) -> None:
    """Starts a driver on tasks that would run for hours, and gives it to `end`."""
    board = folder / "board"
    board.write_bytes(pspace("generate checkerboard 14x14"))
    solve = [PSPACE, "solve", "paintbucket", str(board), "--task-nodes=99999999999", "--memory=1"]
    command = [sys.executable, pspace_dask.__file__, cluster, f"--journal={folder / 'journal'}"]
    started: list[psutil.Process] = []
    with subprocess.Popen([*command, "--", *solve]) as driver:
        try:
            parents = workers or [psutil.Process(driver.pid)]
            until(lambda: len(searches(parents)) == max(1, len(workers)))
            started = searches(parents)
            end(psutil.Process(driver.pid))
            until(lambda: all(map(has_ended, started)))
        finally:
            driver.terminate()
            for search in started:
                with suppress(psutil.NoSuchProcess):
                    search.kill()


@pytest.mark.parametrize("victim", ["workers", "driver by SIGTERM", "driver by SIGKILL"])
def test_no_search_outlives(client: Client, tmp_path: Path, victim: str) -> None:
    workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]

    def end(driver: psutil.Process) -> None:
        for process in workers if victim == "workers" else [driver]:
            process.send_signal(signal.SIGTERM if "SIGTERM" in victim else signal.SIGKILL)

    assert_searches_end(f"--scheduler={client.scheduler_info()['address']}", workers, tmp_path, end)


def test_no_search_outlives_a_local_cluster(tmp_path: Path) -> None:
    assert_searches_end("--local=1", [], tmp_path, psutil.Process.terminate)


def test_a_killed_task_is_tried_again_and_stops_no_other(client: Client, tmp_path: Path) -> None:
    program, tries = tmp_path / "pspace", tmp_path / "tries"
    program.write_text(
        f"""#!/bin/sh
        case "$*" in *--task=1/4*)
            echo >> '{tries}'
            [ "$(wc -l < '{tries}')" -gt 4 ] || {{ printf '{{"inp'; kill -s KILL $$; }}
        esac
        exec '{PSPACE}' "$@"
        """
    )
    program.chmod(0o755)
    command = [str(program), "census", "paintbucket", "--grids=2x2", "--shards=4"]
    job = pspace_dask.Job(command, b"", str(tmp_path / "journal"))
    with pytest.raises(pspace_dask.TasksKilledError, match="`1/4` was killed 3 times"):
        pspace_dask.fill_journal(client, job)
    assert job.needed() == ["1/4"]
    pspace_dask.fill_journal(client, job)
    assert (job.needed(), lines(tries)) == ([], 5)


def test_an_old_python_is_named() -> None:
    script = f"runpy.run_path({pspace_dask.__file__!r})"
    old = f"import runpy, sys; sys.version_info = (3, 10); {script}"
    done = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True, check=False)
    assert (done.returncode, "needs Python 3.11" in done.stderr) == (2, True)
