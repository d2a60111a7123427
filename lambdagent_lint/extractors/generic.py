"""A mapping that plainly is one agent, in a framework that we do not know.

Only its settings are recorded. Nothing is known of its defaults, keys or loop, so nothing counts as missing.
"""

import os
import re
from collections.abc import Iterator
from typing import TypeVar

from ..model import Agent, Bound, Fact, Items, Model, Prompt, Term, Tool, Value, unknown
from ..sources.files import File
from ..sources.nodes import Map, Node, Seq, text_of
from .api import Lowering
from .fields import Fields

T = TypeVar("T")
_MODELS = ("model", "llm", "model_name", "modelName", "model_id", "modelId")
_PROMPTS = (
    "system_prompt",
    "systemPrompt",
    "system_message",
    "systemMessage",
    "instructions",
    "instruction",
    "system",
)
_LIMITS = ("max_steps", "maxSteps", "max_iter", "max_iterations", "maxIterations", "max_turns", "maxTurns")
_OUTPUT_CAPS = ("max_tokens", "maxTokens", "max_output_tokens", "maxOutputTokens", "max_completion_tokens")
# A recorded request or reply has a model and tools too.
_TRAFFIC = ("messages", "input", "contents", "choices", "usage", "output")


class GenericLowering(Lowering):
    def extract(self) -> Iterator[Term | Fact]:
        for file in self.project.documents("generic"):
            if file.mentions("tools") or any(map(file.mentions, _PROMPTS)):
                yield from filter(None, (_agent(file, root) for root in file.roots))
                if file.error and file.error.kind == "refusal" and _has_agent_keys(file):
                    yield from self.project.definition(file)


def _has_agent_keys(file: File) -> bool:
    """Whether YAML that is past a limit would have been read as an agent."""
    keys = set(re.findall(r"^(\w+):", file.text, re.MULTILINE))
    return not keys.isdisjoint(_MODELS) and not keys.isdisjoint(_PROMPTS) and keys.isdisjoint(_TRAFFIC)


def _agent(file: File, root: Node) -> Agent | None:
    fields = Fields(root)
    if isinstance(fields.map.get("agent"), Map) and not _first(fields, _MODELS):
        fields = fields.section("agent")
    model_key = _first(fields, _MODELS)
    if not model_key or _first(fields, _TRAFFIC):
        return None
    nested = fields.section(model_key)
    sections = [nested, fields] if isinstance(fields.node(model_key), Map) else [fields]
    name = _setting(sections[:1], ("name", "id", *_MODELS) if len(sections) > 1 else (model_key,), str)
    # `system` also names operating systems and products, so it counts only when it holds a sentence.
    prompts = [
        Prompt(key, fields.value(key, str))
        for key in _PROMPTS
        if len((text_of(fields.node(key)) or "").split()) > (2 if key == "system" else 0)
    ]
    has_tools = isinstance(fields.node("tools"), Seq)
    if not name.value or not (prompts or has_tools):
        return None
    label = fields.value("name", str)
    limit = _first(fields, _LIMITS)
    loops = bool(limit or fields.items("tools"))
    return Agent(
        name=label.value or os.path.splitext(file.name)[0],
        framework="generic",
        span=label.span or fields.key_span(model_key),
        anonymous=not label.value,
        model=Model(
            unknown(name.span) if "${" in name.value or "{{" in name.value else name,
            _setting(sections, ("provider",), str),
            _setting(sections, ("temperature",), float),
            _setting(sections, _OUTPUT_CAPS, int),
        ),
        prompts=prompts or [Prompt("system_prompt", unknown())],
        tools=_tools(fields),
        loops=loops,
        bounds=[Bound(limit or "max_steps", _limit(fields, limit), least=None)] if loops else [],
        exits=Items(complete=not loops),
    )


def _first(fields: Fields, keys: tuple[str, ...]) -> str | None:
    return next((key for key in keys if key in fields), None)


def _setting(sections: list[Fields], keys: tuple[str, ...], kind: type[T]) -> Value[T]:
    """A setting under any of its usual names. One that is not found may be spelt another way."""
    return next((s.value(key, kind) for s in sections if (key := _first(s, keys))), unknown())


def _limit(fields: Fields, key: str | None) -> Value[int]:
    """Null, zero and negative limits mean different things in different frameworks."""
    limit = fields.value(key, int) if key else unknown()
    return limit if (limit.value or 0) > 0 else unknown(limit.span)


def _tools(fields: Fields) -> Items[Tool]:
    listed = fields.items("tools")
    tools: Items[Tool] = Items((), listed.complete, listed.span)
    for node, site in listed:
        tool = Fields(node)
        names = (node, tool.map.get("name"), tool.section("function").map.get("name"), tool.map.get("type"))
        if name := next(filter(None, map(text_of, names)), None):
            tools.append(Tool(name, site))
        else:
            tools.complete = False
    return tools
