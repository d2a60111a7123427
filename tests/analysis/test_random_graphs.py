"""The analyses of dataflow graphs against every run of small random ones."""

import random
from itertools import combinations, product

import pytest

from lambdagent_lint.analysis.dataflow import unmet_reads
from lambdagent_lint.analysis.graphs import reachable, successors
from lambdagent_lint.analysis.paths import Paths
from lambdagent_lint.model import START
from tests.analysis.shapes import graph, store


def random_wires(rng):
    names = ["S", *"abcdefgh"[: rng.randint(3, 8)]]
    wires = []
    for place, name in enumerate(names[:-1]):
        later = names[place + 1 :]
        wires += [f"{name}>{rng.choice(later)}" for _ in range(rng.randint(0, 2))]
        if rng.random() < 0.5:
            wires.append(f"{name}?{'|'.join(rng.choice([*later, 'E']) for _ in range(rng.randint(2, 3)))}")
    live = reachable(successors(graph(" ".join(wires))), [START])
    return " ".join(["S>a", *(wire for wire in wires if wire[0] == "S" or wire[0] in live)])


def runs(wired):
    for outcomes in product(*(branch.outcomes for branch in wired.branches)):
        links = {START: [], **{node.id: [] for node in wired.nodes}}
        for edge in wired.edges:
            links[edge.sources[0]].append(edge.target)
        for branch, outcome in zip(wired.branches, outcomes, strict=True):
            links[branch.source] += [target.node for target in outcome.targets]
        yield reachable(links, [START])


@pytest.mark.parametrize("first_seed", range(0, 300, 100))
def test_pairs_of_nodes(first_seed):
    for seed in range(first_seed, first_seed + 100):
        wires = random_wires(random.Random(seed))
        wired = graph(wires, schedule="dataflow")
        paths, every, links = Paths(wired), list(runs(wired)), successors(wired)
        for a, b in combinations(sorted(paths.names), 2):
            assert paths.in_one_run(a, b) == any(a in run and b in run for run in every), (wires, a, b)
            reading = graph(wires, {b: "k"}, {a: "k"}, schedule="dataflow", store=store())
            skipped = any(b in run and a not in run for run in every)
            expected = ["early"] if b not in reachable(links, [a]) else ["skipped"] * skipped
            found = [unmet.why for unmet in unmet_reads(reading)]
            assert found in (expected, []), (wires, a, b)
            assert found or expected != ["early"], (wires, a, b)
