"""Code nodes: what they declare, against what their Python `main` takes and returns."""

import ast
import re
import warnings
from collections.abc import Iterator

from ...model import Handover, Span, default
from ...model.types import BOOL, STR, UNKNOWN_TYPE, Type, array_of, object_of
from ..fields import Fields
from . import known
from .node_reader import NULLED, NodeReader
from .reading import entries, sections, text
from .variables import ARRAY, NUMBER, OBJECT, UNKNOWN_LENGTH, Variable, type_named

_CONSTANTS: dict[type, Type] = {str: STR, int: NUMBER, float: NUMBER}
_DISPLAYS: dict[type, Type] = {
    ast.JoinedStr: STR,
    **dict.fromkeys((ast.List, ast.ListComp, ast.Tuple), ARRAY),
    **dict.fromkeys((ast.Dict, ast.DictComp), OBJECT),
}
_CALLS = {"str": STR, "json.dumps": STR, "len": NUMBER, "int": NUMBER, "float": NUMBER, "list": ARRAY}


def code(reader: NodeReader) -> None:
    data = reader.data
    reader.kinds(data, {"variables": list, "outputs": dict, "code": str})
    reader.choices(data, {"code_language": known.LANGUAGES})
    inputs = entries(data, "variables")
    for variable in inputs:
        reader.read(variable, "value_selector", NULLED)
    outputs = data.section("outputs")
    reader.outputs.open = not outputs.complete
    for name, output in sections(outputs).items():
        reader.choices(output, {"type": known.VALUE_TYPES})
        most = known.MOST_CODE_ITEMS.get(text(output, "type"))
        length = default(most, "Dify's limit on a list from a code node") if most else UNKNOWN_LENGTH
        reader.outputs.variables[name] = Variable(_declared_type(output), length)
    if (
        text(data, "code_language") == "python3"
        and reader.pool.is_live(reader.box)
        and (main := _main(reader))
    ):
        if data.items("variables").complete:
            _check_call(reader, main, {text(variable, "variable"): variable for variable in inputs})
        if outputs.complete and data.given("outputs"):
            _check_returns(reader, main, outputs)


def _declared_type(output: Fields) -> Type:
    kind = type_named(text(output, "type"))
    if children := sections(output.section("children")):
        shape = object_of({name: _declared_type(child) for name, child in children.items()})
        return shape if kind == OBJECT else array_of(shape) if kind == array_of(OBJECT) else kind
    return kind


def _main(reader: NodeReader) -> ast.FunctionDef | None:
    """The function that Dify calls, where it is plain which one that is."""
    source = text(reader.data, "code")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # the sandbox may run a newer Python than this one
    if reader.data.value("code", str).value is not None and "main" not in source and "*" not in source:
        reader.require(
            False, reader.data.site("code"), "defines no function `main`", "name the function `main`"
        )
    mains = [s for s in tree.body if isinstance(s, ast.FunctionDef) and s.name == "main"]
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "main")
    rebound = any(isinstance(name.ctx, ast.Store) for name in names)
    return mains[-1] if mains and not mains[-1].decorator_list and not rebound else None


def _check_call(reader: NodeReader, main: ast.FunctionDef, inputs: dict[str, Fields]) -> None:
    """Dify calls `main(**inputs)`."""
    args = main.args
    positional = [*args.posonlyargs, *args.args]
    needed = positional[: len(positional) - len(args.defaults)]
    needed += [arg for arg, value in zip(args.kwonlyargs, args.kw_defaults, strict=True) if value is None]
    accepted = [arg.arg for arg in (*args.args, *args.kwonlyargs)]
    node, function = reader.box.title, "its function `main`"
    remedy = "give the parameters of `main` the names of the node's input variables"
    if any(arg.arg not in inputs for arg in needed):
        wanted = _keys([arg.arg for arg in needed])
        _compare(reader, node, _keys(list(inputs)), function, wanted, _place(reader, main), remedy)
    elif not args.kwarg and (extra := [name for name in inputs if name not in accepted]):
        at = inputs[extra[0]].site("variable")
        _compare(reader, "the signature of `main`", _keys(accepted), node, _keys(list(inputs)), at, remedy)


