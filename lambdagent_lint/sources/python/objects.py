"""Reading and writing attributes and items."""

import os
from collections.abc import Callable

from ...model import Span
from ..nodes import Map, Node, Scalar, Seq, is_null, text_of
from .alternatives import escape, narrow, one_of
from .definitions import Class, Function, Module
from .machine import Machine, moved
from .values import (
    Call,
    Computed,
    External,
    FilePath,
    Member,
    OneOf,
    Part,
    Write,
    implies,
    maybe,
    name_in,
    root_of,
    steps_of,
)


class Super(Node):
    __slots__ = ("after", "instance")

    def __init__(self, instance: Node, after: Class, span: Span) -> None:
        self.span = span
        self.instance = instance
        self.after = after


def each(m: Machine, value: OneOf, span: Span, action: Callable[[Node], Node | None]) -> Node:
    """Do something with each option. One that is None would raise, so it is taken not to occur."""
    live = [(o, path) for o, path in zip(value.options, value.paths, strict=True) if not is_null(o)]
    if len(live) == 1:
        return action(live[0][0]) or Node(span)
    results = []
    for option, path in live:
        with m.under(*(condition for condition in path if condition not in m.path)):
            results.append((action(option) or Node(span), path))
    return one_of(results, span)


def attribute(m: Machine, base: Node, key: Scalar, span: Span) -> Node:
    name = key.value
    found: Node | None = None
    if isinstance(base, External):
        return m.importer.external(f"{base.name}.{name}", span)
    if isinstance(base, Call):
        found = _of_instance(m, base, name, span)
    elif isinstance(base, Module):
        found = m.steady(m.importer.member(base, name, span), name, span)
    elif isinstance(base, Class):
        found = _of_class(m, base, name, span)
    elif isinstance(base, OneOf):
        return each(m, base, span, lambda option: attribute(m, option, key, span))
    elif isinstance(base, Super):
        cls = base.instance.cls if isinstance(base.instance, Call) else base.instance
        member = cls.member(name, base.after) if isinstance(cls, Class) else None
        if member is None and name != "__init__":
            base = base.instance
        found = _bound(m, member, base.instance, span) if member and isinstance(base, Super) else None
    elif isinstance(base, Member) and name in ("name", "value"):
        found = Scalar(base.name if name == "name" else base.value, span)
    elif isinstance(base, Function):
        found = _of_function(base, name, span)
    elif isinstance(base, FilePath) and name == "parent":
        found = FilePath(os.path.dirname(base.path), span)
    return moved(found, span) if found else _unknown_part(m, base, key, True, span)


def _of_function(function: Function, name: str, span: Span) -> Node | None:
    if own := function.attributes.get(name):
        return own
    if name == "name" and function.decorators:  # a decorator made a tool of it
        decorator = function.decorators[-1]
        return decorator.argument(0, "name_override") or Scalar(function.shown.name, span)
    return Scalar(function.shown.name, span) if name == "__name__" else None


def _of_class(m: Machine, cls: Class, name: str, span: Span) -> Node | None:
    member = cls.member(name)
    if name == "__name__":
        return Scalar(cls.name, span)
    if cls.extends("enum") and member and not isinstance(member, Function):
        if name_in(member, "enum") == "auto" and cls.extends("enum") == "StrEnum":
            member = Scalar(name.lower(), span)
        return Member(cls, name, member, span) if isinstance(member, Scalar) else None
    if isinstance(member, Function):
        return member.bind(cls) if member.binding == "class" else member
    return None if member is None or isinstance(member, Computed) else m.steady(member, name, span)


def _of_instance(m: Machine, instance: Call, name: str, span: Span) -> Node | None:
    if own := instance.attributes.get(name):
        own = narrow(own, m.path)
        return own if instance.trace is m.trace else m.steady(own, name, span)
    given = instance.kwargs.get(name)
    if cls := instance.cls:
        if name == "__class__":
            return cls
        if member := cls.member(name):
            if isinstance(member, Function | Computed):
                return _bound(m, member, instance, span)
            if given is None and name not in cls.fields:
                return m.steady(member, name, span)
        if name in cls.fields:
            return given or _field_default(instance, cls, member)
    # A framework keeps the objects and the name that it is given, but may convert or fill the rest.
    return given if isinstance(given, Call) or (name == "name" and text_of(given)) else None


def _field_default(instance: Call, cls: Class, member: Node | None) -> Node | None:
    if isinstance(member, Call) and name_in(member, "pydantic", "dataclasses") in ("Field", "field"):
        member = member.argument(0, "default")
    if (
        not instance.kwargs.complete
        or instance.escaped
        or (isinstance(member, Scalar) and member.value is ...)
    ):
        return None
    if cls.extends("pydantic_settings", "pydantic") == "BaseSettings":
        return assumed(member)
    return member


def assumed(value: Node | None) -> Scalar | None:
    """A default that something outside the code can override. An empty one says nothing about the value."""
    if isinstance(value, Scalar) and value.value not in (None, ""):
        return Scalar(value.value, value.span, value.literal, assumed=True)
    return None


