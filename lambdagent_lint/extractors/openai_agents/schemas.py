"""Which annotations the SDK can turn into a strict JSON schema."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lambdagent_lint.extractors import Fields, Node, switch, text_of
from lambdagent_lint.extractors.code import (
    Call,
    Class,
    External,
    Function,
    Program,
    arguments_of,
    generic,
    name_in,
    record_kind,
)
from lambdagent_lint.model import Constraint, Fact, Span

from .catalog import PACKAGE
from .specs import AgentSpec

_TYPING = ("builtins", "typing", "typing_extensions", "collections")
_MAPPINGS = ("dict", "Dict", "Mapping", "MutableMapping", "OrderedDict", "defaultdict", "DefaultDict")
_HOLDERS = ("list", "List", "Sequence", "set", "Set", "tuple", "Tuple", "Optional", "Union")
_WRAPPERS = ("Annotated", "Required", "NotRequired")
_CONTEXTS = ("RunContextWrapper", "ToolContext")


class Obstacle(NamedTuple):
    span: Span
    what: str  # "a dict"


def obstacle(python: Program, node: Node, span: Span, seen: set[Class]) -> Obstacle | None:
    """The first part of a type that a strict schema cannot express."""
    if isinstance(node, Class):
        return None if node in seen else _in_class(python, node, seen)
    name, arguments = generic(node)
    if name in _MAPPINGS or (isinstance(node, External) and name_in(node, *_TYPING) in _MAPPINGS):
        return None if arguments and generic(arguments[0])[0] == "Literal" else Obstacle(span, "a dict")
    if name in _WRAPPERS and all(text_of(a) or name_in(a, "pydantic") == "Field" for a in arguments[1:]):
        return obstacle(python, arguments[0], span, seen)
    inner = (obstacle(python, argument, span, seen) for argument in arguments if name in _HOLDERS)
    return next(filter(None, inner), None)


def _in_class(python: Program, cls: Class, seen: set[Class]) -> Obstacle | None:
    seen.add(cls)
    if any(name.startswith(("__get_pydantic", "model_json_schema")) for name, _ in cls.methods()):
        return None
    if not record_kind(cls):
        plain = not cls.foreign and not any(parent.decorators for parent in cls.lineage)
        return Obstacle(cls.span, f"the plain class `{cls.name}`") if plain else None
    config = cls.member("model_config") or cls.member("Config")
    settings = arguments_of(config) if isinstance(config, Call) else Fields(config)
    extra = config.member("extra") if isinstance(config, Class) else settings.map.get("extra")
    if text_of(extra or cls.keywords.get("extra")) == "allow":
        return Obstacle(cls.span, f"`{cls.name}`, which allows extra fields")
    for name, (span, annotation) in cls.fields.items():
        public = name != "model_config" and not name.startswith("_")
        if public and (found := obstacle(python, python.annotation(annotation), span, seen)):
            return found if found.span != span else Obstacle(span, f"{found.what} in `{cls.name}.{name}`")
    return None


def output_class(spec: AgentSpec) -> tuple[Node | None, bool]:
    """An agent's output type, and whether its schema is surely strict."""
    node = spec.fields.node("output_type")
    if isinstance(node, Call) and name_in(node, PACKAGE) == "AgentOutputSchema" and not node.cls:
        return node.argument(0, "output_type"), switch(node.argument(1, "strict_json_schema"), True) is True
    return node, True


def output_facts(python: Program, spec: AgentSpec) -> Iterator[Fact]:
    node, strict = output_class(spec)
    if node and strict and (found := obstacle(python, node, spec.fields.site("output_type"), set())):
        remedy = (
            "use a list of models, or wrap the type in `AgentOutputSchema(..., strict_json_schema=False)`"
        )
        yield spec.fields.demand(
            False,
            "output_type",
            f"has {found.what} as output, which a strict schema cannot express",
            consequence="the SDK raises before its first model call",
            remedy="make it a Pydantic model or a dataclass" if "plain class" in found.what else remedy,
            related=[(found.span, "declared here")],
        )


def signature_facts(python: Program, function: Function, made: Call) -> Iterator[Fact]:
    """What `function_tool` demands of a function's parameters."""
    effect: dict[str, Any] = {
        "owner": f"tool `{function.name}`",
        "holds": False,
        "consequence": "the SDK raises when the tool is defined",
    }
    strict = switch(made.argument(None, "strict_mode"), True)
    for place, parameter in enumerate(function.parameters):
        node = python.annotation(parameter.annotation) if parameter.annotation else Node(parameter.span)
        found = obstacle(python, node, parameter.span, set())
        if generic(node)[0] in _CONTEXTS or name_in(node, PACKAGE) in _CONTEXTS:
            if place:
                demand = f"has to take its context `{parameter.name}` as the first parameter"
                yield Constraint(at=parameter.span, demand=demand, remedy="move it to the front", **effect)
        elif strict and (found or parameter.kind == "**"):
            what = f"{found.what} as `{parameter.name}`" if found else f"`**{parameter.name}`"
            yield Constraint(
                at=parameter.span,
                demand=f"takes {what}, which a strict schema cannot express",
                remedy="use a Pydantic model with named fields, or pass `strict_mode=False`",
                related=[(found.span, "declared here")] if found else [],
                **effect,
            )
