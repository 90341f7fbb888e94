"""A census on a cluster: list the shards that its journal needs, run each, and record it."""

import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from distributed import Client

from pspace.dask._tasks import (
    MAX_KILLS,
    Password,
    Task,
    TasksKilledError,
    send,
    wait_a_moment,
    was_killed,
)


@dataclass(frozen=True)
class Job:
    """A `pspace census` command, with its standard input and its journal."""

    command: Sequence[str]
    stdin: bytes
    journal: str

    def needed(self) -> list[str]:
        """The shards that the journal lacks."""
        command = [*self.command, f"--journal={self.journal}", "--tasks"]
        listed = subprocess.run(command, input=self.stdin, capture_output=True, check=True)
        return listed.stdout.decode().splitlines()

    def record(self, results: bytes) -> None:
        """Adds result lines to the journal."""
        command = [self.command[0], "record", "--", self.journal]
        subprocess.run(command, input=results, capture_output=True, check=True)

    def answer(self) -> int:
        """Writes the table from the finished journal, and gives the exit status."""
        command = [*self.command, f"--journal={self.journal}"]
        return subprocess.run(command, input=self.stdin, check=False).returncode


def fill_journal(client: Client, job: Job) -> None:
    """Keeps every worker busy with shards, until none is needed."""
    running: dict[str, Task] = {}
    kills: Counter[str] = Counter()
    stdin = send(client, job.stdin)
    try:
        needed = job.needed()
        while needed:
            hopeful = [shard for shard in needed if kills[shard] < MAX_KILLS]
            if not hopeful:
                raise TasksKilledError(
                    f"the task `{needed[0]}` was killed {MAX_KILLS} times, perhaps for lack of "
                    f"memory; run again with a smaller --memory (tasks left: {len(needed)})"
                )
            idle = max(1, sum(client.nthreads().values())) - len(running)
            for shard in [shard for shard in hopeful if shard not in running][: max(0, idle)]:
                running[shard] = Task(client, [*job.command, f"--task={shard}"], stdin, Password())
            wait_a_moment(client, running.values())
            finished, killed = record_finished(job, running)
            kills.update(killed)
            if finished or killed:
                needed = job.needed()
                if not finished.isdisjoint(needed):
                    raise OSError("a task left its work undone; do the workers see the same input?")
    finally:
        for unfinished in running.values():
            unfinished.stop()


def record_finished(job: Job, running: dict[str, Task]) -> tuple[set[str], set[str]]:
    """Journals results at once, since until then only a worker has them.

    Gives the shards that finished, and those that were killed, alone or with their workers.
    """
    ended = {shard for shard in running if running[shard].future.done()}
    results = {shard: running.pop(shard).result() for shard in ended}
    # The whole lines of a task that ended early are results too.
    if lines := b"".join(done.stdout[: done.stdout.rfind(b"\n") + 1] for done in results.values()):
        job.record(lines)
    finished = {shard for shard, done in results.items() if not was_killed(done)}
    for shard in finished:
        results[shard].check_returncode()
    return finished, ended - finished
