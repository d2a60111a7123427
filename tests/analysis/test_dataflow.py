import pytest

from lambdagent_lint.analysis.dataflow import lost_outputs, unmet_reads
from lambdagent_lint.model import Agent, Items, Model, Store, Tool, written
from tests.analysis.shapes import chain, graph, here, loop, node, parallel, router, step, store, term, uses


def faults(owner):
    return [unmet.why for unmet in unmet_reads(owner)]


@pytest.mark.parametrize(
    ("wires", "superstep", "dataflow", "event"),
    [
        ("S>w w>r", None, None, None),
        ("S>r r>w", "early", "early", "early"),
        ("S>r S>w", "early", "early", None),
        ("S>w S>a a>r", None, "early", None),
        ("S>r S>w w>r", "early", None, None),
        ("S?w|a a>r", "early", "early", "early"),
        ("S?w|a w>r a>r", "skipped", "skipped", "skipped"),
        ("S>w S>a w>r a>r", None, None, None),
        ("S>w S?a|b a>r b>r w>r", None, None, None),
        ("S>w S>a w+a>r", None, None, None),
        ("S>r r>w w?r|E", "early", None, "early"),
        ("S>a a?w|r w>a", "skipped", None, "skipped"),
        ("S>w r", None, None, None),
    ],
)
def test_a_read_under_each_schedule(wires, superstep, dataflow, event):
    for schedule, why in {"superstep": superstep, "dataflow": dataflow, "event": event}.items():
        wired = graph(wires, {"r": "k"}, {"w": "k"}, schedule=schedule, store=store())
        assert faults(wired) == [why] * bool(why), schedule


def test_a_deferred_node_sees_the_whole_run():
    assert not faults(graph("S>r S>a a>w", {"r": "k"}, {"w": "k"}, deferred="r", store=store()))


def test_a_key_that_each_branch_writes_is_there():
    assert not faults(graph("S?a|b a>r b>r", {"r": "k"}, {"a": "k", "b": "k"}, store=store()))


R, W, IDLE = step("r", reads="k"), step("w", writes="k"), step("idle")


@pytest.mark.parametrize(
    ("inside", "why"),
    [
        (chain(W, R), None),
        (chain(R, W), "early"),
        (chain(IDLE, R), "unwritten"),
        (step("both", reads="k", writes="k"), "early"),
        (loop(chain(R, W)), "early"),
        (loop(router(R, W)), "skipped"),
        (router(R, W), "early"),
        (chain(router(W, IDLE), R), "skipped"),
        (chain(router(W, chain(IDLE, W)), R), None),
        (parallel(R, W), "early"),
        (parallel(chain(IDLE, R), W), None),
        (chain(parallel(IDLE, W), R), None),
        (chain(chain(W, store=Store()), R), "unwritten"),
        (chain(graph("S?w|E", writes={"w": "k"}), R), "skipped"),
        (loop(graph("S?w|r", {"r": "k"}, {"w": "k"})), "skipped"),
    ],
)
def test_a_read_in_nested_terms(inside, why):
    assert faults(chain(inside, store=store())) == [why] * bool(why)


def test_what_is_unknown_may_supply_a_key_only_if_it_comes_first():
    unread = step("unread")
    unread.writes.complete = False
    assert not faults(chain(unread, R, store=store()))
    assert faults(chain(R, unread, store=store())) == ["unwritten"]
    assert not faults(chain(R, store=Store()))


def test_inputs_and_reducers_supply_a_key():
    assert not faults(chain(R, store=store(initial="k")))
    merged = store("k")
    merged.channels[0].reducer = written("add")
    assert not faults(chain(R, W, store=merged))


def test_a_key_outside_the_schema_is_missing_whatever_the_input():
    assert faults(chain(R, store=Store(store("other").channels))) == ["unwritten"]


@pytest.mark.parametrize("flag", [{"optional": True}, {"certain": False}, {"late": True}])
def test_careful_reads_are_no_fault(flag):
    reader = step("r", writes="k")
    reader.reads = uses("k", required=True, **flag)
    assert not faults(chain(reader, store=store()))


def test_a_term_inside_itself_and_one_shared_many_times():
    again = chain()
    again.steps += [again, R]
    assert not faults(chain(again, store=store()))
    shared = R
    for _ in range(2000):
        shared = chain(shared, shared)
    assert faults(chain(shared, W, store=store())) == ["early"]


def lost(wires, reads=None, results="", **agent):
    wired = graph(wires, reads, {"m": "k"}, store=Store(results=Items(results.split())))
    node(wired, "m").body = term(Agent, "model", model=Model(), **agent)
    return [one.name for one, _ in lost_outputs(wired)]


def test_a_model_output_is_lost_only_if_nothing_takes_it_up():
    assert lost("S>m m>a") == ["m"]
    assert not lost("S>m m>a", reads={"a": "k"})
    assert not lost("S>m", results="k")
    assert not lost("S>m m?a|b")
    assert not lost("S>a m")
    assert not lost("S>m", tools=Items([Tool("send", here())]))


def test_a_step_that_does_more_than_call_a_model_is_not_lost():
    def lost_in(*steps, **fields):
        return [one.name for one, _ in lost_outputs(chain(*steps, store=Store(results=Items()), **fields))]

    model = term(Agent, "model", model=Model(), writes=uses("k"))
    assert lost_in(step("outer", writes="j", body=model)) == ["outer"]
    assert lost_in(step("outer", writes="j", body=chain(model, step("post")))) == ["model"]
    assert not lost_in(parallel(model), step("next"), piped=True)
