"""Evaluates expressions."""

import ast
import builtins
from collections.abc import Callable, Sequence
from typing import Any

from ...model import Span
from ..limits import MAX_BITS
from ..nodes import Map, Node, Scalar, Seq
from .alternatives import escape, one_of
from .calls import record
from .control import each_pass
from .definitions import Function, FunctionSyntax
from .machine import Machine
from .methods import merge
from .objects import assumed, attribute, item, put, store
from .operators import binary, condition, extend, join, scalars, truth, used_whole
from .values import Call, External, Op, Part, Return

_BUILTINS = frozenset(dir(builtins))
_COMBINATORS = {ast.BitOr: "operator.or_", ast.BitAnd: "operator.and_"}


def _constant(m: Machine, node: ast.Constant) -> Node:
    span = m.scope.syntax.span(node)
    huge = type(node.value) is int and node.value.bit_length() > MAX_BITS
    return Node(span) if huge else Scalar(node.value, span, span)


def _name(m: Machine, node: ast.Name) -> Node:
    name, span = node.id, m.scope.syntax.span(node)
    if found := m.lookup(name, span):
        return found
    if name == "__file__":
        return Scalar(span.path, span)
    if name in _BUILTINS:
        return External(f"builtins.{name}", span)
    return m.importer.starred(m.scope.module, name, span) or Node(span)


def _attribute(m: Machine, node: ast.Attribute) -> Node:
    span = m.scope.syntax.span(node)
    return attribute(m, m.eval(node.value), Scalar(node.attr, span), span)


def _subscript(m: Machine, node: ast.Subscript) -> Node:
    base, span = m.eval(node.value), m.scope.syntax.span(node)
    if not isinstance(node.slice, ast.Slice):
        return item(m, base, m.eval(node.slice), span)
    limits = (node.slice.lower, node.slice.upper, node.slice.step)
    values = scalars([m.eval(limit) if limit else Scalar(None, span) for limit in limits])
    exact = values and all(value is None or isinstance(value, int) for value in values) and values[2] != 0
    cut = slice(*values) if values and exact else None
    if isinstance(base, Seq):
        made = m.seq(
            base.items[cut] if cut and base.complete else base.items, span, base.complete and bool(cut)
        )
        made.kind = base.kind
        return made
    if isinstance(base, Scalar) and isinstance(base.value, str) and cut:
        return Scalar(base.value[cut], span, None, base.assumed)
    return Part(base, Node(span), False, span, m.path)


def _listed(m: Machine, nodes: Sequence[ast.expr], span: Span, kind: str) -> Seq:
    made = m.seq((), span, kind=kind)
    for node in nodes:
        if isinstance(node, ast.Starred):
            extend(m, made, m.eval(node.value))
        elif made.complete or kind != "arguments":
            made.add(m.eval(node), m.scope.syntax.span(node))
        else:  # its position is not known
            escape(m.eval(node))
    return made


def _sequence(m: Machine, node: ast.List | ast.Tuple | ast.Set) -> Node:
    return _listed(m, node.elts, m.scope.syntax.span(node), type(node).__name__.lower())


def _dict(m: Machine, node: ast.Dict) -> Node:
    made = m.map(m.scope.syntax.span(node))
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            merge(m, made, m.eval(value))
        else:
            put(m, made, m.eval(key), m.eval(value), m.scope.syntax.span(value))
    return made


def _call(m: Machine, node: ast.Call) -> Node:
    syntax = m.scope.syntax
    callee, span = m.eval(node.func), syntax.span(node)
    return m.call(callee, _listed(m, node.args, span, "arguments"), keywords(m, node.keywords, span), span)


def keywords(m: Machine, nodes: Sequence[ast.keyword], span: Span) -> Map:
    syntax, made = m.scope.syntax, m.map(span)
    for keyword in nodes:
        value = m.eval(keyword.value)
        if keyword.arg:
            path, line, column, _, _ = syntax.span(keyword)
            name = Span(path, line, column, line, column + len(keyword.arg))
            made.put(Scalar(keyword.arg, name, name), value, syntax.span(keyword.value))
        elif isinstance(value, Map):
            made.update(value)
        else:
            used_whole(value)
            made.complete, made.spread = False, (*made.spread, value)
    return made


