"""Runs `pspace solve` or `pspace census` on a Dask cluster.

A Dask cluster runs whatever it is sent, so use one on trusted networks only.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from importlib.util import find_spec
from typing import NoReturn

if find_spec("distributed") is None or os.name != "posix":
    sys.exit("error: this needs a POSIX system, and pspace installed with its extra `dask`")

from distributed import Client, LocalCluster

from pspace.dask._census import Job, fill_journal
from pspace.dask._solve import Server, first_answer, own_server
from pspace.dask._tasks import LOOPBACK, SIGNALLED, TasksKilledError

BAD_INPUT = 2
OVER_BUDGET = 3


class Parser(argparse.ArgumentParser):
    """Its messages quote arguments, which may hold a password."""

    def error(self, message: str) -> NoReturn:
        """Ends the program, without showing what follows the scheme of a URL."""
        super().error(re.sub(r"://.*@", "://…@", message, flags=re.DOTALL))


def parse_arguments() -> argparse.Namespace:
    """Reads the command line. `share` is a `Server`, whether it came before `--` or after."""
    parser = Parser(
        prog="pspace-dask",
        description=__doc__,
        epilog="example: %(prog)s --local 2 -- pspace solve paintbucket - < board.txt",
    )
    cluster = parser.add_mutually_exclusive_group(required=True)
    cluster.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    cluster.add_argument("--local", metavar="N", type=int, help="start N workers on loopback")
    parser.add_argument("--share", metavar="URL", help="for a solve: its Valkey or Redis server")
    parser.add_argument("--journal", metavar="FILE", help="for a census: where its rows are kept")
    parser.add_argument(
        "command",
        nargs="+",
        help="a pspace command, after `--`; if it reads `-`, standard input is sent to the workers",
    )
    arguments = parser.parse_args()
    inner = Parser(prog=parser.prog, add_help=False, allow_abbrev=False)
    inner.add_argument("--share")
    arguments, arguments.command = inner.parse_known_args(arguments.command, arguments)

    options = {word.split("=")[0] for word in arguments.command}
    if arguments.local is not None and arguments.local < 1:
        parser.error("--local needs at least one worker")
    elif any(re.search(r"://.*@", word) for word in arguments.command):
        parser.error("a URL with a password belongs after --share")
    elif arguments.command[1:2] == ["census"]:
        if not arguments.journal or arguments.share:
            parser.error("a census needs --journal, and takes no --share")
    elif arguments.command[1:2] != ["solve"]:
        parser.error("expected `pspace solve …` or `pspace census …` after `--`")
    elif arguments.journal or "--journal" in options:
        parser.error("a solve takes no --journal: to keep its results, name a server with --share")
    elif "--certificate" in options:
        parser.error("every worker would write the certificate; run that with `pspace` alone")
    elif arguments.scheduler and not arguments.share:
        parser.error("with --scheduler, a solve needs --share and a server that all workers reach")
    try:
        arguments.share = arguments.share and Server.at(arguments.share)
    except ValueError as error:
        parser.error(str(error))
    return arguments


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    """A client of the scheduler, or else of new workers that listen only on loopback."""
    with ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=LOOPBACK,
                dashboard_address=f"{LOOPBACK}:0",
                worker_dashboard_address=f"{LOOPBACK}:0",
            )
        )
        yield stack.enter_context(Client(cluster))


def run(arguments: argparse.Namespace) -> int:
    """Prints the answer or the table, and gives the exit status."""
    stdin = sys.stdin.buffer.read() if "-" in arguments.command else b""
    if arguments.journal:
        job = Job(arguments.command, stdin, arguments.journal)
        if job.needed():
            with connect(arguments.scheduler, arguments.local) as client:
                fill_journal(client, job)
        return job.answer()
    with (
        nullcontext(arguments.share) if arguments.share else own_server() as server,
        connect(arguments.scheduler, arguments.local) as client,
    ):
        done = first_answer(client, arguments.command, stdin, server)
        sys.stderr.buffer.write(done.stderr)
        sys.stdout.buffer.write(done.stdout)
        sys.stdout.flush()
    return done.returncode


def main() -> int:
    """The program `pspace-dask`."""
    arguments = parse_arguments()
    # An exception ends the running tasks on its way out, which the default action would not.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(SIGNALLED + number))
    try:
        return run(arguments)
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
