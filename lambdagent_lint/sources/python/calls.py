"""Calls: followed into the project's own functions and classes, and recorded where they leave it."""

import ast
import sys

from ...model import Span
from ..limits import MAX_CALL_DEPTH, MAX_IDLE_CALL_STEPS
from ..nodes import Container, Map, Node, Scalar, Seq, is_null
from .alternatives import escape, is_method, one_of
from .definitions import Class, Function, Scope
from .library import LIBRARY
from .machine import Frame, Machine
from .methods import call_method
from .objects import Super, attribute, each, may_change
from .operators import used_whole
from .values import Call, External, OneOf, Part, Return, name_in, root_of, steps_of

_COSTLY = 150  # steps


def call(m: Machine, callee: Node, args: Seq, kwargs: Map, span: Span) -> Node:
    m.step()
    if isinstance(callee, Function):
        return call_function(m, callee, args, kwargs, span)
    if isinstance(callee, Class):
        return _instantiate(m, callee, args, kwargs, span)
    if isinstance(callee, OneOf):
        return each(m, callee, span, lambda option: call(m, option, args, kwargs, span))
    if isinstance(callee, Part):
        if isinstance(callee.base, Super):
            return _initialise_base(callee.base, args, kwargs, span)
        if isinstance(callee.base, External) and not callee.is_attribute:  # `Agent[Context](...)`
            callee = callee.base
    elif isinstance(callee, Call) and callee.cls and callee.cls.member("__call__"):
        return call(m, attribute(m, callee, Scalar("__call__", span), span), args, kwargs, span)
    elif isinstance(callee, Call) and callee.name == "functools.partial" and callee.args.items:
        fixed, named = Seq(callee.args.items[1:], span, callee.args.complete), Map(span)
        fixed.extend(args)
        named.update(callee.kwargs)
        named.update(kwargs)
        return call(m, callee.args.items[0], fixed, named, span)
    made = Call(callee, args, kwargs, span, m.trace)
    known = LIBRARY.get(made.name) or (call_method if made.method else None)
    if known and (result := known(m, made)):
        return result
    if isinstance(callee, Call) and len(args.items) == 1 and isinstance(args.items[0], Function):
        callee.decorates = args.items[0]  # a decorator with arguments, applied by hand
    return record(m, made)


def record(m: Machine, made: Call) -> Node:
    """Note a call that is not followed, and let what it is given escape unless its code is known to us."""
    made.conditions, made.order = m.path, m.tick()
    made.in_async, made.within = m.frames[-1].in_async, m.within
    given = [*made.args.items, *(entry.value for entry in made.kwargs.entries.values())]
    used_whole(*given)
    holder = steps_of(made.callee)[0]
    if isinstance(holder, Call) and may_change(m, holder):
        holder.attach(made)
    root = root_of(made)
    origin = root.name if isinstance(root, External | Call) else ""
    m.trace.calls.append(made)
    if m.importer.is_framework(origin):
        m.idle = 0
        return m.builtin(made) or made
    if not _harmless(made, origin, given):
        escape(*given)
    return made


def _harmless(made: Call, origin: str, given: list[Node]) -> bool:
    package = origin.partition(".")[0]
    if package in ("logging", "loguru", "rich", "IPython", "operator"):
        return True
    return (
        package in sys.stdlib_module_names
        and bool(made.name)
        and not any(isinstance(v, Function) or is_method(v) for v in given)
    )


def call_function(m: Machine, function: Function, args: Seq, kwargs: Map, span: Span) -> Node:
    origin, instance = function.origin, function.bound[0] if function.bound else None
    if origin.decorators:
        origin.called_at[span] = m.path
    remembered = function.memoized and not args.items and not kwargs.entries
    if remembered and instance in origin.results:
        return origin.results[instance]
    active = sum(frame.function is not None and frame.function.origin is origin for frame in m.frames)
    barren = not m.trace.private and (function.syntax in m.barren or not m.matters(origin))
    replaced = m.trace.guessed and function.owner is not None and function.is_stub
    if active or barren or replaced or len(m.frames) > MAX_CALL_DEPTH or m.idle > MAX_IDLE_CALL_STEPS:
        escape(*function.bound)
        return record(m, Call(function, args, kwargs, span, m.trace))
    steps = m.steps
    frame = enter(m, function, args, kwargs, span)
    if m.idle >= m.steps - steps > _COSTLY and not any(isinstance(r.value, Container) for r in frame.returns):
        m.barren.add(function.syntax)
    if frame.yields:
        if function.decorator(("contextmanager", "asynccontextmanager"), "contextlib"):
            return frame.yields[0].value
        certain = len(frame.returns) < 2 and all(way.conditions == m.path for way in frame.yields)
        return m.seq((way.value for way in frame.yields), span, complete=certain)
    result = _result(frame.returns, span)
    if remembered and not m.trace.private:
        origin.results[instance] = result
    return result


