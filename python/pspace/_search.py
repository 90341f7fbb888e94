"""Running a search so that Ctrl-C stops it and its progress shows."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from pspace import _native
from pspace._errors import BudgetError, OptionError

T = TypeVar("T")

# A thread and a large table each cost more than a small solve, so a search first gets this much
# without them.
BRIEF_NODES = 4096
BRIEF_ENTRIES = 256
BRIEF_SECONDS = 0.01
POLL_SECONDS = 0.1
# By default, progress shows only after this long.
QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Progress:
    """How far a running call has come: it has `done` so many of its `unit` in `seconds`."""

    done: int
    unit: Literal["nodes", "rows"]
    seconds: float

    def __str__(self) -> str:
        rate = self.done / self.seconds if self.seconds else 0
        return f"{self.done:,} {self.unit} in {self.seconds:.0f} s, {rate:,.0f}/s"


Display: TypeAlias = bool | Callable[[Progress], object] | None


class Search(TypedDict, total=False):
    """The keyword arguments of every call that searches. `None` is the default of each.

    Attributes:
        threads: By default, every core. The winner never depends on it.
        memory: The most MiB for the transposition table or for values. By default, 256.
        timeout: Raise `BudgetError` after this many seconds.
        max_nodes: Raise `BudgetError` after this many nodes.
        progress: Whether to show progress on standard error, or a function to hear each
            `Progress`. By default it shows in a terminal or a notebook, after a second.
    """

    threads: int | None
    memory: int | None
    timeout: float | None
    max_nodes: int | None
    progress: Display


def limits(options: Search, share: str | None = None) -> _native.Search:
    """The native form of the options."""
    given: dict[str, Any] = {name: it for name, it in options.items() if name != "progress"}
    for name, it in given.items():
        if name not in Search.__annotations__:
            cure = "; give it where the position is made" * (name in ("first", "k", "misere"))
            raise TypeError(f"a search takes no argument {name!r}{cure}")
        if it is not None and it < (least := int(name == "threads")):
            raise OptionError(f"`{name}` must be at least {least}, not {it}")
    return _native.Search(**given, share=share, entries=None)


def _brief(options: Search) -> _native.Search:
    limits(options)  # Refuses a bad option, however small the position.
    timeout, nodes = options.get("timeout"), options.get("max_nodes")
    return _native.Search(
        threads=1,
        memory=options.get("memory"),
        entries=None if options.get("memory") == 0 else BRIEF_ENTRIES,
        timeout=BRIEF_SECONDS if timeout is None else min(timeout, BRIEF_SECONDS),
        max_nodes=BRIEF_NODES if nodes is None else min(nodes, BRIEF_NODES),
    )


_BRIEF = _brief({})


def run(job: Callable[[_native.Search], T], options: Search) -> T:
    """Runs a job that may be tried twice."""
    try:
        return job(_brief(options) if options else _BRIEF)
    except BudgetError:
        pass
    return watch(job, limits(options), options.get("progress"))


def watch(
    job: Callable[[_native.Search], T],
    search: _native.Search,
    display: Display,
    unit: Literal["nodes", "rows"] = "nodes",
) -> T:
    """Runs a job on another thread, since Python hears Ctrl-C only between its own statements."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(job(search))
        except BaseException as error:
            future.set_exception(error)

    with reporter(display, unit) as report:
        thread = Thread(target=work, name="pspace", daemon=True)
        try:
            thread.start()
            while wait([future], POLL_SECONDS).not_done:
                report(search.done)
        finally:
            search.cancel()
            # It has not started if the system refused a thread.
            with suppress(RuntimeError):
                thread.join()
    return future.result()


@contextmanager
def reporter(display: Display, unit: Literal["nodes", "rows"]) -> Iterator[Callable[[int], None]]:
    """A function that passes on a count of work. A line that it has shown is wiped at the end."""
    started, width = time.monotonic(), 0

    def report(done: int) -> None:
        nonlocal width
        progress = Progress(done, unit, time.monotonic() - started)
        if callable(display):
            display(progress)
        elif display or (display is None and progress.seconds > QUIET_SECONDS and _is_watched()):
            line = str(progress).ljust(width)
            width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)


def _is_watched() -> bool:
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return is_notebook or (sys.stderr is not None and sys.stderr.isatty())
