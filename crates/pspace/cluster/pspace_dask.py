"""Runs `pspace solve` or `pspace census` on a Dask cluster.

pspace lists the tasks that its journal needs, runs one, and records results.
This script only carries them between machines. A Dask cluster runs whatever
it is sent, so use one on trusted networks only.
"""

import argparse
import subprocess
import sys
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import wait as wait_for_threads
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from distributed import Client, Event, Future, KilledWorker, LocalCluster, wait

LOOPBACK = "127.0.0.1"
POLL_SECONDS = 0.25
BAD_INPUT = 2
INTERRUPTED = 130

Finished = subprocess.CompletedProcess[bytes]


def run_task(command: list[str], stdin: bytes, stop_name: str) -> Finished:
    """On a worker: runs a command, and ends it early if the named event is set."""
    stop, pipe = Event(stop_name), subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        output = pool.submit(child.communicate, stdin)
        try:
            # Cancelling a future does not stop a task that has started.
            while wait_for_threads([output], POLL_SECONDS).not_done and not stop.is_set():
                pass
        finally:
            child.kill()
        stdout, stderr = output.result()
    return subprocess.CompletedProcess(command, child.returncode, stdout, stderr)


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
    # Unlike scattered data, the result of a task is made again if its worker dies.
    stdin = client.submit(bytes, job.stdin)
    try:
        needed = job.needed()
        while needed:
            for task in running.keys() - set(needed):
                running.pop(task).stop.set()
            idle = max(1, sum(client.nthreads().values())) - len(running)
            for task in [task for task in needed if task not in running][: max(0, idle)]:
                name = f"pspace-{uuid.uuid4()}"
                future = client.submit(run_task, job.task_command(task), stdin, name, key=name)
                running[task] = Running(future, Event(name, client))
            if finished := record_finished(job, running):
                needed = job.needed()
                if not finished.isdisjoint(needed):
                    raise OSError("a task left its work undone; do the workers see the same input?")
    finally:
        for unfinished in running.values():
            unfinished.stop.set()


def record_finished(job: Job, running: dict[str, Running]) -> set[str]:
    """Waits a moment for results, and journals them at once: until then only a worker has them."""
    with suppress(TimeoutError):
        wait([task.future for task in running.values()], 1, return_when="FIRST_COMPLETED")
    results: dict[str, Finished] = {}
    for task in [task for task in running if running[task].future.done()]:
        # A task whose workers kept dying is still needed, so it is handed out again.
        with suppress(KilledWorker):
            results[task] = running.pop(task).future.result()
    if results:
        job.record(b"".join(done.stdout for done in results.values() if done.returncode == 0))
    for done in results.values():
        done.check_returncode()
    return set(results)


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
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