def enter(m: Machine, function: Function, args: Seq, kwargs: Map, span: Span) -> Frame:
    """Run a function's body."""
    syntax = function.syntax
    if not m.trace.private:
        m.runs[syntax].append(m.trace)
        supersede(m, syntax)
    scope, path, frame = m.scope, m.path, Frame(function, function.is_async or m.frames[-1].in_async)
    m.scope = _bind(m, function, args, kwargs, span)
    m.frames.append(frame)
    try:
        if isinstance(syntax, ast.Lambda):
            frame.returns.append(Return(m.eval(syntax.body), m.path, m.scope.syntax.span(syntax.body)))
        elif not m.run(syntax.body):
            frame.returns.append(Return(Scalar(None, function.span), m.path, function.span, implicit=True))
    finally:
        m.frames.pop()
        m.scope, m.path = scope, path
    return frame


def supersede(m: Machine, definition: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | Class) -> None:
    for guess in m.guesses.get(definition, ()):
        guess.superseded = guess.superseded or guess is not m.trace


def _result(returns: list[Return], span: Span) -> Node:
    """What a call returns. A None for a caught exception is left out: the run does not go on with it."""
    usual = [r for r in returns if not (is_null(r.value) and any(c.kind == "except" for c in r.conditions))]
    return one_of([(way.value, way.conditions) for way in usual or returns], span)


def _bind(m: Machine, function: Function, args: Seq, kwargs: Map, span: Span) -> Scope:
    scope, spec = function.scope.child(), function.syntax.args
    scope.function = function
    names = [arg.arg for arg in (*spec.posonlyargs, *spec.args)]
    given = [*function.bound, *args.items]
    values = scope.values = dict(zip(names, given, strict=False))
    keywords = m.map(span)
    for source in filter(None, (function.bound_keywords, kwargs)):
        keywords.update(source)
    certain = args.complete and keywords.complete
    for name in [*names[len(given) :], *(arg.arg for arg in spec.kwonlyargs)]:
        if entry := keywords.entries.pop(name, None):
            values[name] = entry.value
        else:
            values[name] = (function.defaults.get(name) if certain else None) or Node(span)
    if spec.vararg:
        values[spec.vararg.arg] = m.seq(given[len(names) :], span, args.complete, "tuple")
    if spec.kwarg:
        values[spec.kwarg.arg] = keywords
    scope.parameters = set(values)
    return scope


def _instantiate(m: Machine, cls: Class, args: Seq, kwargs: Map, span: Span) -> Node:
    if cls.extends("typing", "typing_extensions") == "TypedDict":
        return call(m, External("builtins.dict", span), args, kwargs, span)
    if cls.extends("enum"):
        return Node(span)
    instance = Call(cls, args, kwargs, span, m.trace)
    instance.cls, instance.conditions, instance.order, instance.within = cls, m.path, m.tick(), m.within
    instance.name = next(
        (b.name for b in cls.foreign if isinstance(b, External) and m.importer.is_framework(b.name)),
        cls.foreign_name,
    )
    if not m.trace.private:
        cls.instances.append(instance)
        supersede(m, cls)
    if isinstance(initialiser := cls.member("__init__"), Function):
        instance.args, instance.kwargs = Seq((), span), Map(span, complete=False)
        call_function(m, initialiser.bind(instance), args, kwargs, span)
    elif not cls.foreign or cls.extends("typing") == "NamedTuple":
        instance.kwargs = m.map(span, args.complete)
        for name, value in zip(cls.fields, args.items, strict=False):
            instance.kwargs.put(Scalar(name, value.span), value)
        instance.kwargs.update(kwargs)
    if finish := next((c.on_instance for c in cls.lineage if c.on_instance), None):
        finish(instance)
    for hook in ("__post_init__", "model_post_init"):
        if isinstance(after := cls.member(hook), Function):
            m.invoke(after.bind(instance), span)
    if m.importer.is_framework(instance.name):
        m.idle = 0
        m.trace.calls.append(instance)
        return m.builtin(instance) or instance
    if any(
        not name_in(base, "pydantic", "pydantic_settings", *sys.stdlib_module_names) for base in cls.foreign
    ):
        escape(instance.args, *(entry.value for entry in instance.kwargs.entries.values()))
    return instance


def _initialise_base(base: Super, args: Seq, kwargs: Map, span: Span) -> Node:
    if isinstance(base.instance, Call):
        base.instance.args, base.instance.kwargs = args, kwargs
    return Scalar(None, span)
