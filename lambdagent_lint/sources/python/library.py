"""The functions of the standard library and PyYAML that we work out. None leaves a call as it is."""

import inspect
import os
import textwrap
from collections.abc import Callable
from typing import Any

from ...model import Span
from ..files import File
from ..limits import MAX_UNROLLED
from ..nodes import Map, Node, Scalar, Seq, is_null, text_of
from .alternatives import escape
from .definitions import Class, Function
from .machine import Frame, Machine
from .objects import Super, assumed, attribute, put, store
from .operators import extend, is_text, join, path_of, scalar, scalars, truth, used_whole
from .values import Call, FilePath, Op, Text, name_in

Known = Callable[[Machine, Call], Node | None]
LIBRARY: dict[str, Known] = {}
_TYPES: dict[str, type] = {"str": str, "int": int, "float": float, "bool": bool, "list": list, "dict": dict}


class Contents(Scalar):
    """The text of a file of the project."""

    __slots__ = ("file",)

    file: File


class Range(Node):
    __slots__ = ("numbers",)

    numbers: range


def _known(*names: str) -> Callable[[Known], Known]:
    def register(function: Known) -> Known:
        LIBRARY.update({name if "." in name else f"builtins.{name}": function for name in names})
        return function

    return register


def _pure(name: str, function: Callable[..., Any]) -> None:
    def apply(m: Machine, call: Call) -> Node | None:
        given = [Scalar(a.path, a.span) if isinstance(a, FilePath) else a for a in call.args.items]
        values = scalars(given)
        if values is None or not call.args.complete or call.kwargs.entries:
            return given[0] if len(given) == 1 and isinstance(given[0], Text) and "." in name else None
        try:
            result = function(*values)
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            return Node(call.span)
        text = given[0] if given else None
        return scalar(
            m, result, (isinstance(text, Scalar) and is_text(text) and text.literal) or call.span, *given
        )

    _known(name)(apply)


for _function in (int, float, abs, min, max):
    _pure(_function.__name__, _function)
for _name in ("join", "dirname", "basename", "normpath"):
    _pure(f"os.path.{_name}", getattr(os.path, _name))
_pure("textwrap.dedent", textwrap.dedent)
_pure("inspect.cleandoc", inspect.cleandoc)


