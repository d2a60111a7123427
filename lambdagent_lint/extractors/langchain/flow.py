"""What passes from one Runnable to the next, and what each kind of Runnable takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...model import (
    STR,
    UNKNOWN_TYPE,
    Fact,
    Handover,
    Items,
    Prompt,
    Span,
    Template,
    Term,
    Type,
    Value,
    array_of,
    object_of,
    union_of,
)
from ...sources.nodes import Map, Node, Seq
from ..code import Call, OneOf, Program, record_kind, value_type
from .names import class_of

MESSAGE = Type("named", "Message")
PROMPT_VALUE = Type("named", "PromptValue")
DOCUMENTS = array_of(Type("named", "Document"))
MAPPING = object_of({}, open=True)
MODEL_INPUT = union_of([PROMPT_VALUE, STR, MESSAGE, array_of(MESSAGE)])
PARSER_INPUT = union_of([MESSAGE, STR])


class Flow(NamedTuple):
    """A value on its way through a chain."""

    type: Type
    source: str  # what made it, ready for a sentence
    span: Span
    from_caller: bool = False  # a key that it lacks could have been given at the `invoke` site

    def typed(self, type: Type) -> "Flow":
        return self._replace(type=type)


def unknown_flow(span: Span) -> Flow:
    return Flow(UNKNOWN_TYPE, "its input", span)


Feed = Callable[[Flow, Span], Flow]


@dataclass
class Piece:
    """A Runnable. `feed` takes its input and the place where it stands, notes facts, and gives its output."""

    term: Term
    feed: Feed
    role: str = ""  # "model", "prompt" or "parser", where it is just that
    prompts: list[Prompt] = field(default_factory=list)  # for the model that follows
    nested: Callable[[], Term] | None = None  # what it is as a step of a chain, where that differs
    inputs: Items[Value[str]] = field(default_factory=lambda: Items(complete=False))  # of a classic chain
    outputs: Items[Value[str]] = field(default_factory=lambda: Items(complete=False))


def giving(term: Term, output: Type = UNKNOWN_TYPE) -> Feed:
    """The feed of something that takes anything."""
    return lambda _, site: Flow(output, term.title, site)


def handover(
    flow: Flow,
    consumer: str,
    wanted: Type,
    site: Span,
    consequence: str,
    remedy: str = "",
    fatal: bool = True,
) -> Handover:
    return Handover(
        producer=flow.source,
        consumer=consumer,
        offered=flow.type,
        wanted=wanted,
        at=flow.span if flow.from_caller else site,
        producer_span=flow.span,
        consequence=consequence,
        remedy=remedy,
        fatal=fatal,
    )


@dataclass
class Needs:
    """The keys that a prompt or a classic chain takes. With exactly one, a bare value stands for it."""

    owner: str
    span: Span
    keys: Items[Value[str]]
    lists: Mapping[str, Span] = field(default_factory=dict)  # keys that hold messages, required or not
    raises: tuple[str, str] = ("TypeError", "KeyError")  # for a value that is no dict, and a missing key

    def facts(self, flow: Flow, site: Span) -> Iterator[Fact]:
        names = list(dict.fromkeys(str(key.value) for key in self.keys))
        kind = flow.type.kind
        if stray := Items(key for key in self.keys if _is_stray_brace(str(key.value))):
            yield self._template(stray, Items(), "write `{{` and `}}` for braces that are not a variable")
        elif kind == "object":
            yield from self._of_mapping(flow, site, names)
        elif kind != "union" and len(names) == 1 and self.keys.complete:
            yield from self._of_value(flow, site, names[0], lambda type: type)
        elif kind != "union" and (len(names) > 1 or self.keys.complete):
            remedy = "put a dict before it that gives each key" if names and not flow.from_caller else ""
            yield handover(flow, self.owner, _having(names), site, _raises(self.raises[0]), remedy)

    def _of_mapping(self, flow: Flow, site: Span, names: list[str]) -> Iterator[Fact]:
        if flow.from_caller:
            yield self._template(self.keys, Items(flow.type.fields, not flow.type.open, flow.span))
        else:
            yield handover(flow, self.owner, _having(names), site, _raises(self.raises[1]))
        for name in dict.fromkeys([*names, *self.lists]):
            if name in flow.type.fields:
                yield from self._of_value(flow, site, name, _under(name))

    def _of_value(self, flow: Flow, site: Span, name: str, shape: Callable[[Type], Type]) -> Iterator[Fact]:
        given = flow.type.fields[name] if flow.type.kind == "object" else flow.type
        if given.kind == "union":
            return
        if name in self.lists and given.kind != "tuple":
            remedy = f"give `{name}` a list of messages"
            yield handover(flow, self.owner, shape(array_of()), site, _raises("ValueError"), remedy)
        elif given == MESSAGE:
            effect = "the model is sent the message's repr, with its ids and metadata"
            remedy = "put `StrOutputParser()` after the model"
            yield handover(flow, self.owner, shape(STR), site, effect, remedy, fatal=False)

    def _template(self, keys: Items[Value[str]], supplied: Items[str], remedy: str = "") -> Template:
        return Template(
            owner=self.owner,
            span=self.span,
            placeholders=keys,
            supplied=supplied,
            consequence=_raises(self.raises[1]),
            remedy=remedy,
        )


def _raises(error: str) -> str:
    return f"LangChain raises {error}"


def _having(names: list[str]) -> Type:
    return object_of(dict.fromkeys(names, UNKNOWN_TYPE))


def _under(name: str) -> Callable[[Type], Type]:
    return lambda type: object_of({name: type})


def _is_stray_brace(name: str) -> bool:
    """Whether a variable is really `{}` or the start of a JSON object."""
    return not name.strip() or name.lstrip()[0] in "\"'"


def extended(base: Type, fields: Mapping[str, Type], complete: bool = True) -> Type:
    """A dict with further keys."""
    known = base.kind == "object"
    return object_of({**(base.fields if known else {}), **fields}, open=not (known and complete) or base.open)


def instance_type(record: Type) -> Type:
    """A Pydantic or dataclass object. It has the record's fields as attributes, and is no dict."""
    return replace(record, kind="named") if record.kind == "object" else UNKNOWN_TYPE


def type_of(program: Program, node: Node | None, depth: int = 0) -> Type:
    """The type of a value that code hands to a Runnable."""
    if isinstance(node, OneOf):  # which one it is may well go with what the chain is
        types = [type_of(program, option, depth + 1) for option in node.options if depth < 4]
        return types[0] if types and all(type == types[0] for type in types) else UNKNOWN_TYPE
    if isinstance(node, Map) and depth < 4:
        fields = {str(key): type_of(program, entry.value, depth + 1) for key, entry in node.entries.items()}
        return object_of(fields, open=not node.complete)
    if isinstance(node, Seq) and node.kind != "set":
        return array_of()
    if isinstance(node, Call) and node.cls:
        return instance_type(value_type(program, node)) if record_kind(node.cls) else UNKNOWN_TYPE
    return MESSAGE if is_message(node) else value_type(program, node)


def is_message(node: Node | None) -> bool:
    kinds = ("Human", "AI", "System", "Tool", "Chat", "Function")
    return class_of(node).endswith("Message") and class_of(node).removesuffix("Message") in kinds
