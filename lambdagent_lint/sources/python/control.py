"""Forks and loops: runs each way that the code can go, and joins what the ways leave in the variables."""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from ...model import Span
from ..limits import MAX_FILE_LOOP_STEPS, MAX_IDLE_LOOP_STEPS, MAX_UNROLLED
from ..nodes import Node, Scalar
from .alternatives import one_of
from .library import Range, elements
from .machine import Flow, Machine
from .operators import condition, truth
from .values import Condition, Part, Path, maybe

_FEW_PASSES = 12  # a loop that can stop early is unrolled up to this length
_MANY_PASSES = 64  # an extractor's trace gets a longer loop as one pass and a count

Way = tuple[dict[str, Node], Path]


def branch(m: Machine, test: Node, then: Callable[[], Flow], otherwise: Callable[[], Flow]) -> Flow:
    if (verdict := truth(m, test)) is not None:
        return then() if verdict else otherwise()
    return fork(m, [(condition(test), then), (condition(test, False), otherwise)], test.span)


def fork(m: Machine, arms: Sequence[tuple[Condition, Callable[[], Flow]]], span: Span) -> Flow:
    """Run arms of which one is taken. Code after them is taken to be reached only if none raised."""
    scope, path, before = m.scope, m.path, m.scope.values
    going: list[Way] = []
    flows: list[Flow] = []
    for taken, arm in arms:
        scope.values, m.path = dict(before), (*path, taken)
        flows.append(arm())
        if not flows[-1]:
            going.append((scope.values, m.path))
    left = [flow for flow in flows if flow and flow != "raise"]
    m.path = path
    if not going:
        return left[0] if left else "raise"
    join_ways(m, going, span)
    if left and len(going) == 1:
        m.path = going[0][1]
    elif left or any(len(end) > len(path) + 1 for _, end in going):
        m.path += (maybe(span),)
    return None


def join_ways(m: Machine, ways: Sequence[Way], span: Span) -> None:
    joined = dict(ways[0][0])
    for name in {n: None for values, _ in ways[1:] for n, v in values.items() if joined.get(n) is not v}:
        joined[name] = one_of([(values[name], path) for values, path in ways if name in values], span)
    m.step(len(joined) * len(ways) // 200 + len(m.path) // 8)
    m.scope.values = joined


def each_pass(m: Machine, over: Node, stops_early: bool = False) -> Iterator[Node]:
    """The value of each pass of a loop, with `m.path` set for it. Passes that are not known run as one."""
    path = m.path
    most = _FEW_PASSES if stops_early else _MANY_PASSES if m.trace.private else MAX_UNROLLED
    if m.trace.guessed and m.steps_in[m.scope.syntax.path] > MAX_FILE_LOOP_STEPS:
        most = 1
    count = len(over.numbers) if isinstance(over, Range) else None
    listed = m.seq((), over.span) if count and count > most else elements(m, over)
    total = count or (len(listed.items) if listed.complete else None)
    done = 0
    for value in listed.items if len(listed.items) <= most else ():
        if m.idle > MAX_IDLE_LOOP_STEPS:
            break
        m.step()
        if not listed.complete:
            m.path = (*path, maybe(over.span))
        yield value
        done += 1
    if done != total:
        m.path = (
            *path,
            Condition("loop", Part(over, Node(over.span), False, over.span), True, total and total - done),
        )
        yield m.path[-1].test
    m.path = path


def run_loop(m: Machine, node: ast.For | ast.AsyncFor | ast.While, start: Callable[[Node], None]) -> Flow:
    """Run a loop statement. `start` binds its variable."""
    frame, path, span = m.frames[-1], m.path, m.scope.syntax.span(node)
    assigned, stops_early = _survey(node)
    outer, returns = frame.jumps, len(frame.returns)
    ends: list[Way] = []
    flow: Flow = None
    for value in (
        _while_passes(m, node)
        if isinstance(node, ast.While)
        else each_pass(m, m.eval(node.iter), stops_early)
    ):
        entered, frame.jumps = m.path, []
        if repeated := len(entered) > len(path) and entered[-1].kind in ("loop", "maybe"):
            ends.append((dict(m.scope.values), path))
        if repeated and entered[-1].kind == "loop":  # an earlier pass may have changed them
            m.scope.values |= {n: Node(span) for n in assigned if isinstance(m.scope.values.get(n), Scalar)}
        start(value)
        flow = m.run(node.body)
        ends += [(values, at) for kind, values, at in frame.jumps if kind == "break"]
        going = [(values, at) for kind, values, at in frame.jumps if kind == "continue"]
        going += [] if flow else [(m.scope.values, m.path)]
        if going:
            join_ways(m, going, span)
            stopped = len(frame.returns) > returns or any(jump[0] == "break" for jump in frame.jumps)
            m.path = (going[0][1] if len(going) == 1 else (*entered, maybe(span))) if stopped else entered
        elif not repeated:
            break
        flow = None
    frame.jumps = outer
    if not flow:
        m.path = (*path, maybe(span)) if ends or len(frame.returns) > returns else path
        flow = "raise" if _is_endless(node) else m.run(node.orelse)
        ends += [] if flow else [(m.scope.values, m.path)]
    if _is_endless(node):
        ends = ends[1:]
    if not ends:
        return "return" if len(frame.returns) > returns else flow
    join_ways(m, ends, span)
    m.path = (*path, maybe(span)) if len(frame.returns) > returns else path
    return None


def _is_endless(node: ast.stmt) -> bool:
    return isinstance(node, ast.While) and isinstance(node.test, ast.Constant) and bool(node.test.value)


def _while_passes(m: Machine, node: ast.While) -> Iterator[Node]:
    test = m.eval(node.test)
    for _ in range(0 if _is_endless(node) else _MANY_PASSES):
        if not truth(m, test):
            break
        yield test
        test = m.eval(node.test)
    if truth(m, test) is not False:
        m.path += (Condition("loop", test),)
        yield test


@lru_cache(maxsize=256)
def _survey(node: ast.For | ast.AsyncFor | ast.While) -> tuple[frozenset[str], bool]:
    """The names that a loop's body assigns, and whether it can stop the loop."""
    names: set[str] = set()
    stops = False
    stack: list[ast.AST] = list(node.body)
    while stack:
        part = stack.pop()
        stops = stops or isinstance(part, ast.Break | ast.Return)
        if isinstance(part, ast.Assign | ast.AugAssign | ast.AnnAssign):
            for target in part.targets if isinstance(part, ast.Assign) else [part.target]:
                names.update(name.id for name in ast.walk(target) if isinstance(name, ast.Name))
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            stack += getattr(part, field, ())
    return frozenset(names), stops
