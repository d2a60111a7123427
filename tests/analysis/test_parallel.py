import pytest

from lambdagent_lint.analysis.parallel import check_store_independence
from lambdagent_lint.model import Store, unknown, written
from tests.analysis.shapes import chain, graph, loop, node, parallel, router, step, store, uses

BOTH = {"a": "k", "b": "k"}


def strict(wires, writes=BOTH, **fields):
    return graph(wires, writes=writes, store=store("k", clash_raises=True), **fields)


def raising(term):
    return [conflict.raises for conflict in check_store_independence(term)]


@pytest.mark.parametrize(
    ("wires", "superstep", "unordered"),
    [
        ("S>a S>b", True, True),
        ("S>a a>b", False, False),
        ("S?a|b", False, False),
        ("S?a,b|E", True, True),
        ("S>r r?a|b r>b", True, True),
        ("S>a S>x x>b", False, True),
        ("S>a S>b a>b", True, False),
        ("S>x S>y x>r y>r r?a|b", False, False),
        ("S?p|q p?a|b q?a|b", False, False),
        ("S>a S>x a+x>b", False, False),
        ("S?a*3", True, True),
        ("S?a*1", False, False),
    ],
)
def test_who_overlaps(wires, superstep, unordered):
    assert raising(strict(wires)) == [True] * superstep
    for schedule in ("dataflow", "event"):
        assert raising(graph(wires, writes=BOTH, schedule=schedule)) == [False] * unordered


def test_a_cycle_brings_nodes_of_different_depths_together():
    assert raising(strict("S>a a?a|E S>x x>y y>b")) == [True]


def test_a_deferred_node_waits_for_edges_and_not_for_a_fan_out():
    assert not raising(strict("S>a S>b", deferred="b"))
    assert raising(strict("S>x x?a*1 x>b", deferred="b")) == [True]


def test_a_clash_that_is_not_proven_does_not_raise():
    assert raising(strict("S>p S>q p?a|E q?b|E")) == [False]
    guessed = strict("S>r r?a|E r>b")
    guessed.branches[0].proven = False
    assert raising(guessed) == [False]
    sometimes = strict("S>a S>b")
    node(sometimes, "a").writes[0].certain = False
    assert raising(sometimes) == [False]


@pytest.mark.parametrize("reducer", [written("add"), unknown()])
def test_a_reducer_is_no_conflict(reducer):
    wired = strict("S>a S>b S>c", reads={"c": "k"})
    wired.store.channels[0].reducer = reducer
    assert not raising(wired)


def test_many_routers_at_once_still_show_a_clash():
    wires = " ".join(f"S>r{i} r{i}?x{i}|y{i}" for i in range(40))
    assert raising(strict(wires, {"x3": "k", "y31": "k"})) == [False]


def test_a_conflict_names_both_steps_and_all_keys():
    found = check_store_independence(parallel(chain(step("a", writes="x y z")), step("b", "z", "x y")))
    assert [(c.kind, c.agent_a, c.agent_b, c.shared_keys) for c in found] == [
        ("read-write", "a", "b", ("z",)),
        ("write-write", "a", "b", ("x", "y")),
    ]


def test_steps_in_one_branch_do_not_conflict():
    a, b = step("a", writes="k"), step("b", "k", "k")
    assert not raising(parallel(chain(a, b), step("c")))
    assert not raising(parallel(router(a, b), step("c")))


@pytest.mark.parametrize(("kind", "expected"), [("state", []), ("file", [False]), ("executor", [True])])
def test_only_state_stays_inside_a_store(kind, expected):
    a, b = step("a"), step("b")
    a.writes, b.writes = uses("k", kind=kind), uses("k", kind=kind)
    assert raising(parallel(chain(a, store=Store()), b)) == expected


def test_passes_of_a_loop_conflict_only_if_they_overlap():
    assert raising(loop(step("a", writes="k"), concurrent=True)) == [False]
    assert not raising(loop(step("a", writes="k")))


@pytest.mark.parametrize(
    ("wires", "drops"),
    [
        ("S>a S>b a>m b>m", True),
        ("S>a S?b|E a>m b>m", True),
        ("S?a|E S>b a>m b>m", False),
        ("S?a|b a>m b>m", False),
        ("S>b b?a|m a>m", False),
    ],
)
def test_a_merge_that_keeps_the_first_result(wires, drops):
    wired = graph(wires, schedule="dataflow")
    node(wired, "m").keeps_first_of = ("a", "b")
    assert [conflict.kind for conflict in check_store_independence(wired)] == ["merge"] * drops
