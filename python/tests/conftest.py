import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command_line() -> Callable[..., str]:
    """Runs the program that PSPACE names, from the root of the repository."""

    def run(*arguments: object) -> str:
        command = [os.environ["PSPACE"], *map(str, arguments)]
        return subprocess.check_output(command, cwd=ROOT, text=True)

    return run
