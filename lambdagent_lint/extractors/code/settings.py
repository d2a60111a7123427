"""The settings of an object that Python code makes, and the texts among them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...model import Prompt, Span, written
from ...sources.nodes import Map, Node, Scalar, Seq, is_null, text_of
from ...sources.python import Call, Class, External, Function, Text, implies
from ..fields import Fields, value_of

if TYPE_CHECKING:
    from ..project import Project


def arguments_of(call: Call, positional: Sequence[str] = (), owner: str = "") -> Fields:
    """A call's arguments by name. `positional` names those that may be given without a keyword."""
    named = Map(call.span, call.args.complete or len(call.args.items) >= len(positional))
    for name, (value, site) in zip(positional, call.args.located(), strict=False):
        named.put(Scalar(name, site), value, site)
    named.update(call.kwargs)
    return Fields(named, owner, head_of(call))


def settings_of(call: Call, positional: Sequence[str] = (), owner: str = "") -> Fields:
    """An object's settings in the end: its arguments, a subclass's defaults, and what was changed later.

    Check unknown keys on `arguments_of`, since code may hang any attribute on an object.
    """
    fields = arguments_of(call, positional, owner)
    settings = fields.map
    for name, (span, _) in call.cls.fields.items() if call.cls else ():
        if name not in settings and call.cls and (default := call.cls.member(name)):
            settings.put(Scalar(name, span), default if settings.complete else Node(span))
    settings.update(call.attributes)
    for change in call.inner_calls():
        receiver = getattr(change.receiver, "base", None)
        if receiver is call and (changed := getattr(change.receiver, "name", None)):
            _apply(settings, changed, change, implies(call.conditions, change.conditions))
    for name in sorted(call.changed | (call.maybe_set - settings.entries.keys())):
        key = entry.key if (entry := settings.entries.get(name)) else Scalar(name, fields.span, assumed=True)
        settings.put(key, Node(fields.site(name)))
    return fields


def _apply(settings: Map, name: str, change: Call, certain: bool) -> None:
    """A call such as `agent.tools.append(x)`."""
    if change.method not in ("append", "extend", "insert", "remove", "pop", "clear", "update"):
        return
    old, entry = settings.get(name), settings.entries.get(name)
    key, site = (entry.key, entry.site) if entry else (Scalar(name, change.span), change.span)
    if change.method == "update" or isinstance(old, Map):
        settings.put(key, Node(site), site)
        return
    items = Seq((), site, certain and (isinstance(old, Seq) or (old is None and settings.complete)))
    if isinstance(old, Seq):
        items.extend(old)
    added = change.args.items[-1:]
    if change.method == "extend" and added and isinstance(added[0], Seq):
        items.extend(added[0])
    elif change.method in ("append", "insert") and added:
        items.add(added[0], change.args.sites[-1])
    else:
        items.complete = False
    settings.put(key, items, site)


def head_of(call: Call) -> Span:
    """Where a finding about a whole call points: the `Agent` of `Agent(...)`, or else the call."""
    head = call.callee.span
    starts_it = head[:3] == call.span[:3] and head.end_line == head.line
    return head if starts_it and isinstance(call.callee, External) else call.span


def label_of(node: Node | None) -> str:
    """The user's name for a value: its variable, its function or class, or its own text. May be ""."""
    if isinstance(node, Call):
        return node.variable or (node.cls.name if node.cls else node.name.rpartition(".")[2])
    if isinstance(node, Function | Class | External):
        return node.name.rpartition(".")[2]
    return text_of(node) or ""


def prompt_of(key: str, node: Node | None, required: bool = False) -> Prompt:
    """Instructions, as far as their text is known. Null counts as unset."""
    if isinstance(node, Text):
        return Prompt(key, written(node.known, node.span), required, exact=False)
    return Prompt(key, value_of(None if is_null(node) else node, str), required)


def locate(project: "Project", text: Node, needle: str) -> Span:
    """Where a part of a string, such as a placeholder, is spelt out; or else where the string is."""
    for part in text.parts if isinstance(text, Text) else [text]:
        if isinstance(part, Scalar) and needle in str(part.value):
            within = part.literal or part.span
            file = project.file(within.path)
            if file and file.source and (found := file.source.find(needle, within)):
                return found
    return text.span
