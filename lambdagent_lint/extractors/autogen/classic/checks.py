"""What the classic API demands of one object's settings."""

from collections.abc import Iterator
from dataclasses import replace

from ....model import Constraint, Fact, Namespace
from ....sources.nodes import Scalar, is_null
from ...fields import Fields, certain
from .. import catalog
from ..models import config_facts, uses_openai
from ..specs import Code, Spec, name_of
from . import agents
from .groups import METHOD, TRANSITIONS

_BUILT = {"consequence": "AutoGen raises when it is built"}
_RUN = {"consequence": "AutoGen raises on the first round"}
_TRANSITION_TYPES = ("allowed", "disallowed")
_ELSEWHERE = {
    "model_client": "this is the classic API: pass `llm_config`, or import from `autogen_agentchat`",
    "model": "name the model in `llm_config`",
    "tools": "pass `functions`, or use `register_function`",
    "max_turns": "it belongs to `initiate_chat`",
    "max_round": "it belongs to `GroupChat`",
    agents.CHECK: "it belongs to the `GroupChatManager`",
    "llm_config": "it belongs to the `GroupChatManager`",
}


def classic_facts(spec: Spec) -> Iterator[Fact]:
    if not spec.arguments:
        return
    noun = "agent" if agents.is_agent(spec) else "group chat"
    given = Fields(spec.arguments.map, f"{noun} `{spec.name}`", spec.span)
    if (signature := catalog.CLASSIC_SIGNATURES.get(spec.kind)) and not spec.kind.endswith("Target"):
        yield given.keys(signature.keys, _ELSEWHERE, fatal=True, consequence="AutoGen raises TypeError")
    if agents.is_agent(spec):
        yield from _agent_facts(spec, given)
    elif spec.kind == "GroupChat":
        yield from _group_facts(spec, given)
    elif spec.kind.endswith("Pattern"):
        yield from config_facts(spec, spec.fields.section("group_manager_args").map.get("llm_config"))


def _agent_facts(spec: Spec, given: Fields) -> Iterator[Fact]:
    config = spec.fields.node("llm_config")
    yield from config_facts(spec, config)
    if "with" in spec.fields and (effect := spec.since("0.11", "AutoGen raises TypeError")):
        demand, remedy = "cannot be used in a `with` statement", "pass `llm_config=` to each agent"
        yield Constraint(
            owner="`LLMConfig`",
            holds=False,
            at=spec.fields.site("with"),
            demand=demand,
            remedy=remedy,
            **effect,
        )
    if not agents.base_of(spec) and not agents.is_manager(spec):
        return
    if given.node("name") is None and spec.kind in catalog.INPUT_MODES:
        yield given.demand(False, "name", "needs a `name`", remedy="give it one", **_BUILT)
    if certain(config) is not None:
        demand, remedy = "needs a dict for `llm_config`, not a string", 'write `{"model": ...}`'
        yield given.demand(False, "llm_config", demand, remedy=remedy, **_BUILT)
    name = certain(given.node("name"))
    if name and uses_openai(config) and (effect := spec.since("0.8.4", "AutoGen raises ValueError")):
        demand = "needs a name without whitespace, because it has an OpenAI model"
        remedy = f"call it `{'_'.join(name.split())}`"
        yield given.demand(not any(map(str.isspace, name)), "name", demand, remedy=remedy, **effect)
    if certain(given.node("human_input_mode")) is not None:
        raises = spec.kind == "UserProxyAgent" and given.given("description") is False
        outcome = "AutoGen raises KeyError" if raises else "it acts as `TERMINATE`"
        yield given.choice(
            "human_input_mode", catalog.INPUT_MODES.values(), fatal=raises, consequence=outcome
        )
    if isinstance(check := given.node(agents.CHECK), Scalar) and check.value is not None:
        remedy = 'pass a function, such as `lambda msg: "DONE" in (msg.get("content") or "")`'
        demand = f"needs a function for `{agents.CHECK}`"
        yield given.demand(False, agents.CHECK, demand, consequence="the first check raises", remedy=remedy)
    yield from _execution_facts(given)
    for tool in spec.parts("offered"):
        if isinstance(code := tool.fields.node("func"), Code):
            yield Constraint(
                owner=given.owner,
                holds=agents.has_model(spec) or spec.custom,
                at=tool.span,
                demand=f"needs an `llm_config` to be offered `{tool.name}`",
                consequence="AutoGen raises when the tool is registered",
                remedy="offer the tool to the agent that has the model, and let this one execute it",
            )
            yield from untyped_facts(code, False, "AutoGen raises TypeError when the tool is registered")


def untyped_facts(code: Code, optional_too: bool, consequence: str) -> Iterator[Fact]:
    for name, span in code.untyped(optional_too):
        yield Constraint(
            owner=f"tool `{code.name}`",
            holds=False,
            at=span,
            demand=f"needs a type annotation on `{name}`",
            consequence=consequence,
            remedy=f"annotate it, as in `{name}: str`",
        )


def _execution_facts(given: Fields) -> Iterator[Fact]:
    key = "code_execution_config"
    if isinstance(node := given.node(key), Scalar) and not node.assumed:
        holds = node.value is None or node.value is False
        yield given.demand(holds, key, f"needs a dict or False for `{key}`", remedy="pass a dict", **_BUILT)
    config = given.section(key)
    for other in ("use_docker", "work_dir", "timeout") if config.given("executor") else ():
        demand, remedy = f"cannot have `{other}` beside an `executor`", "set it on the executor"
        yield config.demand(other not in config, other, demand, remedy=remedy, **_BUILT)


def _group_facts(group: Spec, given: Fields) -> Iterator[Fact]:
    now = Fields(group.fields.map, given.owner, group.span)
    members, method = now.items("agents"), now.node(METHOD)
    yield from config_facts(group, now.node("select_speaker_auto_llm_config"))
    if (text := certain(method)) is not None and not group.custom:
        choice = now.choice(METHOD, catalog.SELECTION_METHODS, **_RUN)
        yield replace(choice, allowed=[text]) if text.lower() in choice.allowed else choice
    if members.complete and len(members) == 1 and (method is None or certain(method)) and not group.custom:
        yield now.demand(False, "agents", "needs at least two agents", remedy="add an agent", **_RUN)
    if is_null(now.node("max_round")):
        yield now.demand(False, "max_round", "needs a number for `max_round`", remedy="set a limit", **_RUN)
    yield from now.kinds({"max_round": int}, **_RUN)
    if members.complete:
        effect = group.since("0.11", "AutoGen raises ValueError") or {}
        names = [name_of(member, site) for member, site in members]
        yield Namespace(owner=given.owner, kind="agent", names=names, **effect)
    if given.given(TRANSITIONS):
        kind, repeat = "speaker_transitions_type", "allow_repeat_speaker"
        demand, remedy = f"needs `{kind}` beside its transitions", 'set it to "allowed" or "disallowed"'
        yield given.demand(given.given(kind) is not False, TRANSITIONS, demand, remedy=remedy, **_BUILT)
        if (text := certain(given.node(kind))) is not None and text.lower() not in _TRANSITION_TYPES:
            yield given.choice(kind, _TRANSITION_TYPES, **_BUILT)
        demand, remedy = f"cannot have `{repeat}` beside its transitions", f"remove `{repeat}`"
        yield given.demand(not given.given(repeat), repeat, demand, remedy=remedy, **_BUILT)
    if not group.release.may_reach("0.3") and given.node("messages") is None:
        yield given.demand(
            False, "messages", "needs `messages` in this release", remedy="pass `[]`", **_BUILT
        )
