"""Python annotations and values as structural types."""

from ...model import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    NULL,
    STR,
    UNKNOWN_TYPE,
    Type,
    array_of,
    object_of,
    union_of,
)
from ...sources.nodes import Map, Node, Scalar, Seq, is_null
from ...sources.python import Annotation, Call, Class, OneOf, Op, Part, Path, Program, Text, name_in

_TYPING = ("builtins", "typing", "typing_extensions", "collections.abc")
_OPEN_OBJECT = object_of({}, open=True)
_PLAIN = {"str": STR, "int": INT, "float": FLOAT, "bool": BOOL, "Any": ANY, "object": ANY}
_PLAIN |= dict.fromkeys(("list", "List", "Sequence"), array_of())
_PLAIN |= dict.fromkeys(("dict", "Dict", "Mapping"), _OPEN_OBJECT)
_WRAPPERS = ("Annotated", "Required", "NotRequired", "ReadOnly", "Final")
_SCALARS = {str: STR, int: INT, float: FLOAT, bool: BOOL, type(None): NULL}


def generic(annotation: Node | None) -> tuple[str, list[Node]]:
    """`Annotated[list, add]` as `("Annotated", [list, add])`; `A | B` as a `Union`. Else `("", [])`."""
    if isinstance(annotation, Call) and annotation.name == "operator.or_":
        return "Union", annotation.args.items
    if isinstance(annotation, Part) and not annotation.is_attribute:
        key = annotation.key
        name = str(getattr(annotation.base, "name", "")).rpartition(".")[2]
        return name, key.items if isinstance(key, Seq) and key.kind == "tuple" else [key]
    return "", []


def declared_type(
    program: Program, declared: Annotation | Node | None, within: tuple[Class, ...] = ()
) -> Type:
    """The type that an annotation or a class stands for."""
    node = program.annotation(declared) if isinstance(declared, Annotation) else declared
    if isinstance(node, Class):
        return (
            UNKNOWN_TYPE if node in within or len(within) > 6 else _class_type(program, node, (*within, node))
        )
    name, arguments = generic(node)
    if not arguments:
        return NULL if is_null(node) else _PLAIN.get(name_in(node, *_TYPING), UNKNOWN_TYPE)
    if name == "Literal":
        values = tuple(value.value for value in arguments if isinstance(value, Scalar))
        kind = union_of(value_type(program, value) for value in arguments)
        return (
            Type(kind.kind, choices=values)
            if kind.kind != "union" and len(values) == len(arguments)
            else kind
        )
    types = [
        declared_type(program, argument, within) for argument in arguments[: 1 if name in _WRAPPERS else None]
    ]
    if name in _WRAPPERS:
        return types[0]
    if name in ("Union", "Optional"):
        return union_of([*types, *([NULL] if name == "Optional" else [])])
    if name in ("tuple", "Tuple"):
        variadic = isinstance(arguments[-1], Scalar) and arguments[-1].value is ...
        return array_of(types[0]) if variadic else Type("tuple", members=tuple(types))
    plain = _PLAIN.get(name, UNKNOWN_TYPE)
    return array_of(types[0]) if plain.kind == "array" else plain


def record_kind(cls: Class) -> str:
    """For a record of fields, `TypedDict`, `BaseModel`, `NamedTuple` or `dataclass`; else ""."""
    if any(name_in(d, "dataclasses", "pydantic") == "dataclass" for c in cls.lineage for d in c.decorators):
        return "dataclass"
    base = cls.extends(
        "typing", "typing_extensions", "pydantic", "langchain_core.pydantic_v1", "langchain.pydantic_v1"
    )
    return base if base in ("TypedDict", "BaseModel", "NamedTuple") else ""


def _class_type(program: Program, cls: Class, within: tuple[Class, ...]) -> Type:
    if not (kind := record_kind(cls)):
        return UNKNOWN_TYPE
    fields, required = {}, []
    for owner in reversed(cls.lineage):
        total = not (isinstance(flag := owner.keywords.get("total"), Scalar) and flag.value is False)
        for name, (_, annotation) in owner.annotations.items():
            node = program.annotation(annotation)
            wrapper = generic(node)[0]
            if wrapper == "ClassVar" or name == "model_config":
                continue
            fields[name] = declared_type(program, node, within)
            if kind == "TypedDict":
                needed = wrapper == "Required" or (total and wrapper != "NotRequired")
            else:
                needed = not has_default(cls.member(name))
            required += [name] if needed else []
    unread = len(cls.foreign) > (kind != "dataclass") or cls.member("model_config") or cls.member("Config")
    return object_of(fields, required, name=cls.name, open=bool(unread))


def has_default(member: Node | None) -> bool:
    """Whether what a class assigns to a field makes it optional."""
    if isinstance(member, Call) and member.name.rpartition(".")[2] in ("Field", "field"):
        member = member.argument(0, "default") or member.argument(None, "default_factory")
    return member is not None and not (isinstance(member, Scalar) and member.value is ...)


def value_type(program: Program, node: Node | None, depth: int = 0) -> Type:
    """The type of a value, as far as its shape shows."""
    if isinstance(node, Scalar):
        return _SCALARS.get(type(node.value), UNKNOWN_TYPE)
    if isinstance(node, Text):
        return STR
    if depth > 4:
        return UNKNOWN_TYPE
    if isinstance(node, OneOf):
        return union_of(value_type(program, option, depth + 1) for option in node.options)
    if isinstance(node, Seq) and node.kind == "list":
        items = [value_type(program, item, depth + 1) for item in node.items[:20]]
        return array_of(union_of(items) if node.complete else UNKNOWN_TYPE)
    if isinstance(node, Map):
        fields = {str(key): value_type(program, e.value, depth + 1) for key, e in node.entries.items()}
        return object_of(fields, open=not node.complete)
    return declared_type(program, node.cls) if isinstance(node, Call) and node.cls else UNKNOWN_TYPE


def looks_first(conditions: Path, run: Call) -> bool:
    """Whether code that runs under `conditions` may have tested what kind of result `run` gave."""

    def looks(test: Node) -> bool:
        if isinstance(test, Op):
            return test.operator in ("isinstance", "hasattr", "in") or any(map(looks, test.operands))
        if isinstance(test, Call):
            return test.name in ("builtins.isinstance", "builtins.hasattr", "builtins.getattr")
        return type(test) is Node

    return any(looks(c.test) for c in conditions if c.kind == "if" and c not in run.conditions)
