"""Times the installed Python package: many small positions, and a large one beside the program.

Usage: python3 benches/python_speed.py PATH_TO_PSPACE
"""

import random
import resource
import subprocess
import sys
import time

import pspace

rng = random.Random(1)
grids = ["\n".join("".join(rng.choices("BW", k=4)) for _ in range(4)) for _ in range(100_000)]
started = time.process_time()
wins = sum(pspace.read("paintbucket", grid).solve().winner == "black" for grid in grids)
print(f"{len(grids)} random 4x4 grids: {time.process_time() - started:.2f} s, Black wins {wins}")

board = pspace.generate("checkerboard", 8)
started = time.process_time()
board.solve(threads=1)
ours = time.process_time() - started
command = [sys.argv[1], "solve", "paintbucket", "-", "--threads=1"]
subprocess.run(command, input=board.text(), text=True, check=True, stdout=subprocess.DEVNULL)
theirs = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
print(f"8x8 checkerboard: {ours:.2f} s, against {theirs:.2f} s on the command line")
