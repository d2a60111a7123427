"""The one form that an agent, task or crew takes, whether it comes from code, a file or a live object."""

from typing import Any

from ...model import Fact, Items, Model, Span, Tool, Type, Value, unknown
from ...sources.nodes import Map, Node, Scalar, is_null, text_of
from ...sources.versions import Release
from ..fields import Fields


class Spec(Node):
    """Its settings hold further `Spec`s where they name an agent or a task, and `Known` values."""

    def __init__(self, kind: str, name: str, span: Span, settings: Map, release: Release) -> None:
        self.span = span
        self.kind = kind
        self.release = release
        self.fields = Fields(settings, span=span)
        self.facts: list[Fact] = []  # what only its own form can tell
        self.conditional = False  # a `ConditionalTask`
        self.from_code = False
        self.built_in = False  # the manager that CrewAI makes from `manager_llm`
        self.partial = False  # Python code that was not found may add to it
        role = (text_of(settings.get("role" if kind == "agent" else "description")) or "").strip()
        self.anonymous = not name and kind != "agent"
        self.name = name or " ".join(role.split()[:5])[:40] or kind
        self.fields.owner = self.title

    @property
    def is_something(self) -> bool:
        return True

    @property
    def title(self) -> str:
        return f"{self.kind} `{self.name}`"

    def flag(self, key: str) -> bool | None:
        """Whether a switch is on; None if that is not known."""
        node = self.fields.node(key)
        if isinstance(node, Scalar) and not node.assumed:
            return str(node.value).lower() not in ("false", "none", "0", "no", "off", "")
        return False if node is None else True if node.is_something else None

    def number(self, key: str, fallback: Value[int]) -> Value[int]:
        """A whole number, which Pydantic also takes as a string of digits."""
        node = self.fields.node(key)
        if (
            isinstance(node, Scalar)
            and (text := text_of(node))
            and text.strip().isdecimal()
            and len(text) < 20
        ):
            return Value(int(text), self.fields.value(key, str).state, node.span)
        return fallback if is_null(node) else self.fields.value(key, int, fallback)

    def part(self, key: str) -> "Spec | None":
        return node if isinstance(node := self.fields.node(key), Spec) else None

    def parts(self, key: str) -> Items[tuple["Spec", Span]]:
        listed = self.fields.items(key)
        found = [(node, site) for node, site in listed if isinstance(node, Spec)]
        return Items(found, listed.complete and len(found) == len(listed), listed.span)

    def model(self, key: str, fallback: Value[str]) -> Model:
        node = self.fields.node(key)
        if isinstance(node, Known) and isinstance(node.value, Model):
            return node.value
        if isinstance(node, Map):
            return model_of(Fields(node))
        name = self.fields.value(key, str)
        if node is None or is_null(node):
            return Model(unknown(self.span) if self.partial else fallback)
        text = name.value.strip() if name.value else None
        return Model(Value(text, name.state, name.span, literal=name.literal))

    def since(self, version: str) -> dict[str, Any] | None:
        """How sure a fault is that CrewAI refuses from `version` on; None if the project is before it."""
        if not self.release.may_reach(version):
            return None
        return {"fatal": not self.release.may_precede(version) and not self.partial}


class Known(Node):
    """A model, tool or type that was lowered where it was read."""

    def __init__(self, value: Model | Tool | Type, span: Span) -> None:
        self.span = span
        self.value = value

    @property
    def is_something(self) -> bool:
        return True


def model_of(fields: Fields) -> Model:
    """The settings of an `LLM`."""
    name = fields.value("model", str)
    return Model(
        name=Value(span=fields.span, note="give the LLM a `model`") if name.is_unset else name,
        temperature=fields.value("temperature", float),
        max_tokens=fields.value("max_tokens", int, fields.value("max_completion_tokens", int)),
        own_label=any(fields.given(key) for key in ("base_url", "api_base", "endpoint")),
    )
