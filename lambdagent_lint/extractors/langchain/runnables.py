"""LCEL: sequences, parallel maps, and the methods that wrap a Runnable."""

from dataclasses import replace
from itertools import pairwise
from typing import cast

from ...model import (
    STR,
    UNKNOWN_TYPE,
    Agent,
    Bound,
    Chain,
    Guard,
    Items,
    Parallel,
    Span,
    Step,
    Term,
    Type,
    default,
    object_of,
    unknown,
)
from ...sources.nodes import Map, Node, Scalar, Seq
from ..api import Extractor
from ..code import Call, Class, External, Function, Part, Text, arguments_of, name_in, root_of
from ..fields import describe, items_of
from . import known
from .flow import MAPPING, Flow, Piece, extended, giving, handover
from .models import is_model, model_call
from .names import SETTINGS, called, named, peel, place_of
from .reader import Reader, repeated, step_for, term_for


def as_step(reader: Reader, node: Node, site: Span) -> Piece:
    """Any value where LangChain expects a Runnable. It turns a dict or a function into one."""
    if isinstance(node, Map):
        return parallel_piece(reader, node, node)
    if piece := _inside(reader, node, site):
        return piece
    step = step_for(node, "step", span=site, implicit=True)
    # `unread + "more"` may be a prompt.
    is_text = isinstance(node, Text) and bool(node.parts) and isinstance(node.parts[0], Scalar)
    if is_text or isinstance(node, Scalar | Seq):
        found = describe(node) or "a string"
        remedy = "wrap it in a prompt template, or in a function that returns it"
        reader.refuse("a chain", site, f"cannot have {found} as a step", "TypeError", remedy)
    elif (name := named(node)).endswith(("OutputParser", "Passthrough")) or name in known.PROVIDERS:
        demand = f"has the class `{name}` as a step, not an instance of it"
        reader.refuse("a chain", site, demand, "TypeError when it runs", f"write `{name}()`")
    elif not isinstance(node, Class) and not name_in(node, "builtins", "json", "operator"):
        step.body = _graph_term(reader, node.base if isinstance(node, Part) else node)
        step.opaque = step.body is None
    return Piece(step, giving(step))


def _inside(reader: Reader, node: Node, site: Span) -> Piece | None:
    piece = reader.piece(node, site)
    return replace(piece, term=piece.nested()) if piece and piece.nested else piece


def _graph_term(reader: Reader, node: Node) -> Term | None:
    """A compiled LangGraph graph."""
    if not name_in(root_of(node), "langgraph"):
        return None
    from ..langgraph import LangGraphLowering

    graphs = reader.project.lowering(Extractor("langgraph", LangGraphLowering))
    assert isinstance(graphs, LangGraphLowering)
    return graphs.term_of(node)


def operands_of(node: Node) -> Seq | None:
    """The steps that one `|`, `pipe` or `RunnableSequence` joins."""
    if not isinstance(node, Call):
        return None
    if node.name == "operator.or_":
        return node.args
    steps = Seq((), node.span)
    if node.method == "pipe" and node.receiver:
        steps.add(node.receiver, place_of(node.callee))
    elif called(node) != "RunnableSequence":
        return None
    steps.extend(node.args)
    for key in ("first", "middle", "last"):
        if isinstance(part := node.kwargs.get(key), Seq):
            steps.extend(part)
        elif part:
            steps.add(part, node.kwargs.entries[key].site)
    return steps


def sequence_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if operands_of(node) is None:
        return None
    parts, pending, complete, joined = list[tuple[Node, Span]](), [(node, site)], True, []
    while pending:
        part, at = pending.pop()
        inner = operands_of(part)
        if inner is None or (part is not node and cast(Call, part).variable):
            parts.append((part, at))
        else:
            pending += reversed(list(inner.located()))
            complete &= inner.complete
            joined.append(part)
    if not called(node) and not any(_is_runnable(reader, part) for part, _ in parts):
        return None
    found = [_inside(reader, part, at) for part, at in parts]
    reader.absorbed.update(joined[1:])
    pieces = [
        found[i] or _between(reader, *part, found[i - 1] if i else None, found[i + 1 :])
        for i, part in enumerate(parts)
    ]
    for before, after in pairwise(pieces):
        if after.role == "model":
            after.term.prompts = before.prompts
    steps = Items((piece.term for piece in pieces), complete)
    chain = term_for(Chain, node, "chain", steps=steps, repeated_step="fine")

    def feed(flow: Flow, site: Span) -> Flow:
        for piece, (_, at) in zip(pieces, parts, strict=True):
            flow = piece.feed(flow if complete else flow.typed(UNKNOWN_TYPE), at)
        return flow

    return Piece(
        chain,
        feed,
        "prompt" if pieces and pieces[-1].role == "prompt" else "",
        pieces[-1].prompts if pieces else [],
    )