def _check_returns(reader: NodeReader, main: ast.FunctionDef, outputs: Fields) -> None:
    """Each `return` has to give exactly the declared keys. One that is wrong beside others is a warning."""
    declared = {name: _checked_as(v.type) for name, v in reader.outputs.variables.items()}
    returns = list(_returns(main))
    results = {statement: found for statement in returns if (found := _result(statement.value))}
    wrong = {statement: found for statement, found in results.items() if not _agrees(found, declared)}
    node, remedy = reader.box.title, "return exactly the keys and types under `outputs`"
    fatal = len(wrong) == len(returns)
    for statement in sorted(wrong, key=lambda statement: statement.lineno)[:1]:  # one cause, one finding
        result = wrong[statement]
        at = _place(reader, statement)
        if result.kind == "object" and set(declared) < set(result.fields):
            listed = f"the `outputs` of {node}"
            _compare(
                reader,
                listed,
                _keys(list(declared)),
                "its `return`",
                _keys(list(result.fields)),
                at,
                remedy,
                fatal,
            )
        else:
            _compare(reader, "function `main`", result, node, object_of(declared), at, remedy, fatal)


def _checked_as(declared: Type) -> Type:
    """As much of a declared type as a literal can contradict."""
    return {"array": ARRAY, "object": OBJECT}.get(
        declared.kind, UNKNOWN_TYPE if declared == BOOL else declared
    )


def _agrees(result: Type, declared: dict[str, Type]) -> bool:
    if result.kind != "object" or set(result.fields) != set(declared):
        return False
    return all(
        UNKNOWN_TYPE in (kind, declared[key]) or kind == declared[key] for key, kind in result.fields.items()
    )


def _returns(function: ast.FunctionDef) -> Iterator[ast.Return]:
    pending: list[ast.AST] = list(function.body)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Return):
            yield node
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
            pending += ast.iter_child_nodes(node)


def _result(value: ast.expr | None) -> Type | None:
    """The type of a returned value, if its text shows it in full."""
    if isinstance(value, ast.Dict):
        keys = [
            key.value for key in value.keys if isinstance(key, ast.Constant) and isinstance(key.value, str)
        ]
        if len(keys) < len(value.keys):
            return None
        return object_of(dict(zip(keys, map(_literal_type, value.values), strict=True)))
    kind = _literal_type(value)
    return None if kind in (UNKNOWN_TYPE, OBJECT) else kind


def _literal_type(value: ast.expr | None) -> Type:
    match value:
        case ast.Constant(constant):
            return _CONSTANTS.get(type(constant), UNKNOWN_TYPE)
        case ast.Call(ast.Name(name)):
            return _CALLS.get(name, UNKNOWN_TYPE)
        case ast.Call(ast.Attribute(ast.Name(module), name)):
            return _CALLS.get(f"{module}.{name}", UNKNOWN_TYPE)
    return _DISPLAYS.get(type(value), UNKNOWN_TYPE)


def _keys(names: list[str]) -> Type:
    return object_of(dict.fromkeys(names, UNKNOWN_TYPE))


def _place(reader: NodeReader, statement: ast.stmt) -> Span:
    """A statement's first line in the file; all of the code where YAML has quoted or folded that line."""
    span = reader.data.site("code")
    lines = text(reader.data, "code").split("\n")
    line = lines[statement.lineno - 1].strip() if statement.lineno <= len(lines) else ""
    start, end = reader.source.offsets(span)
    places = [start + found.start() for found in re.finditer(re.escape(line), reader.source.text[start:end])]
    if not line or len(places) != sum(other.count(line) for other in lines):
        return span
    place = places[sum(other.count(line) for other in lines[: statement.lineno - 1])]
    return reader.source.span(place, place + len(line))


def _compare(
    reader: NodeReader,
    producer: str,
    offered: Type,
    consumer: str,
    wanted: Type,
    at: Span,
    remedy: str,
    fatal: bool = True,
) -> None:
    reader.facts.append(
        Handover(
            owner=reader.box.title,
            producer=producer,
            consumer=consumer,
            offered=offered,
            wanted=wanted,
            at=at,
            fatal=fatal,
            consequence=known.NODE_FAILS if fatal else "the node fails on the runs that return here",
            remedy=remedy,
        )
    )
