"""The nodes that take in, reshape, fetch and hand out data."""

from dataclasses import replace

from ...model import Access, Namespace, Node, default, written
from ...model.types import BOOL, STR, UNKNOWN_TYPE, Type, array_of, from_schema, object_of, union_of
from ...sources.nodes import plain
from ..fields import Fields
from . import known
from .jinja import read_template
from .node_reader import NEEDED, NULLED, NodeReader
from .pool import Use
from .reading import entries, identifier, is_on, sections, text
from .variables import (
    ARRAY,
    FILE,
    FILE_OR_FILES,
    FILES,
    FORM_TYPES,
    NUMBER,
    OBJECT,
    UNKNOWN_LENGTH,
    Variable,
    element_of,
)

_LISTS = union_of(map(array_of, (STR, NUMBER, BOOL, FILE)))


def start(reader: NodeReader) -> None:
    reader.kinds(reader.data, {"variables": list})
    reader.outputs.open = not reader.data.items("variables").complete
    names = []
    for variable in entries(reader.data, "variables"):
        name = identifier(variable.node("variable"))
        reader.choices(variable, {"type": FORM_TYPES})
        reader.gives({name: FORM_TYPES.get(text(variable, "type"), UNKNOWN_TYPE)})
        names.append(written(name or None, variable.site("variable")))
    reader.facts.append(
        Namespace(owner=reader.box.title, kind="input", names=names, consequence="both get the same value")
    )


def end(reader: NodeReader) -> None:
    reader.kinds(reader.data, {"outputs": list})
    for output in entries(reader.data, "outputs"):
        reader.read(output, "value_selector", Use("the output is null"))
        if name := text(output, "variable"):
            reader.node.writes.append(Access(f"outputs.{name}", output.site("variable"), label=name))


def answer(reader: NodeReader) -> None:
    reader.kinds(reader.data, {"answer": str})
    reader.read_text(reader.data.node("answer"), Use("the user is shown its name in place of a value"))
    reader.gives({"answer": STR, "files": FILES})


def template_transform(reader: NodeReader) -> None:
    reader.kinds(reader.data, {"template": str, "variables": list})
    variables = entries(reader.data, "variables")
    for variable in variables:
        reader.read(variable, "value_selector", NULLED)
    read_template(reader, reader.data, "template", variables)
    reader.gives({"output": STR})


def aggregator(reader: NodeReader) -> None:
    settings = reader.data.section("advanced_settings")
    if not is_on(settings, "group_enabled"):
        reader.outputs.variables["output"] = _first_of(reader, reader.data, reader.node)
        return
    for group in entries(settings, "groups"):
        name = text(group, "group_name")
        merge = Node(
            id=f"{reader.box.id}.{name}",
            name=f"{reader.box.name}.{name}",
            framework=known.FRAMEWORK,
            span=group.key_span("variables"),
            noun="group",
            implicit=True,
        )
        reader.merges.append(merge)
        reader.gives({name: object_of({"output": _first_of(reader, group, merge).type})})


def _first_of(reader: NodeReader, group: Fields, merge: Node) -> Variable:
    """The first of a group's variables that has a value. The declared `output_type` is not enforced."""
    selectors = [s for item, _ in group.items("variables") if (s := reader.selector(item))]
    found = [reader.take(selector, Use("that input is never chosen")) for selector in selectors]
    read = {access.key for access in reader.node.reads} & reader.pool.canvas.boxes.keys()
    producers = list(dict.fromkeys(s.parts[0] for s in selectors if s.parts[0] in read))
    # A node that takes its fail branch gives no value, so what follows it in the list is a fallback.
    boxes = reader.pool.canvas.boxes
    merge.keeps_first_of = tuple(p for p in producers if p == producers[-1] or not boxes[p].has_fail_branch)
    if len({variable.type.kind for variable in found}) != 1:
        return Variable()
    kind = found[0].type
    if any(variable.type != kind for variable in found):
        kind = {"array": ARRAY, "object": OBJECT}.get(kind.kind, UNKNOWN_TYPE)
    lengths = [variable.length for variable in found]
    return Variable(kind, max(lengths, key=lambda n: float("inf") if n.value is None else n.value))


