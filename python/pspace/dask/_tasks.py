"""Running a command on a worker, so that it outlives neither the worker nor the driver."""

import os
import subprocess
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import wait as wait_for_threads
from contextlib import contextmanager, suppress

from distributed import Client, Event, Future, KilledWorker, get_worker, wait

LOOPBACK = "127.0.0.1"
PASSWORD_VARIABLE = "PSPACE_SHARE_PASSWORD"
POLL_SECONDS = 0.25
MAX_KILLS = 3
# A shell gives this plus a signal's number as the status of a command that the signal ended.
SIGNALLED = 128

Finished = subprocess.CompletedProcess[bytes]


class TasksKilledError(Exception):
    """Every task that is left has been killed too often."""


class Password:
    """Keeps a password out of the text of a task's arguments, which Dask logs and shows."""

    def __init__(self, text: str | None = None) -> None:
        self.environment = {PASSWORD_VARIABLE: text} if text else {}


@contextmanager
def mortal_process_group() -> Iterator[int]:
    """A process group that is killed when the block ends or this process dies, even by SIGKILL."""
    # Its leader waits for the end of a pipe that only this process holds open.
    leader = ["sh", "-c", "read -r line; kill -s KILL 0"]
    with subprocess.Popen(leader, stdin=subprocess.PIPE, process_group=0) as process:
        yield process.pid


def run_task(command: list[str], stdin: bytes, stop_name: str, password: Password) -> Finished:
    """On a worker: runs a command, until the named event is set or the driver has gone."""
    stop, pipe, worker = Event(stop_name), subprocess.PIPE, get_worker()
    task, env = worker.state.tasks[worker.get_current_task()], os.environ | password.environment
    with ThreadPoolExecutor(1) as pool, mortal_process_group() as group:
        child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env, process_group=group
        )
        output = pool.submit(child.communicate, stdin)
        # Dask does not stop a task that has started: it only marks it as cancelled.
        while wait_for_threads([output], POLL_SECONDS).not_done:
            if task.state == "cancelled" or stop.is_set():
                break
    return subprocess.CompletedProcess(command, child.returncode, *output.result())


class Task:
    """A command that has been handed out, to any worker or to the one at an address."""

    def __init__(
        self,
        client: Client,
        command: Sequence[str],
        stdin: "Future[bytes]",
        password: Password,
        worker: str | None = None,
    ) -> None:
        # A task has one thread, like the slot that it runs in, unless the command says.
        has_threads = any(word.split("=")[0] == "--threads" for word in command)
        command = [*command, *([] if has_threads else ["--threads=1"])]
        name = f"pspace-{uuid.uuid4()}"
        self._stop = Event(name, client)
        self.future: Future[Finished] = client.submit(
            run_task, command, stdin, name, password, key=name, workers=worker
        )

    def stop(self) -> None:
        """Ends the command."""
        self._stop.set()

    def result(self) -> Finished:
        """What it wrote, and its status. The death of its worker counts as a signal."""
        try:
            return self.future.result()
        except KilledWorker:
            return subprocess.CompletedProcess([], SIGNALLED, b"", b"")


def was_killed(done: Finished) -> bool:
    """Whether a signal ended the command."""
    return not 0 <= done.returncode < SIGNALLED


def wait_a_moment(client: Client, tasks: Iterable[Task]) -> None:
    """Returns when a task ends, or after a second."""
    if futures := [task.future for task in tasks]:
        with suppress(TimeoutError):
            wait(futures, 1, return_when="FIRST_COMPLETED")
    else:
        client.wait_for_workers(1)


def send(client: Client, stdin: bytes) -> "Future[bytes]":
    """Unlike scattered data, the result of a task is made again if its worker dies."""
    future: Future[bytes] = client.submit(bytes, stdin)
    wait(future)
    return future
