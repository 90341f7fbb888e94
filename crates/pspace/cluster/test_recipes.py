"""The shell recipes of the manual, run from its own text with stand-ins for the schedulers."""

import os
import re
import subprocess
from pathlib import Path

import pytest

PSPACE = os.environ["PSPACE"]
MANUAL = Path(__file__).parents[3] / "docs/guides/clusters.md"

# Runs each element of the array in turn. The one that FAILING names ends after part of a line.
SBATCH = """#!/bin/sh
[ "$1" = --wait ] && [ "$3" = --wrap ] || exit 64
last=${2#--array=1-}
[ "$last" -ge 1 ] || { echo 'sbatch: Invalid job array specification' >&2; exit 1; }
echo "$last" >> submitted
status=0
for id in $(seq "$last"); do
    job=$4
    [ "$id" != "${FAILING-}" ] || job="pspace() { printf '{\\"inp'; return 1; }; $4"
    SLURM_ARRAY_TASK_ID=$id sh -c "$job" || status=$?
done
exit $status
"""

# The recipe's last argument is `{}`.
PARALLEL = """#!/bin/bash
while read -r line; do "${@:1:$#-1}" "$line" < /dev/null || exit; done
"""


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "pspace").symlink_to(PSPACE)
    for name, text in [("sbatch", SBATCH), ("parallel", PARALLEL)]:
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)
    return tmp_path


def shell(folder: Path, script: str, failing: str = "") -> subprocess.CompletedProcess[str]:
    path = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "FAILING": failing}
    return subprocess.run(
        ["sh", "-c", script], cwd=folder, env=env, stdout=subprocess.PIPE, text=True, check=False
    )


def recipe(heading: str) -> str:
    found = re.search(f"### {heading}\n.*?```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert found
    return found[1]


def assert_table_is_right(folder: Path) -> None:
    alone = shell(folder, "pspace census paintbucket graphs.g6").stdout
    assert alone.count("\n") > 1
    assert (folder / "graphs.csv").read_text() == alone


def test_slurm_submits_only_what_is_left(folder: Path) -> None:
    (folder / "graphs.g6").write_text("A_\nCF\nCU\nBw\nC]\n")
    assert shell(folder, recipe("A Slurm array"), failing="2").returncode != 0
    assert not (folder / "graphs.csv").exists()
    for _ in range(2):
        assert shell(folder, recipe("A Slurm array")).returncode == 0
        assert_table_is_right(folder)
    assert (folder / "submitted").read_text().split() == ["5", "1"]


def test_slurm_records_nothing_of_an_earlier_census(folder: Path) -> None:
    for graphs in ["A_\nCF\nCU\nC]\n", "CU\nA_\n"]:
        (folder / "graphs.g6").write_text(graphs)
        (folder / "run.journal").unlink(missing_ok=True)
        (folder / "part-9").write_text("stale\n")
        assert shell(folder, recipe("A Slurm array")).returncode == 0
        assert_table_is_right(folder)


def test_gnu_parallel(folder: Path) -> None:
    shell(folder, "pspace generate checkerboard 4x5 -o board.txt")
    alone = shell(folder, "pspace solve paintbucket board.txt").stdout
    done = shell(folder, recipe("GNU parallel"))
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, alone.splitlines()[0])
    assert (folder / "results").read_text()
