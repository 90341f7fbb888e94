"""Runs `pspace solve` or `pspace census` on a Dask cluster.

pspace lists the tasks that its journal needs, runs one, and records results.
This script only carries them between machines. It needs Python 3.11 and a
POSIX system. A Dask cluster runs whatever it is sent, so use one on trusted
networks only.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(f"error: this needs Python 3.11 or later, not {sys.version.split()[0]}\n")
    sys.exit(2)

import argparse
import signal
import subprocess
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import wait as wait_for_threads
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from distributed import Client, Event, Future, KilledWorker, LocalCluster, get_worker, wait

LOOPBACK = "127.0.0.1"
POLL_SECONDS = 0.25
MAX_KILLS_OF_A_TASK = 3
BAD_INPUT = 2
OVER_BUDGET = 3
# A shell gives this plus a signal's number as the status of a command that the signal ended.
SIGNALLED = 128

Finished = subprocess.CompletedProcess[bytes]


class TasksKilledError(Exception):
    """Every task that is left has been killed too often."""


@contextmanager
def mortal_process_group() -> Iterator[int]:
    """A process group that is killed when the block ends or this process dies, even by SIGKILL."""
    # Its leader waits for the end of a pipe that only this process holds open.
    leader = ["sh", "-c", "read -r line; kill -s KILL 0"]
    with subprocess.Popen(leader, stdin=subprocess.PIPE, process_group=0) as process:
        yield process.pid


def run_task(command: list[str], stdin: bytes, stop_name: str) -> Finished:
    """On a worker: runs a command, until the named event is set or the driver has gone."""
    stop, pipe, worker = Event(stop_name), subprocess.PIPE, get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with ThreadPoolExecutor(1) as pool, mortal_process_group() as group:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, process_group=group)
        output = pool.submit(child.communicate, stdin)
        # Dask does not stop a task that has started: it only marks it as cancelled.
        while wait_for_threads([output], POLL_SECONDS).not_done:
            if task.state == "cancelled" or stop.is_set():
                break
    return subprocess.CompletedProcess(command, child.returncode, *output.result())


@dataclass(frozen=True)
class Job:
    """A pspace command, with its standard input and its journal."""

    command: Sequence[str]
    stdin: bytes
    journal: str

    def needed(self) -> list[str]:
        """The tasks that the answer may depend on, the most urgent first."""
        command = [*self.command, f"--journal={self.journal}", "--tasks"]
        listed = subprocess.run(command, input=self.stdin, capture_output=True, check=True)
        return listed.stdout.decode().splitlines()

    def task_command(self, task: str) -> list[str]:
        """Each task has one thread, like the slot that it runs in, unless the command says."""
        has_threads = any(word.split("=")[0] == "--threads" for word in self.command)
        return [*self.command, f"--task={task}", *([] if has_threads else ["--threads=1"])]

    def record(self, results: bytes) -> None:
        """Adds result lines to the journal."""
        command = [self.command[0], "record", "--", self.journal]
        subprocess.run(command, input=results, capture_output=True, check=True)

    def answer(self) -> int:
        """Prints the answer from the finished journal, and gives the exit status."""
        command = [*self.command, f"--journal={self.journal}"]
        return subprocess.run(command, input=self.stdin, check=False).returncode


@dataclass(frozen=True)
class Running:
    """A task that has been handed out."""

    future: "Future[Finished]"
    stop: Event


def fill_journal(client: Client, job: Job) -> None:
    """Keeps every worker busy with the most urgent tasks, until none is needed."""
    running: dict[str, Running] = {}
    kills: Counter[str] = Counter()
    # Unlike scattered data, the result of a task is made again if its worker dies.
    stdin = client.submit(bytes, job.stdin)
    try:
        needed = job.needed()
        while needed:
            for task in running.keys() - set(needed):
                running.pop(task).stop.set()
            hopeful = [task for task in needed if kills[task] < MAX_KILLS_OF_A_TASK]
            if not hopeful:
                raise TasksKilledError(
                    f"the task `{needed[0]}` was killed {MAX_KILLS_OF_A_TASK} times, perhaps for "
                    f"lack of memory; run again with a smaller --memory (tasks left: {len(needed)})"
                )
            idle = max(1, sum(client.nthreads().values())) - len(running)
            for task in [task for task in hopeful if task not in running][: max(0, idle)]:
                name = f"pspace-{uuid.uuid4()}"
                future = client.submit(run_task, job.task_command(task), stdin, name, key=name)
                running[task] = Running(future, Event(name, client))
            finished, killed = record_finished(job, running)
            kills.update(killed)
            if finished or killed:
                needed = job.needed()
                if not finished.isdisjoint(needed):
                    raise OSError("a task left its work undone; do the workers see the same input?")
    finally:
        for unfinished in running.values():
            unfinished.stop.set()


def record_finished(job: Job, running: dict[str, Running]) -> tuple[set[str], set[str]]:
    """Waits a moment for results, and journals them at once: until then only a worker has them.

    Gives the tasks that finished, and those that were killed, alone or with their workers.
    """
    with suppress(TimeoutError):
        wait([task.future for task in running.values()], 1, return_when="FIRST_COMPLETED")
    ended = {task for task in running if running[task].future.done()}
    results: dict[str, Finished] = {}
    for task in ended:
        with suppress(KilledWorker):
            results[task] = running.pop(task).future.result()
    # The whole lines of a task that ended early are results too.
    if lines := b"".join(done.stdout[: done.stdout.rfind(b"\n") + 1] for done in results.values()):
        job.record(lines)
    finished = {task for task, done in results.items() if 0 <= done.returncode < SIGNALLED}
    for task in finished:
        results[task].check_returncode()
    return finished, ended - finished


def parse_arguments() -> argparse.Namespace:
    """Reads the command line."""
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="example: %(prog)s --local 2 --journal run.journal -- "
        "pspace solve paintbucket - < board.txt",
    )
    cluster = parser.add_mutually_exclusive_group(required=True)
    cluster.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    cluster.add_argument("--local", metavar="N", type=int, help="start N workers on loopback")
    parser.add_argument("--journal", metavar="FILE", required=True, help="where results are kept")
    parser.add_argument(
        "command",
        nargs="+",
        help="a pspace command, after `--`; if it reads `-`, standard input is sent to the workers",
    )
    arguments = parser.parse_args()
    if arguments.local is not None and arguments.local < 1:
        parser.error("--local needs at least one worker")
    return arguments


def main() -> int:
    """Fills the journal on the cluster, then lets pspace print the answer."""
    arguments = parse_arguments()
    # An exception ends the running tasks on its way out, which the default action would not.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(SIGNALLED + number))
    stdin = sys.stdin.buffer.read() if "-" in arguments.command else b""
    job = Job(arguments.command, stdin, arguments.journal)
    try:
        if job.needed():
            with ExitStack() as stack:
                cluster = arguments.scheduler or stack.enter_context(
                    LocalCluster(
                        n_workers=arguments.local,
                        threads_per_worker=1,
                        host=LOOPBACK,
                        dashboard_address=f"{LOOPBACK}:0",
                        worker_dashboard_address=f"{LOOPBACK}:0",
                    )
                )
                fill_journal(stack.enter_context(Client(cluster)), job)
        return job.answer()
    except subprocess.CalledProcessError as error:
        sys.stderr.buffer.write(error.stderr or f"error: {error}\n".encode())
        return max(error.returncode, BAD_INPUT)
    except (OSError, TasksKilledError) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, OSError) else OVER_BUDGET
    except KeyboardInterrupt:
        return SIGNALLED + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
