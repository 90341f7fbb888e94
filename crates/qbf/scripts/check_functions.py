#!/usr/bin/env python3
"""Checks Skolem or Herbrand functions with CaDiCaL, and with none of pspace's code.

Usage: check_functions.py FORMULA.qdimacs FUNCTIONS.aag

It prints the verdict that the functions prove, or says why they prove none and exits with 1.
Gates must follow their inputs, as they do in the files that pspace writes.
"""

import subprocess
import sys
from pathlib import Path

Clause = list[int]
UNSATISFIABLE = 20


def require(holds: bool, otherwise: str) -> None:
    """Rejects the functions unless a condition holds."""
    if not holds:
        sys.exit(f"rejected: {otherwise}")


def read_formula(path: Path) -> tuple[dict[int, tuple[int, str]], list[Clause]]:
    """Each variable's place in the prefix and its quantifier, and the clauses."""
    prefix: dict[int, tuple[int, str]] = {}
    clauses: list[Clause] = [[]]
    for words in map(str.split, path.read_text().splitlines()):
        if words and words[0] in ("a", "e"):
            prefix |= {int(word): (len(prefix), words[0]) for word in words[1:-1]}
        elif words and words[0][0] not in "cp":
            for number in map(int, words):
                if number:
                    clauses[-1].append(number)
                else:
                    clauses.append([])
    require(not clauses.pop(), "the last clause has no 0")
    free = {abs(lit): (-1, "e") for clause in clauses for lit in clause}
    return free | prefix, clauses


def main(formula: Path, functions: Path) -> None:
    """Prints the verdict that the functions prove."""
    prefix, matrix = read_formula(formula)
    header, *rows = map(str.split, functions.read_text().splitlines())
    largest, inputs, latches, outputs, gates = map(int, header[1:])
    require(header[0] == "aag" and latches == 0, "this is no ASCII AIGER without latches")
    numbers = [list(map(int, row)) for row in rows[: inputs + outputs + gates]]
    symbols = {row[0]: row[1] for row in rows[len(numbers) :] if len(row) == 2}
    named = {symbols[f"o{at}"]: numbers[inputs + at][0] for at in range(outputs)}
    result = named.pop("result")
    require(result in (0, 1), "the result is no constant")
    winner = "e" if result else "a"

    # Node n of the circuit is variable base + n of the SAT problem.
    base = max(prefix, default=0) + 1

    def wire(literal: int) -> int:
        return (base + literal // 2) * (-1 if literal % 2 else 1)

    clauses = [[wire(1)]]
    last_read = {0: -2}

    def define(literal: int, reads: int) -> None:
        is_new = literal % 2 == 0 and literal // 2 not in last_read
        require(is_new and 0 < literal // 2 <= largest, f"{literal} cannot be defined")
        last_read[literal // 2] = reads

    for at, [literal] in enumerate(numbers[:inputs]):
        var = int(symbols[f"i{at}"])
        require(prefix[var][1] != winner, f"input {var} is the winner's")
        define(literal, prefix[var][0])
        clauses += [[var, -wire(literal)], [-var, wire(literal)]]
    for gate, a, b in numbers[inputs + outputs :]:
        define(gate, max(last_read[a // 2], last_read[b // 2]))
        clauses += [[-wire(gate), wire(a)], [-wire(gate), wire(b)]]
        clauses += [[wire(gate), -wire(a), -wire(b)]]
    for var in (var for var in prefix if prefix[var][1] == winner):
        literal = named.get(str(var), 0)
        require(last_read[literal // 2] < prefix[var][0], f"the function of {var} looks ahead")
        clauses += [[var, -wire(literal)], [-var, wire(literal)]]

    # Ask for a play that the winner loses: one that falsifies a clause, or satisfies all.
    falsified = range(base + largest + 1, base + largest + 1 + len(matrix))
    if winner == "e":
        clauses += [[-f, -lit] for f, lits in zip(falsified, matrix, strict=True) for lit in lits]
        clauses.append(list(falsified))
    else:
        clauses += matrix
    lines = [f"p cnf {falsified.stop} {len(clauses)}"]
    lines += (" ".join(map(str, [*clause, 0])) for clause in clauses)
    run = subprocess.run(["cadical", "-q"], input="\n".join(lines), text=True, capture_output=True)
    require(run.returncode == UNSATISFIABLE, f"cadical ended with {run.returncode}, not 20")
    print("true" if result else "false")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
