"""Assigner nodes, which change a conversation variable or a loop's variable."""

from ...model import Access
from ...model.types import BOOL, STR, UNKNOWN_TYPE, Type, union_of
from ..fields import Fields
from . import known
from .node_reader import NodeReader
from .pool import Use
from .reading import entries, text
from .variables import ARRAY, NUMBER, OBJECT, element_of, type_of_literal

_TARGETS = {
    **dict.fromkeys(known.ARRAY_OPERATIONS, ARRAY),
    **dict.fromkeys(known.ARITHMETIC, NUMBER),
    "set": union_of([STR, NUMBER, BOOL, OBJECT]),
}
_CONSTANT_ONLY = ("set", *known.ARITHMETIC)
_NO_VALUE = ("clear", "remove-first", "remove-last")


def assigner(reader: NodeReader) -> None:
    data = reader.data
    if "items" in data or "assigned_variable_selector" not in data:
        for item in entries(data, "items"):
            _item(reader, item)
        return
    reader.choices(data, {"write_mode": known.WRITE_MODES})
    operation = text(data, "write_mode")
    wanted = _write(reader, data, "assigned_variable_selector", operation)
    if operation != "clear":  # the first version stores whatever it is given
        reader.read(data, "input_variable_selector", Use(wanted=wanted, strict=False))


def _item(reader: NodeReader, item: Fields) -> None:
    reader.choices(item, {"operation": known.OPERATIONS, "input_type": known.INPUT_KINDS})
    operation, input_type = text(item, "operation"), text(item, "input_type")
    wanted = _write(reader, item, "variable_selector", operation)
    at = item.site("input_type")
    if input_type == "variable" and operation in _CONSTANT_ONLY:
        remedy = "compute the value in a code node, and assign it with `over-write`"
        reader.require(
            False, item.site("operation"), f"needs a constant for `{operation}`, not a variable", remedy
        )
    elif input_type == "variable" and operation not in _NO_VALUE:
        reader.read(item, "value", Use(wanted=wanted))
    elif input_type == "constant" and operation in ("clear", *known.ARRAY_OPERATIONS):
        reader.require(
            False, at, f"cannot use a constant with `{operation}`", "set `input_type` to `variable`"
        )
    elif input_type == "constant" and wanted.kind == "array":
        reader.require(False, at, "cannot assign a constant to an array", "build the array in a code node")
    elif input_type == "constant" and not (operation == "set" and wanted.kind == "object"):  # that takes JSON
        offered = type_of_literal(item.node("value"))
        use = Use(wanted=wanted, remedy="write a constant of the variable's type")
        reader.pool.demand_type("its `value`", offered, reader.box, item.site("value"), use)


def _write(reader: NodeReader, fields: Fields, key: str, operation: str) -> Type:
    """Record the write, and say what type of value it takes."""
    reads_before = len(reader.node.reads)
    needed = _TARGETS.get(operation, UNKNOWN_TYPE)
    target = reader.read(fields, key, Use(wanted=needed)).type
    while len(reader.node.reads) > reads_before:  # looking the target up is no use of its value
        found = reader.node.reads.pop()
        if found.key not in reader.pool.canvas.boxes:
            reader.node.writes.append(Access(found.key, found.span, label=found.label))
    if needed.kind in ("array", "float") and target.kind != needed.kind:
        return UNKNOWN_TYPE
    return element_of(target) if operation == "append" else target
