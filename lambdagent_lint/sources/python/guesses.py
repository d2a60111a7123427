"""Runs the functions that nothing was seen to call, with unknown arguments, since they may define agents."""

from collections.abc import Callable

from ..nodes import Map, Scalar, Seq
from .alternatives import escape
from .calls import enter
from .definitions import Class, Function, FunctionSyntax
from .machine import Machine
from .objects import assumed
from .values import Call, Trace, maybe


def run_uncalled(m: Machine, wanted: Callable[[Function], bool]) -> None:
    """Callers tend to stand below what they call, so functions are tried from the last one up."""
    tried: dict[FunctionSyntax, Function] = {}
    while m.functions:
        function = m.functions.pop()
        if function.syntax not in tried and wanted(function):
            tried[function.syntax] = function
            _run_once(m, function)
    # A guess gives way to a real call, which need not reach all that the guess did.
    for function in tried.values():
        _run_once(m, function)


def _has_run(m: Machine, function: Function) -> bool:
    return any(not trace.superseded for trace in m.runs.get(function.syntax, ()))


def _run_once(m: Machine, function: Function) -> None:
    if _has_run(m, function):
        return
    if function.owner and function.binding != "static":
        _run_methods(m, function.owner)
    else:
        _guess(m, function)


def _run_methods(m: Machine, cls: Class) -> None:
    """Methods tend to stand in the order in which they are used, but one that another calls waits for it."""
    methods = [method for _, method in cls.methods() if method.owner is cls and method.name != "__init__"]
    if cls.extends("enum"):
        return
    # A class with subclasses is most likely used through one of them.
    family = [cls, *cls.subclasses]
    made = (made for other in family for made in other.instances if not made.trace.superseded)
    instance = next(made, None) or _guess_instance(m, family[-1])
    if instance is None:
        return
    text = instance.span.path and methods and methods[0].scope.syntax.source.text
    for method in sorted(methods, key=lambda method: f"self.{method.name}(" in (text or "")):
        if not _has_run(m, method):
            bound = (
                method
                if method.binding == "static"
                else method.bind(cls if method.binding == "class" else instance)
            )
            _guess(m, bound)


def _guess_instance(m: Machine, cls: Class) -> Call | None:
    method = next((method for _, method in cls.methods()), None)
    if method is None:
        return None
    trace, instance = _new_trace(method), None
    with m.apart(trace, method.scope, cls.span):
        initialiser = cls.member("__init__")
        given = (
            _arguments(initialiser.bind(cls)) if isinstance(initialiser, Function) else Map(cls.span, False)
        )
        instance = m.call(cls, Seq((), cls.span), given, cls.span)
    m.guesses[cls].append(trace)
    if isinstance(instance, Call):
        instance.escaped = True
        return instance
    return None


def _guess(m: Machine, function: Function) -> None:
    trace = _new_trace(function)
    if (
        function.bound
        and isinstance(instance := function.bound[0], Call)
        and instance.trace.guessed
        and instance.cls
    ):
        m.guesses[instance.cls].append(trace)
    with m.apart(trace, function.scope, function.span):
        frame = enter(
            m, function, Seq((), function.span, complete=False), _arguments(function), function.span
        )
        escape(*(way.value for way in (*frame.returns, *frame.yields)))
        if function.memoized and function.bound and len(frame.returns) == 1:
            function.origin.results.setdefault(function.bound[0], frame.returns[0].value)
    m.guesses[function.syntax].append(trace)


def _new_trace(function: Function) -> Trace:
    as_of = function.order if function.span.path.endswith(".ipynb") else None
    return Trace(conditions=(*function.branches, maybe(function.span)), guessed=True, as_of=as_of)


def _arguments(function: Function) -> Map:
    """Unknown arguments, except that a default is taken as the likely value."""
    given = Map(function.span, complete=False)
    for name, default in function.defaults.items():
        if likely := assumed(default):
            given.put(Scalar(name, default.span), likely)
    return given
