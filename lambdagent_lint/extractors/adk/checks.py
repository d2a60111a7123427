"""What ADK demands of a definition."""

from collections.abc import Iterator
from typing import Any

from lambdagent_lint.extractors import Node, Project, Scalar, Seq, certain, is_null, text_of
from lambdagent_lint.extractors.code import (
    Class,
    Function,
    Program,
    arguments_of,
    exclusive,
    implies,
    label_of,
)
from lambdagent_lint.model import Constraint, Fact, Namespace, Span, written

from . import catalog
from .catalog import PACKAGE
from .specs import Spec, Specs, options

AT_BUILD = "ADK raises when it is built"


def broken(owner: str, at: Span, demand: str, remedy: str, **effect: Any) -> Constraint:
    effect.setdefault("consequence", AT_BUILD)
    return Constraint(owner=owner, holds=False, at=at, demand=demand, remedy=remedy, **effect)


def facts_of(project: Project, specs: Specs, spec: Spec) -> Iterator[Fact]:
    yield from spec.facts
    if spec.kind not in catalog.KEYS:
        return
    if spec.call:
        yield _keys(spec)
    if spec.call and spec.call.method:
        return  # a clone's values are not validated
    yield from _name_facts(spec)
    if spec.is_agent:
        yield from _sub_agent_facts(specs, spec)
    if spec.kind == "LlmAgent":
        yield from _llm_facts(project.python, specs, spec)


def _keys(spec: Spec) -> Fact:
    known = [*catalog.KEYS[spec.kind], *(spec.cls.fields if spec.cls else ())]
    known += ["examples"] if spec.release.may_precede("1.10") else []
    if spec.cls and _takes_any_key(spec.cls):
        known += spec.arguments.map.entries
    fatal = spec.kind != "Workflow"
    return spec.arguments.keys(known, catalog.HINTS, fatal=fatal, consequence=AT_BUILD if fatal else "")


def _takes_any_key(cls: Class) -> bool:
    validates = any(method.decorator("model_validator", "pydantic") for _, method in cls.methods())
    return validates or len(cls.foreign) > 1 or any(map(cls.member, ("model_config", "Config")))


def _name_facts(spec: Spec) -> Iterator[Fact]:
    node = spec.arguments.node("name")
    if spec.fields.node("name") is None:
        yield broken(spec.title, spec.span, "needs a `name`", "give it a `name`")
    elif isinstance(node, Scalar) and not node.assumed:
        name, site = text_of(node) or "", spec.arguments.site("name")
        if not name.isidentifier():
            remedy = "use only letters, digits and underscores"
            yield broken(spec.title, site, "needs a Python identifier as its `name`", remedy)
        elif name == "user" and spec.is_agent:
            yield broken(spec.title, site, "has a name that is kept for the end user", "choose another name")


def _sub_agent_facts(specs: Specs, spec: Spec) -> Iterator[Fact]:
    listed, seen = spec.arguments.items("sub_agents"), set()
    for node, site in listed:
        child = specs.of(node)
        if child and child.is_agent:
            if child in seen and child.call and listed.complete and spec.kind != "SequentialAgent":
                yield broken(spec.title, site, f"lists {child.title} twice", "list a `.clone()` of it")
            seen.add(child)
        elif isinstance(node, Scalar | Function | Seq) or (child and child.kind in ("AgentTool", "Workflow")):
            what = (
                f"the `{child.kind}`"
                if child
                else "a list"
                if isinstance(node, Seq)
                else f"`{label_of(node) or None}`"
            )
            remedy = "move it to `tools`" if child or isinstance(node, Function) else "list the agent itself"
            yield broken(spec.title, site, f"has {what} in `sub_agents`, which takes only agents", remedy)


