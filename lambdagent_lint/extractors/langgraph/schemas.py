"""State schemas: their keys, types and reducers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ...model import (
    UNKNOWN_TYPE,
    UNSET,
    Channel,
    Constraint,
    Fact,
    Span,
    Type,
    Value,
    array_of,
    unknown,
    written,
)
from ...sources.nodes import Map, Node, Scalar
from ..code import (
    Call,
    Class,
    External,
    Function,
    Part,
    Program,
    declared_type,
    generic,
    has_default,
    name_in,
    record_kind,
)

WHOLE = "__root__"  # LangGraph's key for a state that is one value
ADD, ADD_MESSAGES = "operator.add", "add_messages"
_PACKAGES = ("langgraph", "langchain")
_MANAGED = ("RemainingSteps", "IsLastStep", "remaining_steps", "is_last_step")
_SHIPPED = {
    "MessagesState": (),
    "AgentState": ("remaining_steps", "is_last_step", "jump_to", "structured_response"),
}
_PLAIN_BASES = ("typing", "typing_extensions", "pydantic", "langchain_core.pydantic_v1")

Kind = Literal["TypedDict", "BaseModel", "dataclass", "whole", "unknown"]


@dataclass(eq=False)
class Schema:
    name: str
    span: Span
    kind: Kind = "unknown"
    channels: dict[str, Channel] = field(default_factory=dict)
    complete: bool = False
    defaults: dict[str, Node] = field(default_factory=dict)  # keys that have a value before any write
    cls: Class | None = None
    facts: list[Fact] = field(default_factory=list)

    @property
    def is_record(self) -> bool:
        """Whether a node gets it as an object, not as a dict."""
        return self.kind in ("BaseModel", "dataclass")


def whole_state(name: str, span: Span, reducer: Value[str] = UNSET) -> Schema:
    return Schema(name, span, "whole", {WHOLE: Channel(WHOLE, span, reducer=reducer)}, complete=True)


def channel_of(name: str, span: Span, type: Type, reducer: Value[str]) -> Channel:
    accepts = array_of() if type.kind == "array" else Type(type.kind) if type.kind == "str" else UNKNOWN_TYPE
    return Channel(name, span, type, reducer, accepts if reducer.value == ADD else UNKNOWN_TYPE)


def merged_channels(schemas: Iterable[Schema]) -> dict[str, Channel]:
    """The keys of a graph. The first schema to name a key decides whether it has a reducer."""
    channels: dict[str, Channel] = {}
    for schema in schemas:
        for name, channel in schema.channels.items():
            channels.setdefault(name, channel)
    return channels


class Schemas:
    """Reads the schemas of one program."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._classes: dict[Class, Schema] = {}

    def of(self, node: Node) -> Schema:
        if isinstance(node, Class):
            if node not in self._classes:
                self._classes[node] = self._of_class(node)
            return self._classes[node]
        if (name := name_in(node, *_PACKAGES)) in _SHIPPED:
            return _shipped(name, node.span)
        if isinstance(node, Call) and name_in(node, *_PLAIN_BASES) == "TypedDict":
            fields = node.argument(1)
            schema = Schema(node.variable, node.span, "TypedDict", complete=isinstance(fields, Map))
            for key, entry in fields.entries.items() if isinstance(fields, Map) else ():
                self._declare(schema, str(key), entry.key.span, entry.value)
            return schema
        if name := name_in(node.base if isinstance(node, Part) else node, "builtins", "typing"):
            return whole_state(name, node.span, self._reducer(node, WHOLE, []))
        return Schema("", node.span)

    def of_parameter(self, function: Function | None) -> Schema | None:
        """The schema that a function asks for by annotating its first parameter."""
        if not function or function.bound_keywords or not function.parameters:
            return None
        if not (annotation := function.parameters[0].annotation):
            return None
        node = self._program.annotation(annotation)
        if generic(node)[0] or isinstance(node, Scalar):
            return None
        schema = self.of(node)
        return None if schema.kind == "whole" or (schema.complete and not schema.channels) else schema

    def _of_class(self, cls: Class) -> Schema:
        schema = Schema(cls.name, cls.span, complete=True, cls=cls)
        for base in cls.foreign:
            if (name := name_in(base, *_PACKAGES)) in _SHIPPED:
                shipped = _shipped(name, base.span)
                schema.kind, schema.defaults = shipped.kind, shipped.defaults
                schema.channels |= shipped.channels
            elif name_in(base, *_PLAIN_BASES) not in ("TypedDict", "BaseModel"):
                schema.complete = False
        kinds: dict[str, Kind] = {
            "TypedDict": "TypedDict",
            "BaseModel": "BaseModel",
            "dataclass": "dataclass",
        }
        schema.kind = kinds.get(record_kind(cls), schema.kind)
        schema.complete &= schema.kind != "unknown"
        for name, (span, annotation) in cls.fields.items():
            self._declare(schema, name, span, self._program.annotation(annotation))
            if schema.is_record and (member := cls.member(name)) and has_default(member):
                given = member.argument(0, "default") if isinstance(member, Call) else member
                schema.defaults[name] = given or Node(span)
        return schema

    def _declare(self, schema: Schema, name: str, span: Span, annotation: Node) -> None:
        wrapper, arguments = generic(annotation)
        annotation = arguments[0] if arguments and wrapper in ("Required", "NotRequired") else annotation
        if name_in(annotation, "langgraph") in _MANAGED or wrapper == "ClassVar":
            schema.defaults[name] = Node(span)
            schema.channels[name] = Channel(name, span, reducer=unknown(span))
        else:
            reducer = self._reducer(annotation, name, schema.facts)
            schema.channels[name] = channel_of(name, span, declared_type(self._program, annotation), reducer)

    def _reducer(self, annotation: Node, key: str, facts: list[Fact]) -> Value[str]:
        wrapper, arguments = generic(annotation)
        if wrapper != "Annotated" or not arguments:
            return unknown(annotation.span) if type(annotation) is Node else UNSET
        if any(name_in(item, "langgraph.channels", "langgraph.managed") for item in arguments[1:]):
            return unknown(annotation.span)
        last = arguments[-1]
        if function := self._program.function(last):
            count = sum(parameter.kind == "positional" for parameter in function.parameters)
            facts.append(
                Constraint(
                    owner=f"the reducer of `{key}`",
                    holds=count == 2 or bool(function.bound_keywords or function.decorators),
                    at=annotation.span,
                    demand=f"needs two positional parameters, and `{function.name}` has {count}",
                    consequence="LangGraph raises ValueError when the graph is built",
                    remedy="give it the old value and the update, and nothing else",
                )
            )
            return written(function.name, last.span)
        if isinstance(last, Scalar) or name_in(last, "pydantic", "annotated_types"):
            return UNSET
        if isinstance(last, External | Call) and last.name:
            return written(ADD_MESSAGES if last.name.endswith(f".{ADD_MESSAGES}") else last.name, last.span)
        return unknown(last.span)


def _shipped(name: str, span: Span) -> Schema:
    schema = Schema(name, span, "TypedDict", complete=True)
    schema.channels["messages"] = Channel("messages", span, array_of(), written(ADD_MESSAGES, span))
    for key in _SHIPPED[name]:
        schema.channels[key] = Channel(key, span, reducer=unknown(span))
    return schema
