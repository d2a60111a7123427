"""Runs statements."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..nodes import Map, Node, Scalar, Seq
from .alternatives import escape
from .calls import record
from .control import branch, run_loop
from .definitions import Annotation, Class, Function
from .expressions import bind, combine, function, keywords
from .machine import Flow, Machine
from .methods import merge, remove
from .operators import binary
from .values import Call, Condition, Op, Part, Return, name_in

_BINDINGS = {"staticmethod": "static", "classmethod": "class", "property": "property"}
_BINDINGS["cached_property"] = "property"
_MEMOIZING = ("cache", "lru_cache", "cached_property")


def _expression(m: Machine, node: ast.Expr) -> None:
    if not isinstance(node.value, ast.Constant):
        m.eval(node.value)


def _assign(m: Machine, node: ast.Assign | ast.AnnAssign) -> None:
    if node.value:
        value, site = m.eval(node.value), m.scope.syntax.span(node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            bind(m, target, value, site)


def _augment(m: Machine, node: ast.AugAssign) -> None:
    span, sites = m.scope.syntax.span(node), [m.scope.syntax.span(side) for side in (node.target, node.value)]
    old, more = m.eval(node.target), m.eval(node.value)
    if isinstance(old, Seq) and old.kind == "list" and isinstance(node.op, ast.Add):
        m.invoke(Part(old, Scalar("extend", span), True, span), span, more)
    elif isinstance(old, Map) and isinstance(node.op, ast.BitOr):
        merge(m, old, more)
    else:
        bind(m, node.target, combine(m, type(node.op), [old, more], sites, span), span)


def _delete(m: Machine, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            if isinstance(base := m.eval(target.value), Map):
                remove(m, base, m.eval(target.slice))
            else:
                escape(base)


def _return(m: Machine, node: ast.Return) -> Flow:
    span = m.scope.syntax.span(node.value or node)
    value = m.eval(node.value) if node.value else Scalar(None, span)
    m.frames[-1].returns.append(Return(value, m.path, span))
    return "return"


def _raise(m: Machine, node: ast.Raise) -> Flow:
    m.trace.raises = True
    return "raise"


def _jump(m: Machine, node: ast.Break | ast.Continue) -> Flow:
    kind = type(node).__name__.lower()
    m.frames[-1].jumps.append((kind, dict(m.scope.values), m.path))
    return kind


def _if(m: Machine, node: ast.If) -> Flow:
    return branch(m, m.eval(node.test), partial(m.run, node.body), partial(m.run, node.orelse))


def _for(m: Machine, node: ast.For | ast.AsyncFor) -> Flow:
    return run_loop(m, node, lambda value: bind(m, node.target, value, value.span))


def _match(m: Machine, node: ast.Match) -> Flow:
    subject = m.eval(node.subject)

    def test(pattern: ast.pattern) -> Node:
        span = m.scope.syntax.span(pattern)
        if isinstance(pattern, ast.MatchValue):
            return binary(m, ast.Eq, subject, m.eval(pattern.value), span)
        if isinstance(pattern, ast.MatchSingleton):
            return binary(m, ast.Is, subject, Scalar(pattern.value, span), span)
        if isinstance(pattern, ast.MatchOr) and all(isinstance(p, ast.MatchValue) for p in pattern.patterns):
            values = [m.eval(p.value) for p in pattern.patterns if isinstance(p, ast.MatchValue)]
            return binary(m, ast.In, subject, Seq(values, span), span)
        for part in ast.walk(pattern):
            if isinstance(part, ast.MatchAs | ast.MatchStar) and part.name:
                m.assign(part.name, subject if part is pattern else Node(span))
        return Scalar(True, span) if isinstance(pattern, ast.MatchAs) and not pattern.pattern else Node(span)

    def cases(rest: Sequence[ast.match_case]) -> Flow:
        if not rest:
            return None
        fits = test(rest[0].pattern)
        if rest[0].guard:
            fits = Op("and", [fits, m.eval(rest[0].guard)], fits.span)
        return branch(m, fits, partial(m.run, rest[0].body), partial(cases, rest[1:]))

    return cases(node.cases)


def _try(m: Machine, node: ast.Try | ast.TryStar) -> Flow:
    """The body is taken to succeed, and each handler to be another way that the code can go."""
    span, path, before = m.scope.syntax.span(node), m.path, dict(m.scope.values)
    m.try_depth += bool(node.handlers)
    flow = m.run(node.body)
    m.try_depth -= bool(node.handlers)
    flow = flow or m.run(node.orelse)
    usual, end = m.scope.values, m.path
    for handler in node.handlers:
        if handler.type and _is_import_error(handler.type):
            continue  # the fallback for a missing package says nothing about a working install
        caught = Condition("except", Node(m.scope.syntax.span(handler)))
        m.scope.values, m.path = usual | before, (*path, caught)
        if handler.name:
            m.assign(handler.name, Node(span))
        if left := m.run(handler.body):
            end += () if left == "raise" else (caught._replace(holds=False),)
        elif flow:
            usual, end, flow = m.scope.values, m.path, None
        else:
            changed = {n: v for n, v in m.scope.values.items() if v is not (before.get(n) or usual.get(n))}
            usual = usual | {n: m.overwrite(usual.get(n), v, path) for n, v in changed.items()}
    m.scope.values, m.path = usual, end
    return m.run(node.finalbody) or flow


def _is_import_error(caught: ast.expr) -> bool:
    names = caught.elts if isinstance(caught, ast.Tuple) else [caught]
    return all(isinstance(n, ast.Name) and n.id in ("ImportError", "ModuleNotFoundError") for n in names)


def _with(m: Machine, node: ast.With | ast.AsyncWith) -> Flow:
    outside, try_depth = m.within, m.try_depth
    try:
        for part in node.items:
            value = m.eval(part.context_expr)
            if isinstance(value, Call) and (value.name == "pytest.raises" or "assertRaises" in value.method):
                return None  # what is meant to fail is no definition
            m.try_depth += isinstance(value, Call) and value.name == "contextlib.suppress"
            m.within += ((value, m.scope.syntax.span(part.context_expr)),)
            if part.optional_vars:
                bind(m, part.optional_vars, value, value.span)
        return m.run(node.body)
    finally:
        m.within, m.try_depth = outside, try_depth


def _define_function(m: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    m.assign(node.name, _decorate(m, function(m, node), node.decorator_list))


def _define_class(m: Machine, node: ast.ClassDef) -> None:
    outer, span = m.scope, m.scope.syntax.word(node, node.name)
    bases = [m.eval(base) for base in node.bases]
    cls = Class(node.name, span, bases, keywords(m, node.keywords, span), ast.get_docstring(node))
    m.scope = body = outer.child()
    try:
        m.run(node.body)
    finally:
        m.scope = outer
    cls.members = body.values
    for member in cls.members.values():
        if isinstance(member, Function):
            for method in (member, member.shown):
                if method.scope is body:  # a method does not see the names of its class
                    method.scope, method.owner = outer, cls
    for field in node.body:
        if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name):
            annotation = Annotation(field.annotation, outer, m.order)
            cls.annotations[field.target.id] = (outer.syntax.span(field.target), annotation)
    if not m.trace.private:
        m.classes.append(cls)
        for ancestor in cls.lineage[1:]:
            ancestor.subclasses.append(cls)
    m.assign(node.name, _decorate(m, cls, node.decorator_list))


def _decorate(m: Machine, target: Node, decorators: list[ast.expr]) -> Node:
    """The project's own decorators are applied. Others are noted, and leave the definition as it is."""
    for expression in reversed(decorators):
        decorator, span = m.eval(expression), m.scope.syntax.span(expression)
        if isinstance(decorator, Function | Class) or not isinstance(target, Function | Class):
            target = m.invoke(decorator, span, target)
            continue
        made = decorator if isinstance(expression, ast.Call) and isinstance(decorator, Call) else None
        made = made or Call(decorator, Seq((), span), Map(span), span, m.trace)
        made.decorates = target
        target.decorators.append(made)
        if made is not decorator:
            record(m, made)
        else:
            m.builtin(made)
        if isinstance(target, Function):
            name = name_in(made, "builtins", "functools")
            target.binding = _BINDINGS.get(name, target.binding)
            target.memoized = target.memoized or name in _MEMOIZING
            if name == "wraps" and isinstance(wrapped := made.argument(0), Function):
                target.shown, target.name, target.span = wrapped.shown, wrapped.name, wrapped.span
                target.decorators += wrapped.decorators
    return target