def _bound(m: Machine, member: Node, instance: Node, span: Span) -> Node:
    if isinstance(member, Computed):
        return member.compute(instance)
    if not isinstance(member, Function) or member.binding == "static":
        return member
    if member.binding == "class" and isinstance(instance, Call) and instance.cls:
        return member.bind(instance.cls)
    return m.invoke(member.bind(instance), span) if member.binding == "property" else member.bind(instance)


def item(m: Machine, base: Node, key: Node, span: Span) -> Node:
    if isinstance(base, OneOf):
        return each(m, base, span, lambda option: item(m, option, key, span))
    if isinstance(base, Map):
        if not isinstance(key, Scalar):
            return any_of([entry.value for entry in base.entries.values()], base.complete, span)
        if found := base.get(key.value):
            return narrow(found, m.path)
    elif isinstance(base, Seq):
        if not (isinstance(key, Scalar) and isinstance(key.value, int) and base.complete):
            return any_of(base.items, base.complete, span)
        if -len(base.items) <= key.value < len(base.items):
            return base.items[key.value]
    elif isinstance(base, Part) and isinstance(base.base, FilePath) and base.name == "parents":
        if isinstance(key, Scalar) and key.value in range(20):
            return FilePath(os.path.normpath(os.path.join(base.base.path, *[".."] * (key.value + 1))), span)
    elif isinstance(base, Class) and not base.extends("enum"):
        return base
    return _unknown_part(m, base, key, False, span)


def any_of(values: list[Node], complete: bool, span: Span) -> Node:
    """One of the values, with no telling which."""
    options = values if complete else [*values, Node(span)]
    return one_of([(option, (maybe(span),)) for option in options], span)


def _unknown_part(m: Machine, base: Node, key: Node, is_attribute: bool, span: Span) -> Node:
    part = Part(base, key, is_attribute, span, m.path)
    part.in_try = m.try_depth > 0
    if m.stored and (written := m.stored.get(steps_of(part))):
        return narrow(written, m.path)
    missing = isinstance(base, Map) and base.complete and not is_attribute
    if m.trace.private or missing or _is_a_result(m, root_of(base)):
        m.trace.reads.append(part)
    return part


def _is_a_result(m: Machine, root: Node) -> bool:
    return isinstance(root, Call) and (root.name == "operator.or_" or m.importer.is_framework(root.name))


def store(
    m: Machine, base: Node, key: Node, value: Node, site: Span, target: Span, is_attribute: bool
) -> None:
    """`base.key = value` or `base[key] = value`."""
    if isinstance(base, OneOf):
        each(m, base, target, lambda option: store(m, option, key, value, site, target, is_attribute))
    elif isinstance(base, Map) and not is_attribute:
        put(m, base, key, value, site)
    elif isinstance(base, Seq):
        base.complete = False
        escape(value)
    elif isinstance(base, Call) and is_attribute and isinstance(key, Scalar) and may_change(m, base):
        if isinstance(value, Call) and not value.variable:
            value.variable = key.value
        old = base.attributes.get(key.value)
        if old is None and not (base.cls and base.cls.member(key.value) is None):
            old = Node(site)
        base.attributes.put(key, m.overwrite(old, value, base.conditions), site)
    elif isinstance(base, Function) and isinstance(key, Scalar) and not m.trace.private:
        base.attributes.put(key, m.overwrite(base.attributes.get(key.value) or Node(site), value, ()), site)
    elif isinstance(base, Class | Module) and isinstance(key, Scalar) and not m.trace.private:
        names = base.members if isinstance(base, Class) else base.scope.values if base.scope else {}
        names[key.value] = m.overwrite(names.get(key.value), value, ())
    else:
        _store_unknown(m, Part(base, key, is_attribute, target, m.path), value)


def may_change(m: Machine, instance: Call) -> bool:
    return not m.trace.private or instance.trace is m.trace


def _store_unknown(m: Machine, part: Part, value: Node) -> None:
    root, steps = steps_of(part)
    if steps[-2:-1] == ("?",) and part.is_attribute and not m.trace.private:
        m.set_on_any[steps[-1]].add(part.span.path)
    if isinstance(root, Call) and may_change(m, root):
        root.changed |= {steps[0]}
    if m.trace.private:
        m.trace.writes.append(Write(part, value))
    else:
        escape(value)
    if "?" not in steps:
        old = m.stored.get((root, steps), part)
        m.stored[root, steps] = m.overwrite(old, value, m.trace.conditions)


def put(m: Machine, mapping: Map, key: Node, value: Node, site: Span | None = None) -> None:
    if not isinstance(key, Scalar):
        mapping.complete = False
        escape(value)
    elif m.certain(mapping.born):
        mapping.put(key, value, site)
    elif owns(m, mapping):
        old = mapping.get(key.value)
        mapping.complete = mapping.complete and old is not None
        mapping.put(key, m.overwrite(old or Node(key.span), value, mapping.born), site)


def owns(m: Machine, container: Seq | Map) -> bool:
    """Whether the running code may change it: an extractor's trace leaves older values as they are."""
    return not m.trace.private or implies(container.born, m.trace.conditions)