def document_extractor(reader: NodeReader) -> None:
    found = reader.read(reader.data, "variable_selector", Use(wanted=FILE_OR_FILES))
    kinds: dict[Type, Type] = {FILE: STR, FILES: array_of(STR)}
    reader.outputs.variables["text"] = replace(found, type=kinds.get(found.type, UNKNOWN_TYPE))


def list_operator(reader: NodeReader) -> None:
    data = reader.data
    found = reader.read(data, "variable", Use(wanted=_LISTS))
    for condition in entries(data.section("filter_by"), "conditions"):
        reader.choices(condition, {"comparison_operator": known.FILTER_OPERATORS})
        if is_on(data.section("filter_by")):
            reader.read_text(condition.node("value"))
    reader.choices(data.section("order_by"), {"value": known.ORDERS})
    lengths = [found.length]
    if is_on(limit := data.section("limit")):
        lengths.append(limit.value("size", int))
    if is_on(pick := data.section("extract_by")):
        reader.read_text(pick.node("serial"), NEEDED)
        lengths.append(default(1, "one item is extracted"))
    fixed = [length for length in lengths if length.value is not None and length.value >= 0]
    item = element_of(found.type)
    length = min(fixed, key=lambda length: length.value or 0, default=UNKNOWN_LENGTH)
    reader.outputs.variables["result"] = Variable(array_of(item), length)
    reader.gives({"first_record": item, "last_record": item})


def http_request(reader: NodeReader) -> None:
    data = reader.data
    authorization, body = data.section("authorization"), data.section("body")
    reader.kinds(data, {"url": str, "headers": str, "params": str})
    reader.choices(data, {"method": known.HTTP_METHODS})
    reader.choices(authorization, {"type": known.HTTP_AUTHORIZATIONS})
    reader.choices(body, {"type": known.HTTP_BODIES})
    for key in ("url", "headers", "params"):
        reader.read_text(data.node(key))
    if text(authorization, "type") == "api-key":
        reader.choices(authorization.section("config"), {"type": known.HTTP_KEY_KINDS})
        reader.read_text(authorization.section("config").node("api_key"))
    if (kind := text(body, "type")) != "none":
        reader.read_text(body.node("data"))
        for part in entries(body, "data"):
            reader.read_text(part.node("key"))
            if text(part, "type") != "file":
                reader.read_text(part.node("value"))
            else:
                reader.read(part, "file", Use(wanted=FILE) if kind == "binary" else Use("no file is sent"))
    reader.gives({"body": STR, "status_code": NUMBER, "headers": OBJECT, "files": FILES})


def tool(reader: NodeReader) -> None:
    data = reader.data
    schemas = entries(data, "paramSchemas")
    optional = {text(schema, "name") for schema in schemas if not is_on(schema, "required")}
    for name, parameter in sections(data.section("tool_parameters")).items():
        if parameter.given("value"):
            reader.choices(parameter, {"type": known.TOOL_INPUTS})
        if text(parameter, "type") != "variable":
            reader.read_text(parameter.node("value"))
        elif selector := reader.selector(parameter.node("value")):
            reader.take(selector, NULLED if name in optional else NEEDED)
    reader.node.opaque = text(data, "provider_type") == "workflow"
    plugin_outputs(reader)


def plugin_outputs(reader: NodeReader) -> None:
    reader.gives({"text": STR, "files": FILES, "json": array_of(OBJECT)}, open=True)
    schema = from_schema(plain(reader.data.node("output_schema")))
    reader.gives({name: _opened(kind) for name, kind in schema.fields.items()})


def _opened(kind: Type) -> Type:
    """Dify does not hold a plugin to its schema, and a file is described there as an object."""
    return UNKNOWN_TYPE if kind.kind == "object" else ARRAY if kind.kind == "array" else kind
