"""The nodes that branch and repeat."""

from dataclasses import replace

from ...model import Access, Bound, Exit, Graph, Items, Loop, Node, written
from ...model.types import BOOL, STR, UNKNOWN_TYPE, array_of, union_of
from ..fields import Fields
from . import known
from .node_reader import NEEDED, PRINTED, NodeReader
from .pool import Outputs, Use
from .reading import entries, identifier, is_on, text
from .variables import ARRAY, NUMBER, UNKNOWN_LENGTH, Variable, element_of, type_named

_OPERANDS = {
    **dict.fromkeys(known.ORDERINGS, NUMBER),
    **dict.fromkeys(("=", "≠"), union_of([NUMBER, BOOL])),
    **dict.fromkeys(("is", "is not"), union_of([STR, BOOL])),
    **dict.fromkeys(("contains", "not contains"), union_of([STR, ARRAY])),
    **dict.fromkeys(("start with", "end with"), STR),
}
_ASCII_OPERATORS = {">=": "≥", "<=": "≤", "!=": "≠", "==": "="}


def if_else(reader: NodeReader) -> None:
    data = reader.data
    reader.kinds(data, {"cases": list})
    reader.handles = {}
    if data.given("cases") is False:
        _conditions(reader, data, "conditions", NEEDED)
        reader.handles["true"] = written("IF", data.key_span("conditions")), True
    for index, case in enumerate(entries(data, "cases")):
        reader.kinds(case, {"case_id": str}, remedy="put it in quotes")
        _conditions(reader, case, "conditions", Use(certain=index == 0))
        handle = identifier(case.node("case_id"))
        reader.handles[handle] = written(f"ELIF {index}" if index else "IF", case.site("case_id")), True
    reader.handles["false"] = written("false", reader.box.span), False
    reader.gives({"result": BOOL, "selected_case_id": STR})


def _conditions(reader: NodeReader, group: Fields, key: str, use: Use) -> None:
    if group.given("logical_operator"):
        reader.choices(group, {"logical_operator": known.LOGICAL_OPERATORS})
    for index, condition in enumerate(entries(group, key)):
        operator = text(condition, "comparison_operator")
        remedy = f"write `{_ASCII_OPERATORS[operator]}`" if operator in _ASCII_OPERATORS else ""
        reader.facts.append(
            condition.choice(
                "comparison_operator", known.OPERATORS, consequence=known.NOT_LOADED, remedy=remedy
            )
        )
        reader.kinds(condition, {"value": (str, list, bool)}, remedy="put it in quotes")
        wanted = _OPERANDS.get(operator, UNKNOWN_TYPE)
        # The first condition that settles the matter is the last one tested.
        reader.read(
            condition, "variable_selector", replace(use, wanted=wanted, certain=use.certain and not index)
        )
        if operator in _OPERANDS:
            reader.read_text(condition.node("value"), replace(PRINTED, after_body=use.after_body))


def human_input(reader: NodeReader) -> None:
    reader.read_text(reader.data.node("form_content"))
    reader.outputs.open = True


def iteration(reader: NodeReader) -> None:
    data = reader.data
    reader.choices(data, {"error_handle_mode": known.ITEM_ERROR_MODES})
    width = data.value("parallel_nums", int).value
    demand = "needs a `parallel_nums` of 1 or more"
    reader.require(
        width is None or width > 0, data.site("parallel_nums"), demand, "raise it", known.NOT_LOADED
    )
    items = reader.read(data, "iterator_selector", Use(wanted=ARRAY))
    body = _inside(reader, Outputs({"item": Variable(element_of(items.type)), "index": Variable(NUMBER)}))
    result = reader.read(data, "output_selector", Use("every item gives null", after_body=True)).type
    length = items.length
    bound = Bound(
        "items", length if length.value is not None else replace(length, span=data.site("iterator_selector"))
    )
    bound.least, bound.tunable = None, False
    loop = _repeat(reader, body, "iteration", bound)
    loop.concurrent = is_on(data, "is_parallel") and width != 1
    # Releases differ on whether they join the items' lists into one.
    is_flat = result.kind not in ("array", "unknown", "union")
    reader.outputs.variables["output"] = (
        Variable(array_of(result), length) if is_flat else Variable(ARRAY, UNKNOWN_LENGTH)
    )


def loop(reader: NodeReader) -> None:
    data = reader.data
    for variable in entries(data, "loop_variables"):
        reader.choices(variable, {"var_type": known.VALUE_TYPES, "value_type": known.INPUT_KINDS})
        kind = type_named(text(variable, "var_type"))
        if text(variable, "value_type") == "variable":  # it keeps the type of its first value
            kind = kind if reader.read(variable, "value").type.kind == kind.kind else UNKNOWN_TYPE
        reader.gives({text(variable, "label"): kind})
    reader.outputs.assignable = frozenset(reader.outputs.variables)
    reader.outputs.open = not data.items("loop_variables").complete
    reader.node.writes += (
        Access(f"{reader.box.id}.{name}", reader.box.span, label=name) for name in reader.outputs.variables
    )
    body = _inside(reader, replace(reader.outputs, variables=dict(reader.outputs.variables)))
    _conditions(reader, data, "break_conditions", Use(after_body=True))
    reader.kinds(data, {"loop_count": (float, str)})
    term = _repeat(reader, body, "loop", data.bound("loop_count"))
    breaks = [condition.span for condition in entries(data, "break_conditions")]
    breaks += [box.span for box in reader.pool.canvas.scopes[reader.box.id] if box.type == "loop-end"]
    term.exits = Items(Exit("condition", span) for span in breaks)
    reader.gives({"loop_round": NUMBER})


def unknown_type(reader: NodeReader) -> None:
    reader.outputs.open = reader.node.opaque = True
    reader.node.reads.complete = False
    if reader.pool.canvas.scopes.get(reader.box.id):
        bound = Bound("its passes", UNKNOWN_LENGTH, tunable=False)
        _repeat(reader, _inside(reader, reader.outputs), "node", bound)


def accesses(node: Node) -> tuple[list[Access], list[Access]]:
    """What a node reads and writes in its own scope."""
    parts = [node, node.body.body] if isinstance(node.body, Loop) else [node]
    return [a for part in parts for a in part.reads], [a for part in parts for a in part.writes]


def _inside(reader: NodeReader, seen_inside: Outputs) -> Graph:
    reader.pool.outputs[reader.box] = seen_inside
    return reader.lower_inside(reader.box)


def _repeat(reader: NodeReader, body: Graph, noun: str, bound: Bound) -> Loop:
    """Make a container of the node. What its children do to variables outside it, its body does."""
    node = reader.node
    term = Loop(
        name=node.name,
        framework=node.framework,
        span=node.span,
        noun=noun,
        body=body,
        counted=True,
        bounds=[bound],
    )
    node.body = term
    assert body.store
    inner = {node.id, *(child.id for child in body.nodes), *(w.key for w in node.writes)}
    inner |= {w.key for child in body.nodes for w in child.writes if w.key.startswith(f"{child.id}.")}
    body.store.results += (access.key for access in node.reads if access.key in inner)
    node.reads[:] = [access for access in node.reads if access.key not in inner]
    for child in body.nodes:
        reads, writes = accesses(child)
        body.reads += (access for access in reads if access.key not in inner)
        body.writes += (access for access in writes if access.key not in inner)
        body.reads.complete &= child.reads.complete
    return term