def _outer_names(m: Machine, node: ast.Global | ast.Nonlocal) -> None:
    for name in node.names:
        scope = m.scope.parent
        while scope and scope.parent and (isinstance(node, ast.Global) or name not in scope.values):
            scope = scope.parent
        if scope:
            m.scope.outer[name] = scope


STATEMENTS: dict[type, Callable[[Machine, Any], Flow]] = {
    ast.Expr: _expression,
    ast.AugAssign: _augment,
    ast.Delete: _delete,
    ast.Return: _return,
    ast.Raise: _raise,
    ast.If: _if,
    ast.Match: _match,
    ast.While: lambda m, node: run_loop(m, node, lambda value: None),
    ast.ClassDef: _define_class,
    **dict.fromkeys((ast.Assign, ast.AnnAssign), _assign),
    **dict.fromkeys((ast.Break, ast.Continue), _jump),
    **dict.fromkeys((ast.For, ast.AsyncFor), _for),
    **dict.fromkeys((ast.Try, ast.TryStar), _try),
    **dict.fromkeys((ast.With, ast.AsyncWith), _with),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), _define_function),
    **dict.fromkeys((ast.Global, ast.Nonlocal), _outer_names),
    **dict.fromkeys((ast.Import, ast.ImportFrom), lambda m, node: m.importer.bind(node)),
}