def _is_runnable(reader: Reader, node: Node) -> bool:
    """Whether it is what gives `|` its meaning. A plain function is not."""
    if isinstance(node, Function):
        return any(called(decorator) for decorator in node.decorators)
    return reader.piece(node) is not None or _graph_term(reader, node) is not None


def _between(reader: Reader, node: Node, at: Span, before: Piece | None, rest: list[Piece | None]) -> Piece:
    """A step that is not a known Runnable. Its neighbours may show that it is a model, or its prompt."""
    piece = as_step(reader, node, at)
    after = rest[0].role if rest and rest[0] else ""
    if isinstance(piece.term, Step) and piece.term.opaque:
        if (before and before.role == "prompt" and after != "model") or (after == "parser" and not before):
            return wrapped(reader, model_call(reader, node, at), node)
        piece.term.opaque = after != "model"
    return piece


def parallel_piece(reader: Reader, node: Node, steps: Map) -> Piece:
    branches = {str(key): (as_step(reader, e.value, e.site), e) for key, e in steps.entries.items()}
    terms = Items((piece.term for piece, _ in branches.values()), steps.complete)
    parallel = term_for(Parallel, node, "map", branches=terms, implicit=True)

    def feed(flow: Flow, at: Span) -> Flow:
        fields = {key: piece.feed(flow, entry.site).type for key, (piece, entry) in branches.items()}
        for key, (_, entry) in branches.items():
            if called(entry.value) == "RunnablePassthrough" and _holds_only_text(flow.type, key):
                effect = f"the whole dict ends up in `{key}`"
                fact = handover(
                    flow, f"branch `{key}`", STR, entry.site, effect, f'use `itemgetter("{key}")`', False
                )
                reader.facts.append(replace(fact, at=entry.site))
        return Flow(object_of(fields, open=not steps.complete), parallel.title, at)

    return Piece(parallel, feed)


def _holds_only_text(given: Type, key: str) -> bool:
    return given.kind == "object" and key in given.fields and given.fields[key].kind in ("str", "unknown")


def assigning(reader: Reader, node: Call, steps: Map) -> Piece:
    added = parallel_piece(reader, node, steps)

    def feed(flow: Flow, at: Span) -> Flow:
        reader.facts.append(handover(flow, "step `assign`", MAPPING, at, "LangChain raises ValueError"))
        given = flow if flow.type.kind == "object" else flow.typed(UNKNOWN_TYPE)
        made = extended(given.type, added.feed(given, at).type.fields, steps.complete)
        return given.typed(made) if given.from_caller else Flow(made, "step `assign`", at)

    return Piece(added.term, feed)


def method_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    """A model, or a Runnable behind one of the methods that give another."""
    if is_model(node):
        return wrapped(reader, model_call(reader, node, site), node)
    if (
        not isinstance(node, Call)
        or node.method not in (*SETTINGS, "assign", "pick", "map")
        or not node.receiver
    ):
        return None
    core = peel(node)[0] if node.method in SETTINGS else node.receiver
    if isinstance(core, External) or not (inner := reader.piece(core)):
        return None
    if node.method in SETTINGS:
        if any(wrapper.method.startswith("configurable_") for wrapper in peel(node)[1]):
            inner = replace(inner, feed=giving(inner.term))  # a run's config can swap it for another
        return wrapped(reader, inner, node)
    if node.method == "map":
        each = Bound("the number of inputs", unknown(site), least=None, tunable=False)
        loop = repeated(inner.term, [each], concurrent=True)
        return Piece(loop, giving(loop))
    then = assigning(reader, node, node.kwargs) if node.method == "assign" else None
    chain = term_for(Chain, node, "chain", repeated_step="fine")
    chain.steps = Items(piece.term for piece in (inner, then) if piece)

    def feed(flow: Flow, at: Span) -> Flow:
        made = inner.feed(flow, at)
        return then.feed(made, node.callee.span) if then else Flow(UNKNOWN_TYPE, chain.title, at)

    return Piece(chain, feed)


def wrapped(reader: Reader, piece: Piece, node: Node) -> Piece:
    """A Runnable with the retries and fallbacks that the methods around it add."""
    for call in peel(node)[1]:
        given = arguments_of(call, ("fallbacks",))
        if call.method not in ("with_retry", "with_fallbacks"):
            continue
        term = piece.term
        if not isinstance(term, Agent) or piece.role != "model" or term.guards or term.overhead:
            term = step_for(call, term.noun, body=term, implicit=True)
        if call.method == "with_retry":
            tries = given.value("stop_after_attempt", int, default(3, "`with_retry`"))
            retries = (
                tries if tries.value is None else replace(tries, value=max(tries.value - 1, 0), literal=None)
            )
            term.guards.append(Guard("stop_after_attempt", given.site("stop_after_attempt"), retries, False))
        else:
            others = items_of(given.node("fallbacks"))
            term.overhead += (as_step(reader, *other).term for other in others)
            term.overhead += (
                [] if others.complete else [step_for(call, "fallback", implicit=True, opaque=True)]
            )
        piece = replace(piece, term=term)
    return piece
