"""An `LlmAgent`: its model, its prompts and the state that they read, and its tool loop."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from lambdagent_lint.extractors import Node, Project, Scalar, is_null, text_of
from lambdagent_lint.extractors.code import External, Text, declared_type, locate, prompt_of
from lambdagent_lint.model import (
    STR,
    Access,
    Agent,
    Constraint,
    Exit,
    ExitAdvice,
    Items,
    Memory,
    Model,
    Namespace,
    Step,
    Value,
    default,
    unknown,
    walk,
    written,
)

from . import catalog
from .behaviour import unread
from .catalog import FRAMEWORK, PACKAGE
from .specs import Spec, options
from .tools import Offered, is_tool_agent, offered_tools

if TYPE_CHECKING:
    from .agents import Builder

_PROMPTS = ("instruction", "static_instruction", "global_instruction")


def fill_llm_agent(builder: "Builder", agent: Agent, spec: Spec) -> None:
    fields = spec.fields
    agent.model = _model(builder, spec)
    agent.prompts = [
        prompt_of(key, fields.node(key)) for key in _PROMPTS if key in fields or key == _PROMPTS[0]
    ]
    agent.prompts[0].required = spec.call is None
    is_root = spec.parent is None and builder.entry
    for key in ("instruction", *(["global_instruction"] if is_root else [])):
        agent.reads += _placeholders(builder.project, spec, fields.node(key))
    offered = offered_tools(builder, spec)
    agent.tools = Items((each.tool for each in offered), offered.complete, offered.span)
    if not offered.complete or (spec.cls and any(spec.cls.methods())):
        agent.overhead.append(unread("tools", spec.span))
    _add_output(builder, agent, spec)
    _add_loop(builder, agent, spec, offered)
    for each in offered:
        if each.kind in catalog.RETRIEVERS:
            agent.retrieval = written(True, each.tool.span)
        elif each.kind in catalog.MEMORY_TOOLS:
            agent.memory = Memory(written(True, each.tool.span))
        elif each.kind == "google_search" and _is_not_gemini(agent.model.name):
            agent.facts.append(
                Constraint(
                    owner=spec.title,
                    holds=False,
                    at=each.tool.span,
                    demand=f"has `google_search`, which `{agent.model.name.value}` cannot use",
                    consequence="ADK raises ValueError before the first model call",
                    remedy="use a Gemini model, or a function tool that searches",
                )
            )
    names = [written(each.tool.name, each.tool.span) for each in offered if each.named and offered.complete]
    consequence = "the model can reach only the last one"
    agent.facts.append(Namespace(owner=spec.title, kind="tool", names=names, consequence=consequence))


def _is_not_gemini(name: Value[str]) -> bool:
    text = name.value or ""
    is_sure = name.literal is not None and bool(catalog.MODEL_NAME.fullmatch(text))
    return is_sure and not any(word in text for word in ("gemini", "projects/", "model-optimizer"))


def _model(builder: "Builder", spec: Spec) -> Model:
    generation = options(spec.fields.node("generate_content_config"))
    model = Model(temperature=generation.value("temperature", float))
    model.max_tokens = generation.value("max_output_tokens", int)
    nodes = (owner.fields.node("model") for owner in spec.lineage() if owner.kind == "LlmAgent")
    node = next((n for n in nodes if n and text_of(n) != "" and not is_null(n)), None)
    if wrapper := builder.specs.of(node):
        node = wrapper.fields.node("model") or Node(wrapper.span)
        model.temperature = model.temperature.otherwise(wrapper.fields.value("temperature", float))
        model.max_tokens = model.max_tokens.otherwise(wrapper.fields.value("max_tokens", int))
        model.own_label = any(wrapper.fields.given(key) for key in ("api_base", "base_url"))
    if node is None:
        model.name = _default_model(builder, spec)
    elif isinstance(node, Scalar) and text_of(node):
        model.name = written(node.value, node.span, None if node.assumed else node.literal)
    else:
        model.name = unknown(node.span)
    return model


def _default_model(builder: "Builder", spec: Spec) -> Value[str]:
    setters = ("LlmAgent.set_default_model", "Agent.set_default_model")
    for call in builder.project.python.calls(PACKAGE, *setters):
        name = text_of(call.argument(0, "model"))
        return written(name, call.span) if name else unknown(call.span)
    if name := spec.release.pick(catalog.DEFAULT_MODELS):
        return default(name, f"the default of {spec.release.pin or 'ADK'}")
    if not builder.entry:
        return unknown(spec.span, "a parent that was not seen may supply it")
    return Value(note=f"set `model` on it or on an `LlmAgent` above it: {spec.release.pin} has no default")


def _placeholders(project: Project, spec: Spec, node: Node | None) -> Iterator[Access]:
    text = node.known if isinstance(node, Text) else text_of(node) or ""
    for found in dict.fromkeys(spec.release.pick(catalog.PLACEHOLDERS).findall(text)):
        inside = found.strip("{}").strip()
        key = inside.removesuffix("?")
        bare = key.partition(":")[2] if key.startswith(catalog.SCOPES) else key
        if node and (bare.isidentifier() or key.startswith(catalog.ARTIFACT)):
            # An f-string spells each brace twice, and a JSON sample may close right after it.
            span = locate(project, node, f"{{{found.strip('{}')}}}")
            yield Access(key, span, required=key == inside, optional=key != inside, placeholder=True)


def _add_output(builder: "Builder", agent: Agent, spec: Spec) -> None:
    schema, key = spec.fields.node("output_schema"), spec.fields.value("output_key", str)
    agent.output_type = default(STR)
    if schema and not is_null(schema):
        made = declared_type(builder.project.python, schema)
        agent.output_type = written(made, spec.fields.site("output_schema"))
    agent.writes.complete = not key.is_unknown
    if key.value:
        agent.writes.append(Access(key.value, spec.fields.site("output_key")))
    if any(read.key == key.value and read.certain for part in walk(*agent.parts()) for read in part.reads):
        # An earlier turn of the conversation may have stored it by the time that a tool runs.
        earlier = Step(name=agent.name, noun="agent", framework=FRAMEWORK, span=agent.span, implicit=True)
        earlier.writes.append(replace(agent.writes[0], certain=False))
        agent.overhead.append(earlier)


def _add_loop(builder: "Builder", agent: Agent, spec: Spec, offered: Items[Offered]) -> None:
    agent.loops = any(each.goes_on for each in offered) or not offered.complete
    agent.bounds = [builder.by_calls()] if agent.loops else []
    agent.exits = Items([Exit("framework")])
    calling = options(spec.fields.node("generate_content_config"))
    for key in ("tool_config", "function_calling_config"):
        calling = options(calling.node(key))
    mode = calling.node("mode")
    spelt = mode.name.rpartition(".")[2] if isinstance(mode, External) else text_of(mode) or ""
    if spelt.upper() != "ANY" or not agent.loops:
        return
    steps = [tool.runs for tool in agent.tools if tool.runs]
    known = offered.complete and agent.handoffs.proven_empty and all(step.exits.complete for step in steps)
    known = known and not any(each.may_end for each in offered) and not is_tool_agent(spec)
    known = known and not any(spec.fields.given(key) is not False for key in ("output_schema", *_ENDING))
    ways = (Exit("tool", tool.span) for tool in agent.tools if tool.ends_run)
    agent.exits = Items(ways, known, calling.site("mode"))
    agent.exit_advice = ExitAdvice(
        "the mode `ANY` makes the model call a tool on every turn, and no tool ends the turn",
        "use the mode `AUTO`, or let a tool set `tool_context.actions.skip_summarization`",
    )


_ENDING = (*catalog.MODEL_CALLBACKS[:2], *catalog.TOOL_CALLBACKS[:2])
