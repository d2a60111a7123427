import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lambdagent_lint.analysis.subtyping import difference, is_subtype, show
from lambdagent_lint.analysis.typecheck import check_handover, type_check
from lambdagent_lint.model import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    JSON,
    NULL,
    STR,
    UNKNOWN_TYPE,
    UNSET,
    Handover,
    Type,
    array_of,
    object_of,
    union_of,
    written,
)
from tests.analysis.shapes import chain, here, loop, parallel, router, step, store, uses

MESSAGE = Type("named", "Message")
quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
types = st.recursive(
    st.sampled_from([ANY, JSON, STR, BOOL, INT, FLOAT, NULL, MESSAGE]),
    lambda inner: st.one_of(
        inner.map(array_of),
        st.lists(inner, min_size=1, max_size=2).map(lambda members: Type("tuple", members=tuple(members))),
        st.lists(inner, min_size=2, max_size=3).map(union_of),
        st.dictionaries(st.sampled_from("ab"), inner).map(object_of),
    ),
    max_leaves=4,
)


def rebuilt(kind):
    fields = {name: rebuilt(inner) for name, inner in kind.fields.items()}
    return Type(kind.kind, kind.name, tuple(map(rebuilt, kind.members)), fields, kind.required)


@quick
@given(types)
def test_a_type_fits_itself_any_and_unknown(a):
    assert all(is_subtype(a, b) for b in (rebuilt(a), ANY, UNKNOWN_TYPE))
    assert is_subtype(UNKNOWN_TYPE, a)


@quick
@given(st.lists(types, min_size=6, max_size=6))
def test_subtyping_is_transitive(some):
    above = [[b for b in some if is_subtype(a, b)] for a in some]
    for a, bs in zip(some, above, strict=True):
        assert all(is_subtype(a, c) for b in bs for c in above[some.index(b)])


@quick
@given(types, types, types)
def test_unions_and_containers(a, b, c):
    fits = is_subtype(a, c)
    assert is_subtype(a, union_of([a, b]))
    assert is_subtype(union_of([a, b]), c) == (fits and is_subtype(b, c))
    assert is_subtype(array_of(a), array_of(c)) == fits
    assert is_subtype(Type("tuple", members=(a, b)), Type("tuple", members=(c, b))) == fits
    assert is_subtype(object_of({"x": a, "extra": b}), object_of({"x": c})) == fits


@pytest.mark.parametrize(
    ("offered", "wanted", "fits"),
    [
        (BOOL, FLOAT, True),
        (FLOAT, INT, False),
        (STR, JSON, True),
        (JSON, STR, False),
        (ANY, STR, False),
        (object_of({}), STR, False),
        (MESSAGE, Type("named", "File"), False),
        (object_of({}), object_of({"x": STR}, required=()), True),
        (object_of({}, open=True), object_of({"x": STR}), True),
        (Type("tuple", members=(INT, BOOL)), array_of(INT), True),
        (STR, Type("str", choices=("a",)), True),
        (Type("str", choices=("a", "b")), Type("str", choices=("a",)), False),
        (Type("str", choices=("a", "b")), union_of(Type("str", choices=(c,)) for c in "ab"), True),
    ],
)
def test_subtypes(offered, wanted, fits):
    assert is_subtype(offered, wanted) is fits


def test_the_field_that_differs():
    def rows(score):
        return object_of({"rows": array_of(object_of({"score": score}))})

    assert difference(rows(STR), union_of([rows(INT), NULL])).field == "rows[].score"
    assert show(rows(STR)) == "Json({rows: [{score: Str}]})"


def test_types_that_double_at_each_level_are_quick():
    a, b = STR, INT
    for _ in range(30):
        a, b = object_of({"x": a, "y": a}), object_of({"x": b, "y": b})
    assert is_subtype(a, object_of({"x": JSON})) and not is_subtype(a, b)
    assert len(show(a)) < 200


def typed(name, takes=None, gives=None):
    return step(
        name, input_type=written(takes) if takes else UNSET, output_type=written(gives) if gives else UNSET
    )


TEXT, NUMBER, TAKER = typed("text", gives=STR), typed("number", gives=INT), typed("taker", takes=STR)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (TEXT, TAKER, None),
        (step("untyped"), TAKER, None),
        (NUMBER, TAKER, ("number >> taker", "Int")),
        (chain(TEXT, NUMBER, piped=True), loop(TAKER), ("number >> taker", "Int")),
        (loop(NUMBER), parallel(step("other"), TAKER), ("number >> taker", "Int")),
        (router(TEXT, NUMBER), TAKER, ("router >> taker", "Str | Int")),
        (parallel(TEXT, NUMBER, merge="tuple"), TAKER, ("parallel >> taker", "(Str, Int)")),
        (parallel(TEXT, NUMBER, merge="text"), TAKER, None),
        (parallel(TEXT, NUMBER), TAKER, None),
    ],
)
def test_piped_chains(first, second, expected):
    found = type_check(chain(first, second, piped=True))
    assert [(m.composition, m.output_type) for m in found] == [expected] * bool(expected)
    assert not type_check(chain(first, second))


def test_store_types():
    def check(gives, holds, takes, **fields):
        writer, reader, state = step("w"), step("r"), store("k", **fields)
        writer.writes, reader.reads = uses("k", type=gives), uses("k", type=takes, required=True)
        state.channels[0].type = holds
        return [(m.composition, m.raises) for m in type_check(chain(writer, reader, store=state))]

    assert check(INT, STR, STR) == [("w >> k", False)]
    assert check(INT, STR, STR, checks_types=True) == [("w >> k", True)]
    assert check(STR, STR, INT) == check(STR, UNKNOWN_TYPE, INT) == [("w >> r", True)]
    assert not check(STR, union_of([STR, NULL]), STR)


def test_a_nominal_handover_compares_names():
    claim, copy = object_of({"x": STR}, name="Claim"), object_of({"x": STR}, name="Copy")
    sides = {"producer": "agent `a`", "consumer": "agent `b`", "offered": claim, "wanted": copy, "at": here()}
    assert check_handover(Handover(**sides)) is None
    assert check_handover(Handover(**sides, nominal=True)).composition == "a >> b"
