"""How the graph analyses scale from 500 to 5,000 nodes. Run: python -m benchmarks.analyses [SHAPE ...]"""

import cProfile
import gc
import pstats
import sys
import time

from lambdagent_lint.analysis.dataflow import lost_outputs, unmet_reads
from lambdagent_lint.analysis.graphs import may_cycle, shortest_run
from lambdagent_lint.analysis.parallel import check_store_independence
from lambdagent_lint.analysis.typecheck import type_check
from lambdagent_lint.analysis.wiring import endless_cycles, islands, stuck_joins
from lambdagent_lint.model import Items
from tests.analysis.shapes import graph, store

SHAPES = {
    "chain": lambda n: ["S>n0", *(f"n{i}>n{i + 1}" for i in range(n))],
    "fan-out": lambda n: [*(f"S>n{i}" for i in range(n)), "+".join(f"n{i}" for i in range(n)) + ">end"],
    "router": lambda n: ["S?" + "|".join(f"n{i}" for i in range(n)), *(f"n{i}>end" for i in range(n))],
    "diamonds": lambda n: ["S>n0", *(f"n{i}>a{i} n{i}>b{i} a{i}+b{i}>n{i + 1}" for i in range(n // 3))],
    "choices": lambda n: ["S>n0", *(f"n{i}?a{i}|b{i} a{i}>n{i + 1} b{i}>n{i + 1}" for i in range(n // 3))],
    "routers": lambda n: [f"S>n{i} n{i}?a{i}|b{i}" for i in range(n // 3)],
    "ring": lambda n: ["S>n0", *(f"n{i}>n{(i + 1) % n}" for i in range(n))],
    "retries": lambda n: ["S>n0", *(f"n{i}?n{i + 1}|n{i // 2}" for i in range(n))],
}
ANALYSES = {
    "run": lambda g: (may_cycle(g), shortest_run(g)),
    "wiring": lambda g: [*islands(g), *stuck_joins(g), *endless_cycles(g)],
    "reads": lambda g: [*unmet_reads(g), *lost_outputs(g)],
    "parallel": check_store_independence,
    "types": type_check,
}


def build(shape, size, schedule):
    """Every node writes a key of its own and a common one, and reads that of the node before it."""
    wires = " ".join(SHAPES[shape](size))
    names = [node.id for node in graph(wires).nodes]
    reads = dict(zip(names[1:], names, strict=False))
    state = store(" ".join(["common", *names]), clash_raises=True, results=Items())
    return graph(wires, reads, {name: f"{name} common" for name in names}, schedule=schedule, store=state)


def seconds(analysis, wired):
    times = []
    for _ in range(3):
        start = time.process_time()
        analysis(wired)
        times.append(time.process_time() - start)
    return min(times)


def calls(analysis, wired):
    """A measure of work that a busy machine does not disturb."""
    with cProfile.Profile() as profile:
        analysis(wired)
    return pstats.Stats(profile).total_calls


if __name__ == "__main__":
    gc.disable()
    print("Milliseconds at 5,000 nodes, then time and function calls as multiples of those at 500.")
    print(" " * 19, *(f"{name:>16}" for name in ANALYSES))
    for shape in sys.argv[1:] or SHAPES:
        for schedule in ("superstep", "event"):
            small, large = build(shape, 500, schedule), build(shape, 5000, schedule)
            cells = []
            for run in ANALYSES.values():
                taken, work = seconds(run, large), calls(run, large) / calls(run, small)
                cells.append(f"{taken * 1000:6.0f} {taken / seconds(run, small):4.1f} {work:4.1f}")
            print(f"{shape:9} {schedule:9}", *cells)
            gc.collect()
