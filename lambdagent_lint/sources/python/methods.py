"""The methods of strings, lists, dicts and paths. None means that a call is not one that we work out."""

import os
import string
from typing import Any

from ..limits import MAX_STRING, MAX_UNROLLED
from ..nodes import Map, Node, Scalar, Seq
from .alternatives import escape, narrow, one_of
from .library import read_file
from .machine import Machine
from .objects import any_of, owns, put
from .operators import extend, is_text, join, path_of, scalar, scalars, used_whole
from .values import Call, FilePath, Text, maybe

_PURE = {"capitalize", "casefold", "endswith", "isdigit", "lower", "lstrip", "removeprefix", "removesuffix"}
_PURE |= {"replace", "rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "title", "upper"}


def call_method(m: Machine, call: Call) -> Node | None:
    receiver = call.receiver
    if isinstance(receiver, Seq):
        return _of_list(m, receiver, call)
    if isinstance(receiver, Map):
        return _of_dict(m, receiver, call)
    if isinstance(receiver, FilePath):
        return _of_path(m, receiver, call)
    return _of_text(m, receiver, call) if receiver and is_text(receiver) else None


def _of_text(m: Machine, text: Node, call: Call) -> Node:
    method, args, span = call.method, call.args.items, call.span
    if method == "join" and args and isinstance(listed := args[0], Seq) and listed.complete:
        return join(m, [part for item in listed.items for part in (text, item)][1:], span)
    if not isinstance(text, Scalar):
        return (
            text
            if method.endswith("strip")
            else Text([Node(span)], span)
            if method == "format"
            else Node(span)
        )
    if method == "format":
        return _format(m, text, call)
    values = scalars(args)
    if method in _PURE and values is not None and not call.kwargs.entries:
        if method == "replace" and len(text.value) * len(str(values[-1:])) > MAX_STRING * 10:
            return Text([Node(span)], span)
        try:
            result = getattr(text.value, method)(*values)
        except (TypeError, ValueError):
            return Node(span)
        if isinstance(result, list):
            pieces = (scalar(m, piece, span, text) for piece in result[:MAX_UNROLLED])
            return m.seq(pieces, span, not text.assumed and len(result) <= MAX_UNROLLED)
        return scalar(m, result, text.literal or span, text)
    return Text([Node(span)], span) if method in ("join", "replace") else Node(span)


def _format(m: Machine, template: Scalar, call: Call) -> Node:
    used_whole(*call.args.items, *(entry.value for entry in call.kwargs.entries.values()))
    parts: list[Node] = []
    position, span = 0, template.literal or template.span
    try:
        for literal, name, spec, conversion in string.Formatter().parse(template.value):
            parts.append(Scalar(literal, span, None, template.assumed))
            if name is not None:
                index = int(name) if name.isdigit() else None if name else position
                value = None if spec or conversion else call.argument(index, name)
                parts.append(value or Node(call.span))
                position += not name
    except ValueError:
        return Node(call.span)
    return join(m, parts, span)


def _of_list(m: Machine, items: Seq, call: Call) -> Node:
    method, args, span = call.method, call.args, call.span
    if method == "copy":
        copied = m.seq((), span, kind=items.kind)
        copied.extend(items)
        return copied
    if method in ("index", "count") or not owns(m, items):
        return Node(span)
    certain = m.certain(items.born)
    if method in ("append", "add") and args.items and len(items.items) < MAX_UNROLLED:
        items.add(args.items[0], args.sites[0])
    elif method in ("extend", "update") and args.items:
        extend(m, items, args.items[0])
    elif method == "insert" and len(args.items) == 2:
        index = args.items[0].value if isinstance(args.items[0], Scalar) else None
        certain = certain and isinstance(index, int) and abs(index) < MAX_UNROLLED
        items.items.insert(index if certain and index else 0, args.items[1])
        items.sites.insert(index if certain and index else 0, args.sites[1])
    else:
        items.complete = False
        return any_of(items.items, False, span)
    items.complete = items.complete and certain
    return Scalar(None, span)


def _of_dict(m: Machine, mapping: Map, call: Call) -> Node | None:
    method, span = call.method, call.span
    key, fallback = call.argument(0), call.argument(1) or Scalar(None, span)
    if method in ("get", "pop", "setdefault") and key:
        found = _lookup(m, mapping, key, fallback, call)
        if method == "setdefault" and not (isinstance(key, Scalar) and key.value in mapping):
            put(m, mapping, key, found)
        elif method == "pop":
            remove(m, mapping, key)
        return found
    if method in ("keys", "values", "items"):
        pairs = [(entry.key, narrow(entry.value, m.path)) for entry in mapping.entries.values()]
        if method == "items":
            return m.seq((m.seq(pair, pair[0].span, kind="tuple") for pair in pairs), span, mapping.complete)
        return m.seq((pair[method == "values"] for pair in pairs), span, mapping.complete)
    if method == "copy":
        copied = m.map(mapping.span)
        copied.update(mapping)
        return copied
    if method == "update":
        for source in [*call.args.items, call.kwargs]:
            merge(m, mapping, source)
        return Scalar(None, span)
    if method in ("clear", "popitem"):
        escape(mapping)
    return None


def _lookup(m: Machine, mapping: Map, key: Node, fallback: Node, call: Call) -> Node:
    if not isinstance(key, Scalar):
        return any_of(
            [*(entry.value for entry in mapping.entries.values()), fallback], mapping.complete, call.span
        )
    if found := mapping.get(key.value):
        return narrow(found, m.path)
    return fallback if mapping.complete else Node(call.span)


def remove(m: Machine, mapping: Map, key: Node) -> None:
    if isinstance(key, Scalar) and m.certain(mapping.born):
        mapping.entries.pop(key.value, None)
    elif owns(m, mapping) and (not isinstance(key, Scalar) or key.value in mapping):
        _doubt(mapping, [key.value] if isinstance(key, Scalar) else list(mapping.entries), key)


def merge(m: Machine, mapping: Map, source: Node) -> None:
    """`mapping.update(source)`."""
    if not owns(m, mapping):
        return
    if not isinstance(source, Map) or not source.complete:
        used_whole(source)
        mapping.spread = (*mapping.spread, *(source.spread if isinstance(source, Map) else [source]))[:64]
        _doubt(mapping, list(mapping.entries), source)
    for entry in list(source.entries.values()) if isinstance(source, Map) else ():
        put(m, mapping, entry.key, entry.value, entry.site)


def _doubt(mapping: Map, keys: list[Any], cause: Node) -> None:
    mapping.complete = False
    for entry in (mapping.entries[key] for key in keys):
        options = [(entry.value, ()), (Node(cause.span), (maybe(cause.span),))]
        mapping.put(entry.key, one_of(options, entry.site), entry.site)


def _of_path(m: Machine, path: FilePath, call: Call) -> Node | None:
    method, span = call.method, call.span
    if method in ("resolve", "absolute", "expanduser"):
        return path
    if method in ("read", "read_text"):
        return read_file(m, path, span)
    if method == "open" and "r" in (path_of(call.argument(0, "mode")) or "r"):
        return path
    names = [path_of(name) for name in call.args.items]
    if method in ("joinpath", "with_name") and None not in names:
        start = path.path if method == "joinpath" else os.path.dirname(path.path)
        return FilePath(os.path.join(start, *map(str, names)), span)
    return None
