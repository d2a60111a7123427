"""What code takes from `result.final_output`, against what the run's last agent can give."""

from collections.abc import Iterator
from typing import NamedTuple

from lambdagent_lint.extractors import Node, is_null, text_of
from lambdagent_lint.extractors.code import (
    Call,
    Class,
    External,
    Function,
    Part,
    Program,
    declared_type,
    looks_first,
    name_in,
    record_kind,
)
from lambdagent_lint.model import STR, UNKNOWN_TYPE, Fact, Handover, Span, Type, object_of

from .catalog import PACKAGE, RUNS
from .schemas import output_class
from .specs import AgentSpec, Specs
from .tools import offered_tools

_REMEDIES = {"str": "give the agent an `output_type` that has the field", "named": "write `.{}`"}
_OF_ANY_RECORD = ("dict", "json", "copy", "schema", "schema_json", "index", "count")


class _Ending(NamedTuple):
    """One way in which a run can end."""

    producer: str
    span: Span
    output: Node  # its type
    meant: bool  # False for an agent that can hand off, and so may never be the last


def result_facts(python: Program, specs: Specs, run: Call, start: AgentSpec) -> Iterator[Fact]:
    endings = list(_endings(python, specs, start))
    certain = "error_handlers" not in run.kwargs and run.kwargs.complete
    for read in run.trace.reads:
        if (steps := _steps(read.base, run)) is None or looks_first(read.conditions, run):
            continue
        lacking = [(e, offered) for e in endings if (offered := _lacking(python, e.output, steps, read))]
        always = certain and len(lacking) == len(endings)
        if not always:  # a condition may tell the endings apart
            lacking = [each for each in lacking if each[0].meant and read.conditions == run.conditions]
        for ending, offered in lacking[:1]:
            yield Handover(
                producer=ending.producer,
                consumer="the code that reads `final_output`",
                offered=offered,
                wanted=object_of({read.name: UNKNOWN_TYPE}),
                at=read.span,
                producer_span=ending.span,
                fatal=always and not read.in_try,
                consequence="Python raises there" if always else "Python raises there if it ends the run",
                remedy=_REMEDIES.get(offered.kind, "").format(read.name),
            )
    for later in run.trace.calls if certain and len(endings) == 1 else ():
        given = later.argument(1, "input") if name_in(later, PACKAGE) in RUNS else None
        is_record = isinstance(output := endings[0].output, Class) and record_kind(output) == "BaseModel"
        if given and is_record and _steps(given, run) == [] and not looks_first(later.conditions, run):
            taker = specs.of(later.argument(0, "starting_agent"))
            yield Handover(
                producer=endings[0].producer,
                consumer=taker.title if taker else "the run that takes `final_output`",
                offered=declared_type(python, output),
                wanted=STR,
                at=given.span,
                producer_span=endings[0].span,
                consequence="a run's input is a string or a list of items",
                remedy="pass its `.model_dump_json()`",
            )


def _endings(python: Program, specs: Specs, start: AgentSpec) -> Iterator[_Ending]:
    for spec in specs.reachable(start):
        handoffs, output = specs.handoffs(spec), output_class(spec)[0]
        typed = output is not None and not is_null(output)
        made = output if output and typed else External("builtins.str", spec.span)
        yield _Ending(spec.title, spec.fields.site("output_type"), made, handoffs.proven_empty)
        behaviour = spec.fields.node("tool_use_behavior")
        # With no output type, the result of a tool that stops the run becomes a string.
        may_stop = typed and behaviour is not None and text_of(behaviour) != "run_llm_again"
        tools = offered_tools(specs, spec)
        unread_stop = may_stop and not (tools.complete and any(each.tool.ends_run for each in tools))
        if not handoffs.complete or unread_stop or spec.call.escaped:
            yield _Ending(spec.title, spec.span, Node(spec.span), False)
        for each in tools if may_stop else ():
            if each.tool.ends_run:
                returns = each.function.returns if isinstance(each.function, Function) else None
                result = python.annotation(returns) if returns else Node(spec.span)
                yield _Ending(f"tool `{each.tool.name}`", each.tool.span, result, True)


def _steps(node: Node, run: Call) -> list[Part] | None:
    """The parts that lead from a run's final output to a value; None if it does not come from there."""
    if isinstance(node, Call):
        return [] if node.method == "final_output_as" and node.receiver is run else None
    if not isinstance(node, Part):
        return None
    if node.base is run:
        return [] if node.name == "final_output" else None
    before = _steps(node.base, run)
    return None if before is None else [*before, node]


def _lacking(python: Program, output: Node, steps: list[Part], read: Part) -> Type | None:
    """The type that is read from, if it surely lacks what is read."""
    for step in steps:
        if not isinstance(output, Class) or step.name not in output.fields:
            return None
        output = python.annotation(output.fields[step.name][1])
    name = read.name
    if not isinstance(name, str) or name.startswith(("_", "model_")):
        return None
    if name_in(output, "builtins") == "str":
        return None if read.is_attribute and hasattr("", name) else STR
    if not isinstance(output, Class) or output.member(name) or output.member("__getattr__"):
        return None
    by_key = record_kind(output) == "TypedDict"
    offered = declared_type(python, output)
    if not (read.is_attribute or by_key or offered.open or output.member("__getitem__")):
        return Type("named", output.name) if offered.kind == "object" else None  # it is no dict
    if read.is_attribute == by_key or name in output.fields or name in _OF_ANY_RECORD:
        return None
    return offered if offered.kind == "object" and not offered.open else None
