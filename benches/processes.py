"""Times shared searches through a real server, beside one process alone.

Usage: python3 benches/processes.py PATH_TO_PSPACE. It needs `redis-server`, and two idle cores.
"""

import asyncio
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import geometric_mean

LOOPBACK = "127.0.0.1"
DELAY_SECONDS = 0.005
POSITIONS = [
    ("paintbucket", "checkerboard 8x9"),
    ("atropos", "atropos 8"),
    ("avoider-enforcer", "hypergraph 24 52 --smallest 4 --largest 5"),
]


@asynccontextmanager
async def server() -> AsyncIterator[int]:
    """The port of a new, empty server."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port: int = probe.getsockname()[1]
    command = ["redis-server", "--bind", LOOPBACK, "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory() as empty,
        subprocess.Popen(command, cwd=empty, stdout=subprocess.DEVNULL) as process,
    ):
        try:
            await asyncio.sleep(0.5)
            yield port
        finally:
            process.kill()


@asynccontextmanager
async def delayed(port: int) -> AsyncIterator[int]:
    """A port that leads to `port`, with a delay each way."""

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await source.read(1 << 22):
                await asyncio.sleep(DELAY_SECONDS)
                sink.write(data)
        sink.close()

    async def join(asks: asyncio.StreamReader, answers: asyncio.StreamWriter) -> None:
        replies, requests = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(carry(asks, requests), carry(replies, answers))

    async with await asyncio.start_server(join, LOOPBACK, 0) as relay:
        yield relay.sockets[0].getsockname()[1]
        await asyncio.sleep(0.1)


async def run(command: list[str], count: int, port: int | None) -> tuple[float, int, set[str]]:
    """The time until all of `count` processes have ended, their nodes, and their winners."""
    share = [] if port is None else [f"--share=redis://{LOOPBACK}:{port}"]
    started, pipe = time.monotonic(), subprocess.PIPE
    start = asyncio.create_subprocess_exec
    processes = [await start(*command, *share, stdout=pipe, stderr=pipe) for _ in range(count)]
    answers = [json.loads((await process.communicate())[0]) for process in processes]
    nodes = sum(answer["nodes"] for answer in answers)
    return time.monotonic() - started, nodes, {answer["winner"] for answer in answers}


async def measure(command: list[str]) -> list[float]:
    """The speed-up of two, and with a delay; the relative nodes of eight, and with a restart."""
    seconds, nodes, winner = await run(command, 1, None)
    async with server() as port:
        two = await run(command, 2, port)
    async with server() as port, delayed(port) as far:
        slow = await run(command, 2, far)
    async with server() as port:
        eight = await run(command, 8, port)
    async with server() as port:
        half = await run([*command, f"--max-nodes={nodes // 2}"], 1, port)
        rest = await run(command, 1, port)
    if any(found[2] != winner for found in [two, slow, eight, rest]):
        sys.exit("the winners differ")
    return [seconds / two[0], seconds / slow[0], eight[1] / nodes, (half[1] + rest[1]) / nodes]


def main(pspace: str) -> None:
    """Prints a row for each position, and their geometric means."""
    rows = []
    print(f"{'':18}", *(f"{title:>8}" for title in ["two", "delayed", "eight", "restart"]))
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder) / "position")
        for game, family in POSITIONS:
            subprocess.run([pspace, "generate", *family.split(), "-o", file], check=True)
            command = [pspace, "solve", game, file, "--threads=1", "--json"]
            rows.append(asyncio.run(measure(command)))
            print(f"{game:18}", *(f"{ratio:8.2f}" for ratio in rows[-1]), flush=True)
    print(f"{'mean':18}", *(f"{geometric_mean(column):8.2f}" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main(sys.argv[1])
