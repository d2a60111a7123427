"""Live crews and agents, as the specs that their source would give."""

from enum import Enum
from importlib.metadata import version
from typing import Any

from ...model import NOWHERE, Model, Term, Tool, from_schema, unknown, written
from ...sources.nodes import Map, Node, Scalar, Seq
from ...sources.versions import parse_release
from ..code import known_tool
from ..crewai.catalog import KEYS
from ..crewai.specs import Known, Spec
from ..crewai.terms import lower_crew, lower_solo
from . import TermExtractor, is_instance

_KINDS = {"Crew": "crew", "BaseAgent": "agent", "Task": "task"}
_CREDENTIALS = ("embedder", "config", "security_config")


class CrewAIExtractor(TermExtractor):
    supports = "a CrewAI Crew or Agent"

    def detect(self, obj: object) -> bool:
        return is_instance(obj, "crewai", "Crew", "BaseAgent")

    def lower(self, obj: Any) -> Term:
        spec = _Reader().spec(obj)
        return lower_crew(spec) if spec.kind == "crew" else lower_solo(spec)


class _Present(Node):
    """An object of which it only matters that it is there."""

    @property
    def is_something(self) -> bool:
        return True


class _Reader:
    def __init__(self) -> None:
        self._release = parse_release("crewai", f"=={version('crewai')}")
        self._specs: dict[int, Spec] = {}

    def spec(self, obj: Any) -> Spec:
        if id(obj) not in self._specs:
            kind = next(kind for name, kind in _KINDS.items() if is_instance(obj, "crewai", name))
            settings = Map(NOWHERE)
            name = obj.role.strip() if kind == "agent" else obj.name or ""
            spec = self._specs[id(obj)] = Spec(
                kind, name or _first_words(obj), NOWHERE, settings, self._release
            )
            spec.conditional = is_instance(obj, "crewai", "ConditionalTask")
            for key in sorted(KEYS[kind].intersection(obj.model_fields_set).difference(_CREDENTIALS)):
                if (value := getattr(obj, key, None)) is not None:
                    settings.put(Scalar(key, NOWHERE), self._node(value))
        return self._specs[id(obj)]

    def _node(self, value: Any) -> Node:
        if isinstance(value, str | int | float | Enum):
            return Scalar(value.value if isinstance(value, Enum) else value, NOWHERE)
        if isinstance(value, list | tuple):
            return Seq(map(self._node, value), NOWHERE)
        if is_instance(value, "crewai", *_KINDS):
            return self.spec(value)
        if is_instance(value, "crewai", "BaseLLM", "LLM"):
            return Known(_model(value), NOWHERE)
        if is_instance(value, "crewai", "BaseTool"):
            return Known(_tool(value), NOWHERE)
        if isinstance(value, type) and hasattr(value, "model_json_schema"):
            return Known(from_schema(value.model_json_schema()), NOWHERE)
        return _Present(NOWHERE)


def _first_words(obj: Any) -> str:
    return " ".join(getattr(obj, "description", "").split()[:5])


def _model(llm: Any) -> Model:
    model = Model(written(llm.model) if isinstance(llm.model, str) else unknown())
    if (temperature := getattr(llm, "temperature", None)) is not None:
        model.temperature = written(temperature)
    if cap := getattr(llm, "max_tokens", None) or getattr(llm, "max_completion_tokens", None):
        model.max_tokens = written(int(cap))
    return model


def _tool(tool: Any) -> Tool:
    return known_tool(tool.name, type(tool).__name__, NOWHERE)
