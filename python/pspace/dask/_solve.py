"""A solve on a cluster: the same command in every slot, joined by a Valkey or Redis server."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from distributed import Client

from pspace.dask._tasks import (
    LOOPBACK,
    MAX_KILLS,
    PASSWORD_VARIABLE,
    Finished,
    Password,
    Task,
    TasksKilledError,
    mortal_process_group,
    send,
    wait_a_moment,
    was_killed,
)

# The password runs to the last `@`, so that no unescaped character can leave part of it in the URL.
_URL = re.compile(r"(\w+://)(?:([^:@/]*):(.*)@)?([\w.-]+|\[[\w:.]+\])(:\d+)?(/\d*)?", re.DOTALL)


@dataclass(frozen=True)
class Server:
    """A URL that is safe to show, and its password."""

    url: str
    password: Password

    @classmethod
    def at(cls, url: str) -> Self:
        """Takes the password out of a URL. If it has none, the environment may."""
        if not (parts := _URL.fullmatch(url)):
            raise ValueError("--share expects a server such as redis://127.0.0.1:6379")
        scheme, user, password, *place = parts.groups("")
        bare = scheme + (user and f"{user}@") + "".join(place)
        return cls(bare, Password(unquote(password) or os.environ.get(PASSWORD_VARIABLE)))


@contextmanager
def own_server() -> Iterator[Server]:
    """A server on loopback that stores nothing, and dies with the block or with this process."""
    program = shutil.which("valkey-server") or shutil.which("redis-server")
    if program is None:
        raise OSError("a solve needs valkey-server or redis-server on the PATH, or else --share")
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    password, pipe = secrets.token_hex(32), subprocess.PIPE
    settings = f'bind {LOOPBACK}\nport {port}\nrequirepass {password}\nsave ""\n'
    with ExitStack() as afterwards, mortal_process_group() as group:
        # A server loads any snapshot that lies in its folder. Once it has started it needs none.
        with tempfile.TemporaryDirectory() as empty:
            server = subprocess.Popen(
                [program, "-"],
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.STDOUT,
                cwd=empty,
                process_group=group,
                text=True,
            )
            afterwards.enter_context(server)
            _configure(server, settings, password)
        yield Server(f"redis://{LOOPBACK}:{port}", Password(password))


def _configure(server: "subprocess.Popen[str]", settings: str, password: str) -> None:
    """Sends the settings by a pipe, which other users cannot see, and waits until it listens."""
    assert server.stdin
    assert server.stdout
    with server.stdin:
        server.stdin.write(settings)
    last = "it wrote nothing"
    with server.stdout:
        for last in server.stdout:
            if "ready to accept connections" in last.lower():
                return
    raise OSError(f"the server did not start: {last.strip().replace(password, '…')}")


def first_answer(client: Client, command: Sequence[str], stdin: bytes, server: Server) -> Finished:
    """Keeps a search in each thread of each worker, until one ends by itself."""
    command, sent = [*command, f"--share={server.url}"], send(client, stdin)
    running: dict[tuple[str, int], Task] = {}
    kills: Counter[tuple[str, int]] = Counter()
    try:
        while True:
            slots = {
                (worker, n) for worker, count in client.nthreads().items() for n in range(count)
            }
            hopeful = {slot for slot in slots if kills[slot] < MAX_KILLS}
            if slots and not hopeful:
                raise TasksKilledError(
                    f"every search was killed {MAX_KILLS} times, perhaps for lack of memory; "
                    "run again with a smaller --memory"
                )
            for slot in running.keys() - slots:
                running.pop(slot).stop()
            for slot in hopeful - running.keys():
                running[slot] = Task(client, command, sent, server.password, worker=slot[0])
            wait_a_moment(client, running.values())
            for slot in [slot for slot in running if running[slot].future.done()]:
                if not was_killed(done := running.pop(slot).result()):
                    return done
                kills[slot] += 1
    finally:
        for unfinished in running.values():
            unfinished.stop()