def elements(m: Machine, value: Node) -> Seq:
    """What a loop over a value gets, as far as that is known."""
    listed = m.seq((), value.span)
    if isinstance(value, Range) and len(value.numbers) <= MAX_UNROLLED:
        m.step(len(value.numbers) // 20)
        return m.seq((Scalar(number, value.span) for number in value.numbers), value.span)
    if isinstance(value, Class) and value.extends("enum"):
        names = [n for n, member in value.members.items() if not isinstance(member, Function) and n[0] != "_"]
        return m.seq((attribute(m, value, Scalar(n, value.span), value.span) for n in names), value.span)
    extend(m, listed, value)
    return listed


@_known("os.path.abspath", "os.path.realpath", "os.fspath", "asyncio.run", "asyncio.wait_for", "iter")
def _first(m: Machine, call: Call) -> Node | None:
    return call.argument(0)


@_known("typing.cast")
def _second(m: Machine, call: Call) -> Node | None:
    return call.argument(1)


@_known("print", "repr", "type", "id")
def _looks(m: Machine, call: Call) -> Node:
    used_whole(*call.args.items)
    return Node(call.span)


@_known("str")
def _str(m: Machine, call: Call) -> Node:
    value = call.argument(0) or Scalar("", call.span)
    return Scalar(value.path, call.span) if isinstance(value, FilePath) else join(m, [value], call.span)


@_known("bool")
def _bool(m: Machine, call: Call) -> Node:
    value = call.argument(0) or Scalar(False, call.span)
    verdict = truth(m, value)
    return Op("bool", [value], call.span) if verdict is None else Scalar(verdict, call.span)


@_known("len")
def _len(m: Machine, call: Call) -> Node:
    value = call.argument(0) or Node(call.span)
    if isinstance(value, Seq | Map) and value.complete and getattr(value, "kind", "") != "set":
        return Scalar(len(value.items if isinstance(value, Seq) else value.entries), call.span)
    return Op("len", [value], call.span)


@_known("isinstance")
def _isinstance(m: Machine, call: Call) -> Node:
    value, wanted = call.argument(0) or Node(call.span), call.argument(1) or Node(call.span)
    if (kind := _TYPES.get(name_in(wanted, "builtins"))) and isinstance(value, Scalar | Seq | Map):
        sample = value.value if isinstance(value, Scalar) else {} if isinstance(value, Map) else []
        return Scalar(isinstance(sample, kind) and getattr(value, "kind", "list") == "list", call.span)
    return Op("isinstance", [value, wanted], call.span)


@_known("range")
def _range(m: Machine, call: Call) -> Node | None:
    values = scalars(call.args.items)
    if not values or len(values) > 3 or values[2:] == [0]:
        return None
    if not all(isinstance(value, int) and abs(value) < 2**60 for value in values):
        return None
    made = Range(call.span)
    made.numbers = range(*values)
    return made


@_known("list", "tuple", "set", "frozenset", "sorted", "reversed")
def _collect(m: Machine, call: Call) -> Node:
    kind = call.name.rpartition(".")[2].removeprefix("frozen")
    source = call.argument(0)
    listed = elements(m, source) if source else m.seq((), call.span)
    listed.span, listed.kind = call.span, kind if kind in ("tuple", "set") else "list"
    if kind == "reversed":
        listed.items.reverse()
        listed.sites.reverse()
    elif kind in ("set", "sorted") and len(listed.items) > 1:
        listed.complete = False  # we do not know the order
    return listed


@_known("enumerate", "zip", "itertools.pairwise")
def _pair(m: Machine, call: Call) -> Node | None:
    columns = [elements(m, value) for value in call.args.items[: None if call.name.endswith("zip") else 1]]
    if not columns or not call.args.complete:
        return None
    rows = [column.items for column in columns]
    complete = all(column.complete for column in columns)
    if call.name.endswith("pairwise"):
        rows.append(rows[0][1:])
    elif call.name.endswith("enumerate"):
        start = call.argument(1, "start") or Scalar(0, call.span)
        first = (
            start.value if isinstance(start, Scalar) and isinstance(start.value, int) and complete else None
        )
        count = range(len(rows[0]))
        rows.insert(0, [Node(call.span) if first is None else Scalar(first + i, call.span) for i in count])
    return m.seq(
        (m.seq(row, call.span, kind="tuple") for row in zip(*rows, strict=False)), call.span, complete
    )


@_known("dict", "collections.OrderedDict")
def _dict(m: Machine, call: Call) -> Node:
    made, source = m.map(call.span), call.argument(0)
    if isinstance(source, Map):
        made.update(source)
    elif isinstance(source, Seq):
        made.complete = source.complete
        for pair in source.items:
            key, value = (
                pair.items if isinstance(pair, Seq) and len(pair.items) == 2 else (Node(pair.span), pair)
            )
            put(m, made, key, value)
    elif source:
        used_whole(source)
        made.complete, made.spread = False, (source,)
    made.update(call.kwargs)
    return made


@_known("copy.copy", "copy.deepcopy")
def _copy(m: Machine, call: Call) -> Node | None:
    value = call.argument(0)
    if isinstance(value, Seq | Map):
        return (
            (_collect if isinstance(value, Seq) else _dict)(m, call)
            if "deep" not in call.name
            else _deep(m, value)
        )
    return None


def _deep(m: Machine, value: Node) -> Node:
    m.step()
    if isinstance(value, Seq):
        return m.seq((_deep(m, item) for item in value.items), value.span, value.complete, value.kind)
    if not isinstance(value, Map):
        return value
    made = m.map(value.span, value.complete)
    made.entries = {key: entry._replace(value=_deep(m, entry.value)) for key, entry in value.entries.items()}
    return made


@_known("getattr")
def _getattr(m: Machine, call: Call) -> Node | None:
    base, name = call.argument(0), call.argument(1)
    if base is None or not isinstance(name, Scalar) or not text_of(name):
        escape(*call.args.items[:1])
        return None
    m.try_depth += len(call.args.items) - 2
    found = attribute(m, base, name, call.span)
    m.try_depth -= len(call.args.items) - 2
    return found


@_known("setattr")
def _setattr(m: Machine, call: Call) -> Node | None:
    if len(call.args.items) == 3 and text_of(call.args.items[1]):
        base, name, value = call.args.items
        store(m, base, name, value, call.args.sites[2], call.span, is_attribute=True)
    else:
        escape(*call.args.items)
        if isinstance(target := call.argument(0), Call):
            target.attributes.complete = False
    return None


@_known("exec")
def _exec(m: Machine, call: Call) -> None:
    if len(call.args.items) == 1:
        escape(*m.scope.values.values())


@_known("filter")
def _filter(m: Machine, call: Call) -> Node | None:
    if len(call.args.items) != 2:
        return None
    kept = elements(m, call.args.items[1])
    kept.complete = (
        kept.complete and is_null(call.args.items[0]) and all(item.is_something for item in kept.items)
    )
    return kept


@_known("random.shuffle", "vars")
def _exposes(m: Machine, call: Call) -> None:
    escape(*call.args.items)


@_known("super")
def _super(m: Machine, call: Call) -> Node | None:
    function = m.frames[-1].function
    if function and function.owner and (first := next(iter(m.scope.values.values()), None)):
        return Super(first, function.owner, call.span)
    return None


@_known("functools.partial")
def _partial(m: Machine, call: Call) -> Node | None:
    if isinstance(function := call.argument(0), Function) and call.args.complete:
        return function.bind(*call.args.items[1:], keywords=call.kwargs)
    return None


@_known("asyncio.gather")
def _gather(m: Machine, call: Call) -> Node:
    call.conditions, call.order = m.path, m.tick()
    m.trace.calls.append(call)  # extractors look for what runs at the same time
    return m.seq(call.args.items, call.span, call.args.complete)


@_known("asyncio.to_thread")
def _to_thread(m: Machine, call: Call) -> Node | None:
    if not call.args.items:
        return None
    m.frames.append(Frame())
    try:
        rest = Seq(call.args.items[1:], call.span, call.args.complete)
        return m.call(call.args.items[0], rest, call.kwargs, call.span)
    finally:
        m.frames.pop()


@_known("os.getenv", "os.environ.get")
def _getenv(m: Machine, call: Call) -> Node | None:
    return assumed(call.argument(1, "default"))


@_known("pathlib.Path", "pathlib.PurePath")
def _path(m: Machine, call: Call) -> Node | None:
    names = [path_of(name) for name in call.args.items]
    return FilePath(os.path.join("", *map(str, names)), call.span) if None not in names else None


@_known("open")
def _open(m: Machine, call: Call) -> Node | None:
    path, mode = path_of(call.argument(0, "file")), call.argument(1, "mode")
    return (
        FilePath(path, call.span) if path and (mode is None or text_of(mode) in ("r", "rb", "rt")) else None
    )


def read_file(m: Machine, path: FilePath, span: Span) -> Node:
    file = m.importer.data_file(path.path, m.scope.module)
    if file is None or file.source is None:
        return Text([Node(span)], span)
    contents = Contents(file.text, span)
    contents.file = file
    return contents


@_known("yaml.safe_load", "yaml.load", "yaml.full_load", "json.load", "json.loads")
def _load(m: Machine, call: Call) -> Node | None:
    source = call.argument(0, "stream")
    contents = read_file(m, source, call.span) if isinstance(source, FilePath) else source
    return load_document(m, contents.file) if isinstance(contents, Contents) else None


def load_document(m: Machine, file: File) -> Node | None:
    if not isinstance(root := file.root, Seq | Map):
        return None
    # An empty document is most often one that the program fills itself.
    return _deep(m, root) if truth(m, root) else None
