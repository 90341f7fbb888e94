"""A scheduler and two workers on loopback. PSPACE names the program to test."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client, Event, LocalCluster

from pspace.dask._census import Job, fill_journal
from pspace.dask._solve import own_server
from pspace.dask._tasks import LOOPBACK, Password, TasksKilledError, run_task

PSPACE = os.environ["PSPACE"]
DRIVER = [sys.executable, "-m", "pspace.dask"]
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


def kill_if_busy(workers: list[psutil.Process]) -> bool:
    busy = next((worker for worker in workers if worker.children()), None)
    if busy:
        busy.kill()
    return busy is not None


def scheduler(client: Client) -> str:
    return f"--scheduler={client.scheduler_info()['address']}"


def workers_of(client: Client) -> list[psutil.Process]:
    return [psutil.Process(pid) for pid in client.run(os.getpid).values()]


@contextmanager
def started(*arguments: object) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen([*DRIVER, *map(str, arguments)], stdout=subprocess.PIPE) as driver:
        try:
            yield driver
        finally:
            driver.kill()


def test_a_solve_outlasts_a_worker_and_shows_no_password(client: Client, tmp_path: Path) -> None:
    board, workers = tmp_path / "board", workers_of(client)
    board.write_bytes(pspace("generate checkerboard 8x8"))
    with own_server() as server:
        (password,) = server.password.environment.values()
        share = "--share=" + server.url.replace("//", f"//:{password}@")
        solve = [PSPACE, "solve", "paintbucket", board, "--json"]
        with started(scheduler(client), share, "--", *solve) as driver:
            until(lambda: len(searches(workers)) == 2)
            assert all(password not in "".join(search.cmdline()) for search in searches(workers))
            assert kill_if_busy(workers)
            answer = json.loads(driver.communicate(timeout=PATIENCE_SECONDS)[0])
    assert (driver.returncode, answer["winner"]) == (0, "black")


def test_a_local_solve_starts_its_own_server() -> None:
    command = [*DRIVER, "--local=2", "--", PSPACE, "solve", "paintbucket", "-"]
    answer = subprocess.check_output(command, input=pspace("generate checkerboard 7x7"))
    assert answer.startswith(b"Winner: black")


def test_a_census_outlasts_a_worker(client: Client, tmp_path: Path) -> None:
    census, journal = "census paintbucket --grids 3x4", tmp_path / "journal"
    command = [PSPACE, *census.split(), "--shards=16", "-o", tmp_path / "table.csv"]
    workers = workers_of(client)
    with started(scheduler(client), f"--journal={journal}", "--", *command) as driver:
        until(lambda: lines(journal) > 3 or driver.poll() is not None)
        until(lambda: driver.poll() is not None or kill_if_busy(workers))
        at_the_kill = lines(journal)
        assert driver.wait(PATIENCE_SECONDS) == 0
    assert 3 < at_the_kill < lines(journal)
    assert (tmp_path / "table.csv").read_bytes() == pspace(census)


def test_a_task_that_is_no_longer_needed_is_ended(client: Client) -> None:
    board = pspace("generate checkerboard 14x14")
    command = [PSPACE, "solve", "paintbucket", "-", "--threads=1", "--timeout=60"]
    future = client.submit(run_task, command, board, "stop", Password())
    Event("stop", client).set()
    assert future.result(PATIENCE_SECONDS).returncode < 0


def test_a_failing_search_ends_the_run_with_its_message(client: Client) -> None:
    solve = [PSPACE, "solve", "paintbucket", "-", "--max-nodes=10"]
    board = pspace("generate checkerboard 7x7")
    with own_server() as server:
        done = subprocess.run(
            [*DRIVER, scheduler(client), f"--share={server.url}", "--", *solve],
            input=board,
            capture_output=True,
            env=os.environ | server.password.environment,
            check=False,
        )
    assert (done.returncode, b"node budget" in done.stderr) == (3, True)


def searches(parents: list[psutil.Process]) -> list[psutil.Process]:
    """The searches that are running below these processes."""
    found = []
    for child in [child for parent in parents for child in parent.children(recursive=True)]:
        with suppress(psutil.Error):
            if any(word.startswith("--share=") for word in child.cmdline()):
                found.append(child)
    return found


def has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def endless_solve(folder: Path) -> list[object]:
    (folder / "board").write_bytes(pspace("generate checkerboard 14x14"))
    return ["--", PSPACE, "solve", "paintbucket", folder / "board", "--memory=1", "--timeout=300"]


@pytest.mark.parametrize("victim", ["workers", "driver by SIGTERM", "driver by SIGKILL"])
def test_no_search_outlives(client: Client, tmp_path: Path, victim: str) -> None:
    workers, solve = workers_of(client), endless_solve(tmp_path)
    with own_server() as server:
        (password,) = server.password.environment.values()
        share = "--share=" + server.url.replace("//", f"//:{password}@")
        with started(scheduler(client), share, *solve) as driver:
            until(lambda: len(searches(workers)) == 2)
            running = searches(workers)
            for process in workers if victim == "workers" else [psutil.Process(driver.pid)]:
                process.send_signal(signal.SIGTERM if "SIGTERM" in victim else signal.SIGKILL)
            until(lambda: all(map(has_ended, running)))


def test_nothing_outlives_a_local_cluster(tmp_path: Path) -> None:
    with started("--local=1", *endless_solve(tmp_path)) as driver:
        parent = psutil.Process(driver.pid)
        until(lambda: searches([parent]))
        below = parent.children(recursive=True)
        assert any(process.name().endswith("-server") for process in below)
        driver.terminate()
        until(lambda: all(map(has_ended, below)))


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
    job = Job(command, b"", str(tmp_path / "journal"))
    with pytest.raises(TasksKilledError, match="`1/4` was killed 3 times"):
        fill_journal(client, job)
    assert job.needed() == ["1/4"]
    fill_journal(client, job)
    assert (job.needed(), lines(tries)) == ([], 5)