def _formatted(m: Machine, node: ast.JoinedStr) -> Node:
    span = m.scope.syntax.span(node)
    parts: list[Node] = []
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            value = m.eval(part.value)
            parts.append(
                value if part.conversion == -1 and not part.format_spec else Op("format", [value], span)
            )
        elif isinstance(part, ast.Constant):
            parts.append(Scalar(part.value, span))
    return join(m, parts, span)


def _binary(m: Machine, node: ast.BinOp) -> Node:
    pending = [node]
    while isinstance(left := pending[-1].left, ast.BinOp):  # a long `a | b | c` is as deep as it is long
        pending.append(left)
    value = m.eval(left)
    for step in reversed(pending):
        sites = [m.scope.syntax.span(side) for side in (step.left, step.right)]
        value = combine(m, type(step.op), [value, m.eval(step.right)], sites, m.scope.syntax.span(step))
    return value


def combine(m: Machine, kind: type, sides: list[Node], sites: list[Span], span: Span) -> Node:
    left, right = sides
    if kind is ast.BitOr and isinstance(left, Map) and isinstance(right, Map):
        made = m.map(span)
        merge(m, made, left)
        merge(m, made, right)
        return made
    if kind in _COMBINATORS and not (isinstance(left, Scalar) and isinstance(right, Scalar)):
        operands = Seq(sides, span)
        operands.sites = sites
        return record(m, Call(External(_COMBINATORS[kind], span), operands, Map(span), span, m.trace))
    return binary(m, kind, left, right, span)


def _compare(m: Machine, node: ast.Compare) -> Node:
    span = m.scope.syntax.span(node)
    values = [m.eval(side) for side in (node.left, *node.comparators)]
    tests = [binary(m, type(op), a, b, span) for op, a, b in zip(node.ops, values, values[1:], strict=False)]
    if len(tests) == 1:
        return tests[0]
    verdicts = [truth(m, test) for test in tests]
    return Op("and", tests, span) if None in verdicts else Scalar(all(verdicts), span)


def _unary(m: Machine, node: ast.UnaryOp) -> Node:
    value, span = m.eval(node.operand), m.scope.syntax.span(node)
    if isinstance(node.op, ast.Not):
        verdict = truth(m, value)
        return Op("not", [value], span) if verdict is None else Scalar(not verdict, span)
    if isinstance(node.op, ast.USub) and isinstance(value, Scalar) and isinstance(value.value, int | float):
        return Scalar(
            -value.value, span, span if isinstance(node.operand, ast.Constant) else None, value.assumed
        )
    return Node(span)


def _boolean(m: Machine, node: ast.BoolOp) -> Node:
    stops, span, path = isinstance(node.op, ast.Or), m.scope.syntax.span(node), m.path
    undecided: list[Node] = []
    for operand in node.values:
        value = m.eval(operand)
        verdict = truth(m, value)
        if verdict is stops or operand is node.values[-1]:
            break
        if verdict is None:
            undecided.append(value)
            m.path += (condition(value, not stops),)
    m.path = path
    if not undecided:
        return value
    if stops and isinstance(first := undecided[0], Scalar | Call):
        setting = first if isinstance(first, Scalar) else value if first.name.startswith("os.") else None
        if default := assumed(setting):
            return default
    return Op("or" if stops else "and", [*undecided, value], span)


def _choice(m: Machine, node: ast.IfExp) -> Node:
    test = m.eval(node.test)
    if (verdict := truth(m, test)) is not None:
        return m.eval(node.body if verdict else node.orelse)
    options = []
    for holds, side in ((True, node.body), (False, node.orelse)):
        with m.under(condition(test, holds)):
            options.append((m.eval(side), m.path))
    return one_of(options, m.scope.syntax.span(node))


