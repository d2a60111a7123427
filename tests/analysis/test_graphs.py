import pytest

from lambdagent_lint.analysis.graphs import components, may_cycle, shortest_run
from lambdagent_lint.analysis.wiring import endless_cycles, islands, stuck_joins
from lambdagent_lint.model import Exit
from tests.analysis.shapes import graph, node


def ids(nodes):
    return " ".join(one.id for one in nodes)


def test_components_come_before_what_they_lead_to():
    links = {"d": [], "b": ["c"], "c": ["b", "d"], "a": ["b"]}
    assert [sorted(part) for part in components(links)] == [["a"], ["b", "c"], ["d"]]


@pytest.mark.parametrize(
    ("wires", "plain_cycles", "expected"),
    [
        ("S>a a>b", "run", False),
        ("S>a a>a", "run", True),
        ("S>a b>c c>b", "run", False),
        ("S>a a>b b>a", "once", False),
        ("S>a a>b b?a|E", "once", True),
        ("S>a a>b b?a|E", "refused", False),
    ],
)
def test_may_cycle(wires, plain_cycles, expected):
    assert may_cycle(graph(wires, plain_cycles=plain_cycles)) is expected


def test_an_unread_branch_may_lead_anywhere():
    wired = graph("S>a a?a b")
    wired.branches[0].outcomes.complete = False
    assert may_cycle(wired)
    assert (list(islands(wired)), list(endless_cycles(wired)), shortest_run(wired)) == ([], [], 1)


@pytest.mark.parametrize(
    ("wires", "steps"),
    [
        ("S>a a>b b>c c>E", 3),
        ("S>a a>E a>b b>c", 3),
        ("S>a a?b|E b>a", 1),
        ("S>a a?b|c b>d d>e c>e", 3),
        ("S>a S>b b>c a+c>d d>e", 4),
        ("S>a a?b*0", 1),
        ("S>a a>b b>a", None),
    ],
)
def test_shortest_run(wires, steps):
    assert shortest_run(graph(wires)) == steps


@pytest.mark.parametrize(
    ("wires", "cycles"),
    [
        ("S>a a>b b>a b?a|E", ["a b"]),
        ("S>a a>b b?a|E", []),
        ("S>a a?b|c b>a c>a", ["a b"]),
        ("S>a a?a|b b>b", ["b"]),
        ("S>a a?a,b|a", ["a"]),
        ("S>a a?a*0", []),
        ("S>a a>b a>c b+c>a", ["a b"]),
        ("S>a S>b a+b>c c>a", []),
        ("S>a b>c c>b", []),
        ("S>a S>b a>a b>b", ["a", "b"]),
    ],
)
def test_endless_cycles(wires, cycles):
    assert sorted(ids(cycle.nodes) for cycle in endless_cycles(graph(wires))) == cycles


def test_a_plain_cycle_that_runs_once_ends_and_a_routed_one_does_not():
    assert not list(endless_cycles(graph("S>a a>b b>a", plain_cycles="once")))
    assert list(endless_cycles(graph("S>a a>b b?a", plain_cycles="once")))


@pytest.mark.parametrize("refused", [False, True])
def test_a_cycle_that_waits_for_a_person_is_deliberate(refused):
    wired = graph("S>a a>b b>a", plain_cycle_raises=refused)
    node(wired, "b").exits.append(Exit("human"))
    assert bool(list(endless_cycles(wired))) is refused


def test_an_island_is_one_cause():
    found = islands(graph("S>a a>z x>y y>z p>q q>p", schedule="dataflow"))
    assert sorted((ids(i.nodes), ids(i.stranded), ids(i.blocked)) for i in found) == [
        ("p q", "", ""),
        ("x", "y", "z"),
    ]


def test_no_island_while_a_name_is_undefined_or_there_is_no_entry():
    wired = graph("S>a a>typo b")
    wired.nodes.remove(node(wired, "typo"))
    assert not list(islands(wired))
    assert not list(islands(graph("a>b")))


@pytest.mark.parametrize(
    ("wires", "stuck"),
    [
        ("S>r r?a|b a+b>j", ["j"]),
        ("S>r r?a|x|b x>a a+b>j", ["j"]),
        ("S>r r?a|b a+b>j j+a>k", ["j"]),
        ("S?p|q p>r q>r r?a|b a+b>j", ["j"]),
        ("S>a a+b>j j>b", ["j"]),
        ("S>r r?a|b|a,b a+b>j", []),
        ("S>r r?a|b r>b a+b>j", []),
        ("S>r r?a|b a>r a+b>j", []),
        ("S>r S>x x>r r?a|b a+b>j", []),
        ("S?r*2 r?a|b a+b>j", []),
        ("S>a a+b>j", []),
    ],
)
def test_stuck_joins(wires, stuck):
    assert [join.target.id for join in stuck_joins(graph(wires))] == stuck