def _llm_facts(python: Program, specs: Specs, spec: Spec) -> Iterator[Fact]:
    given = spec.arguments
    yield from given.kinds(
        dict.fromkeys(("instruction", "description", "model", "output_key"), str), consequence=AT_BUILD
    )
    for key in ("instruction", "model", "tools", "sub_agents") if spec.call else ():
        if isinstance(node := given.node(key), Scalar) and is_null(node):
            yield broken(spec.title, given.site(key), f"cannot have None for `{key}`", "leave it out")
    if isinstance(given.node("tools"), Function):
        yield broken(
            spec.title, given.site("tools"), "needs a list for `tools`", "write it in square brackets"
        )
    for key, allowed in {
        "include_contents": ("default", "none"),
        "mode": ("chat", "task", "single_turn"),
    }.items():
        if text_of(given.node(key)) and (spec.call or key != "mode"):
            yield given.choice(key, allowed, consequence=AT_BUILD)
    for node, site in given.items("tools"):
        yield from _tool_facts(specs, spec, node, site)
    if given.given("output_schema") and given.items("tools") and not spec.release.may_reach("1.11"):
        demand = f"cannot have both `output_schema` and `tools` in {spec.release.pin}"
        yield broken(spec.title, given.site("output_schema"), demand, "upgrade ADK, or use two agents")
    generation = options(
        given.node("generate_content_config"), f"the `generate_content_config` of {spec.title}"
    )
    hints = {"max_tokens": "use `max_output_tokens`"}
    yield generation.keys(catalog.GENERATION_KEYS, hints, fatal=True, consequence=AT_BUILD)
    for key, own in catalog.AGENT_OWNS.items():
        node = generation.map.get(key)
        if generation.given(key) and text_of(node) != "" and not (isinstance(node, Seq) and not node.items):
            remedy = f"give it to the agent as `{own}`"
            yield broken(generation.owner, generation.key_span(key), f"cannot hold `{key}`", remedy)
    model = spec.fields.node("model")
    name = certain(model)
    if name and not catalog.MODEL_NAME.fullmatch(name) and not python.calls(PACKAGE, "LLMRegistry.register"):
        yield broken(
            spec.title,
            spec.fields.site("model"),
            f"has the model `{name}`, which matches no model class",
            "use a name such as `gemini-3.5-flash`, or `LiteLlm(model='provider/name')`",
            consequence="ADK raises ValueError when this agent's turn comes",
        )


def _tool_facts(specs: Specs, spec: Spec, node: Node, site: Span) -> Iterator[Fact]:
    if (agent := specs.of(node)) and agent.is_agent:
        remedy = "wrap it in `AgentTool(agent=...)`, or move it to `sub_agents`"
        yield broken(spec.title, site, f"has {agent.title} in `tools`", remedy)
    elif isinstance(node, Scalar | Seq):
        what = "a list" if isinstance(node, Seq) else f"`{node.value!r}`"
        yield broken(spec.title, site, f"has {what} in `tools`", "list the function or tool object itself")


def parent_facts(specs: Specs) -> Iterator[Fact]:
    """An agent object takes one parent. Two modules that are never imported together may each give it one."""
    for spec in specs.in_code:
        for node, site in spec.arguments.items("sub_agents") if spec.is_agent and spec.call else ():
            child = specs.of(node)
            first = child.parent if child and child.call else None
            if child and first and first is not spec and _built_together(first, spec):
                yield broken(
                    spec.title,
                    site,
                    f"takes {child.title}, which is already a sub-agent of `{first.name}`",
                    f"give it a copy: `{label_of(node)}.clone()`",
                    related=[(first.span, "its first parent")],
                )


def _built_together(first: Spec, second: Spec) -> bool:
    a, b = first.call, second.call
    if not a or not b or b.method or exclusive(a.conditions, b.conditions):
        return False
    if not (first.arguments.items("sub_agents").complete and second.arguments.items("sub_agents").complete):
        return False
    one_tree = [*first.lineage()][-1] is [*second.lineage()][-1]
    one_file = a.span.path == b.span.path and not (a.trace.guessed or b.trace.guessed)
    in_turn = implies(a.conditions, b.conditions) or implies(b.conditions, a.conditions)
    return one_tree or (in_turn and (a.trace is b.trace or one_file))


def tree_facts(specs: Specs, root: Spec) -> Iterator[Fact]:
    tree = [root]
    for spec in tree:
        children = specs.children(spec)
        tree += [child for child in dict(children) if child not in tree and children.complete]
    yield Namespace(
        owner=f"the tree under {root.title}",
        kind="agent",
        names=[written(spec.given_name, spec.fields.site("name")) for spec in tree],
        consequence="a transfer finds only the first, and their events cannot be told apart",
    )


def run_config_facts(python: Program) -> Iterator[Fact]:
    for call in python.calls(PACKAGE, "RunConfig"):
        given = arguments_of(call, owner="`RunConfig`")
        known = [*catalog.RUN_CONFIG_KEYS, *(call.cls.fields if call.cls else ())]
        hints = dict.fromkeys(("max_iterations", "max_turns"), "use `max_llm_calls`")
        yield given.keys(known, catalog.HINTS | hints, fatal=True, consequence=AT_BUILD)
        if is_null(given.node("max_llm_calls")):
            demand = "cannot have None for `max_llm_calls`"
            yield broken(given.owner, given.site("max_llm_calls"), demand, "give it a whole number")