def _comprehension(m: Machine, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Node:
    span, scope = m.scope.syntax.span(node), m.scope
    made = m.map(span) if isinstance(node, ast.DictComp) else m.seq((), span)

    def produce(depth: int) -> None:
        if depth < len(node.generators):
            generator = node.generators[depth]
            for value in each_pass(m, m.eval(generator.iter)):
                bind(m, generator.target, value, value.span)
                tests = [(test, truth(m, test)) for test in map(m.eval, generator.ifs)]
                if all(verdict is not False for _, verdict in tests):
                    with m.under(*(condition(test) for test, verdict in tests if verdict is None)):
                        produce(depth + 1)
        elif isinstance(node, ast.DictComp) and isinstance(made, Map):
            put(m, made, m.eval(node.key), m.eval(node.value))
        elif not isinstance(node, ast.DictComp) and isinstance(made, Seq):
            made.add(m.eval(node.elt))
            made.complete = made.complete and m.certain(made.born) and not isinstance(node, ast.SetComp)

    m.scope = scope.child()
    try:
        produce(0)
    finally:
        m.scope = scope
    return made


def bind(m: Machine, target: ast.expr, value: Node, site: Span) -> None:
    """Assign a value to a name, attribute, item or pattern. `site` is where the value is given."""
    if isinstance(target, ast.Name):
        m.assign(target.id, value)
        return
    span = m.scope.syntax.span(target)
    if isinstance(target, ast.Attribute):
        name = m.scope.syntax.word(target, target.attr)
        store(m, m.eval(target.value), Scalar(target.attr, name, name), value, site, span, is_attribute=True)
    elif isinstance(target, ast.Subscript):
        store(m, m.eval(target.value), m.eval(target.slice), value, site, span, is_attribute=False)
    elif isinstance(target, ast.Starred):
        bind(m, target.value, Node(span), site)
    elif isinstance(target, ast.Tuple | ast.List):
        exact = not any(isinstance(part, ast.Starred) for part in target.elts)
        for index, part in enumerate(target.elts):
            bind(m, part, item(m, value, Scalar(index, span) if exact else Node(span), span), site)
        if not exact:
            escape(value)


def function(m: Machine, node: FunctionSyntax) -> Function:
    made, spec = Function(node, m.scope, m.order), node.args
    made.branches = tuple(taken for taken in m.path if taken.kind == "if")
    positional = [*spec.posonlyargs, *spec.args]
    given = [
        *zip(positional[len(positional) - len(spec.defaults) :], spec.defaults, strict=True),
        *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
    ]
    made.defaults = {arg.arg: m.eval(default) for arg, default in given if default}
    if not m.trace.private:
        m.functions.append(made)
    return made


def _named(m: Machine, node: ast.NamedExpr) -> Node:
    m.assign(node.target.id, value := m.eval(node.value))
    return value


def _yield(m: Machine, node: ast.Yield | ast.YieldFrom) -> Node:
    span = m.scope.syntax.span(node)
    value = m.eval(node.value) if node.value else Scalar(None, span)
    for one in each_pass(m, value) if isinstance(node, ast.YieldFrom) else [value]:
        m.frames[-1].yields.append(Return(one, m.path, span))
    return Node(span)


EXPRESSIONS: dict[type, Callable[[Machine, Any], Node]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.Attribute: _attribute,
    ast.Subscript: _subscript,
    ast.Dict: _dict,
    ast.Call: _call,
    ast.JoinedStr: _formatted,
    ast.BinOp: _binary,
    ast.Compare: _compare,
    ast.UnaryOp: _unary,
    ast.BoolOp: _boolean,
    ast.IfExp: _choice,
    ast.Lambda: function,
    ast.NamedExpr: _named,
    ast.Await: lambda m, node: m.eval(node.value),
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), _sequence),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp), _comprehension),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), _yield),
}
