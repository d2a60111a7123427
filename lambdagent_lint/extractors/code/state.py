"""What a function does with shared state: `state["k"]`, `self.state.k`, `context.state.get("k")`."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...model import Access, Items
from ...sources.nodes import Map, Node, Scalar
from ...sources.python import Call, Class, Function, Op, Part, Path, Program, Symbol, Trace, implies
from .types import value_type

_MUTATORS = ("append", "extend", "insert", "add", "update", "setdefault", "pop", "remove", "clear", "sort")


@dataclass
class StateUse:
    reads: Items[Access] = field(default_factory=Items)
    assigned: Items[Access] = field(default_factory=Items)  # `state["k"] = v`
    mutated: list[Access] = field(default_factory=list)  # `state["k"].append(v)`, `state["k"]["x"] = v`


def state_use(program: Program, trace: Trace, is_state: Callable[[Node], bool]) -> StateUse:
    """The keys that a trace reads and changes in the value that `is_state` picks out."""
    use = StateUse(Items(complete=trace.complete), Items(complete=trace.complete))

    def access(into: Items[Access], key: Node | None, at: Part | Node, path: Path) -> Access | None:
        if not isinstance(key, Scalar) or not isinstance(key.value, str):
            into.complete = False
            return None
        span = at.span if key.span == at.span or not key.literal else key.span
        into.append(Access(key.value, span, certain=implies(trace.conditions, path)))
        return into[-1]

    def assign(key: Node | None, at: Node, value: Node | None, path: Path) -> None:
        if written := access(use.assigned, key, at, path):
            written.type = value_type(program, value)

    def mutate(part: Node | None, path: Path) -> None:
        while isinstance(part, Part) and not is_state(part.base):
            part = part.base
        if isinstance(part, Part) and isinstance(part.name, str):
            use.mutated.append(Access(part.name, part.span, certain=implies(trace.conditions, path)))

    methods = {call.callee for call in trace.calls}
    for part in trace.reads:
        if (
            is_state(part.base)
            and part not in methods
            and (read := access(use.reads, part.key, part, part.conditions))
        ):
            read.optional = part.in_try or any(_asks(c.test, read.key, is_state) for c in part.conditions)
            read.required = not read.optional
    for write in trace.writes:
        if is_state(write.target.base):
            assign(write.target.key, write.target, write.value, write.target.conditions)
        else:
            mutate(write.target.base, write.target.conditions)
    for call in trace.calls:
        if call.receiver and is_state(call.receiver):
            if call.method in ("get", "pop", "setdefault"):
                if read := access(use.reads, call.argument(0), call, call.conditions):
                    read.optional = True
                if call.method != "get":
                    assign(call.argument(0), call, None, call.conditions)
            elif call.method == "update":
                for source in [*call.args.items, call.kwargs]:
                    use.assigned.complete &= isinstance(source, Map) and source.complete
                    for entry in source.entries.values() if isinstance(source, Map) else ():
                        assign(entry.key, entry.key, entry.value, call.conditions)
            else:
                use.reads.complete = False
        elif call.method in _MUTATORS:
            mutate(call.receiver, call.conditions)
        given = [*call.args.items, *(e.value for e in call.kwargs.entries.values()), *call.kwargs.spread]
        if any(map(is_state, given)):
            use.reads.complete = False
            use.assigned.complete &= program.is_framework(call.name) or bool(call.method)
    for symbol in trace.arguments:
        if isinstance(symbol, Symbol):
            use.reads.complete &= not symbol.read_whole or not (is_state(symbol) or symbol.escaped)
            use.assigned.complete &= not symbol.escaped
    return use


def spelt_out(program: Program, cls: Class | None, is_state: Callable[[Node], bool], value: Node) -> Node:
    """What a property or a method of the state gives, in terms of the state's keys; or else the value."""
    part = value.callee if isinstance(value, Call) else value
    if not cls or not isinstance(part, Part) or not is_state(part.base):
        return value
    if not isinstance(member := cls.member(str(part.name)), Function):
        return value
    trace = program.trace(member, part.base, *(value.args.items if isinstance(value, Call) else ()))
    if trace and trace.complete and len(trace.returns) == 1:
        return trace.returns[0].value
    return Op("<", [Node(value.span), Node(value.span)], value.span)  # it may compare a count in any way


def _asks(test: Node, key: str, is_state: Callable[[Node], bool]) -> bool:
    """Whether a condition looks at the key first: `"k" in state`, `state.get("k")`."""
    if isinstance(test, Op):
        if test.operator in ("in", "not in") and is_state(test.operands[1]):
            return getattr(test.operands[0], "value", key) == key
        return any(_asks(operand, key, is_state) for operand in test.operands)
    receiver = getattr(test, "receiver", None)
    return receiver is not None and is_state(receiver)
