"""Agents, tasks and crews as terms, shaped so that their worst case is CrewAI's."""

from collections import Counter
from itertools import groupby
from typing import Any

from ...model import (
    UNSET,
    Access,
    Agent,
    Bound,
    Chain,
    Exit,
    Guard,
    Items,
    Loop,
    Memory,
    Model,
    Parallel,
    Prompt,
    Span,
    Step,
    Term,
    Tool,
    Type,
    Value,
    default,
    unknown,
    written,
)
from ...sources.nodes import Map, Node, Scalar, is_null, text_of
from ..code import known_tool, prompt_of
from . import catalog
from .catalog import framework_default
from .checks import agent_facts, crew_facts, is_hierarchical, task_facts
from .specs import Known, Spec

FRAMEWORK = "crewai"


def identity(spec: Spec) -> dict[str, Any]:
    return {
        "name": spec.name,
        "framework": FRAMEWORK,
        "span": spec.span,
        "noun": spec.kind,
        "anonymous": spec.anonymous,
    }


def _added(name: str, span: Span) -> dict[str, Any]:
    return {"name": name, "framework": FRAMEWORK, "span": span, "implicit": True}


def _extra_calls(name: str, model: Model | None, span: Span, times: Value[int]) -> Term:
    """Calls that CrewAI makes of its own accord."""
    call = Agent(**_added(name, span), model=model or Model(unknown(span)))
    bound = Bound(name, times, least=None, tunable=False)
    return call if times.value == 1 else Loop(**_added(name, span), body=call, counted=True, bounds=[bound])


def _default_model(spec: Spec) -> Value[str]:
    return framework_default(spec.release, catalog.MODELS)


def _prompts(spec: Spec) -> list[Prompt]:
    prompts = []
    for key in catalog.REQUIRED[spec.kind]:
        optional = spec.fields.given("from_repository") or (
            key == "expected_output" and spec.release.may_precede("0.16")
        )
        prompt = prompt_of(key, spec.fields.node(key), required=not optional)
        prompt.elsewhere = spec.partial
        prompts.append(prompt)
    return prompts


def _tools(spec: Spec) -> Items[Tool]:
    listed = spec.fields.items("tools")
    tools: Items[Tool] = Items((), listed.complete and not spec.partial, listed.span)
    for node, site in listed:
        if isinstance(node, Known) and isinstance(node.value, Tool):
            tools.append(node.value)
        else:
            name = text_of(node) or "tool"
            tools.append(known_tool(name, name, site))
    return tools


def _remote_tools(agent: Spec) -> list[Tool]:
    tools = []
    for key in ("mcps", "a2a", "apps"):
        if agent.fields.given(key) and not agent.fields.items(key).proven_empty:
            site = agent.fields.site(key)
            tools.append(Tool(key, site, remote=written(key, site)))
    return tools


def _code_interpreter(agent: Spec) -> list[Tool]:
    """`allow_code_execution` adds no tool from release 1.14 on."""
    if not agent.flag("allow_code_execution") or not agent.release.may_precede("1.14"):
        return []
    mode = agent.fields.value("code_execution_mode", str)
    site = agent.fields.site("allow_code_execution")
    return [Tool("Code Interpreter", site, host_code=written(mode.value == "unsafe", mode.span))]


def _switch(spec: Spec, key: str) -> Value[bool]:
    state = spec.flag(key)
    if state is None:
        return unknown(spec.fields.site(key))
    return written(state, spec.fields.site(key)) if key in spec.fields else UNSET


def _retrieval(spec: Spec) -> Value[bool]:
    sources = spec.fields.items("knowledge_sources")
    return written(True, sources.span) if sources or spec.fields.given("knowledge") else UNSET


def lower_agent(agent: Spec, given: Items[Tool] | None = None, has_tools: bool = False) -> Agent:
    """An agent at work on one task. `given` are the tools that it has for that task, if not its own.

    `has_tools` says that the crew adds some, as its memory does.
    """
    own = _tools(agent) if given is None else given
    tools = Items([*own, *_remote_tools(agent), *_code_interpreter(agent)], own.complete, own.span)
    home = None if agent.built_in else (agent.fields.map.span, ("max_iter",))
    limit = agent.number("max_iter", framework_default(agent.release, {"0": catalog.MAX_ITER}))
    term = Agent(
        **identity(agent),
        prompts=_prompts(agent),
        model=agent.model("llm", _default_model(agent)),
        tools=tools,
        loops=not tools.proven_empty or has_tools or agent.flag("memory") is not False,
        bounds=[Bound("max_iter", limit, least=1 if agent.since("1.0") else None, home=home)],
        exits=Items([Exit("framework")]),
        delegates=_switch(agent, "allow_delegation"),
        handoffs=Items(complete=False),
        memory=Memory(_switch(agent, "memory")),
        retrieval=_retrieval(agent),
        facts=[*agent.facts, *agent_facts(agent)],
    )
    if term.delegates.is_written:
        term.delegates = agent.fields.value("allow_delegation", bool)
    term.closing_calls = int(term.loops)
    retries = agent.number("max_retry_limit", default(catalog.MAX_RETRY_LIMIT))
    term.guards.append(Guard("max_retry_limit", agent.span, retries, validates=False, counted=False))
    if term.retrieval.value:
        term.overhead.append(_extra_calls("knowledge query", term.model, agent.span, default(1)))
    plans = agent.flag("planning") or agent.fields.given("planning_config")
    if reasons := agent.flag("reasoning") and not plans:
        term.overhead.append(_reasoning(agent, term))
    if plans or (reasons and agent.release.may_reach("1.0")):  # in 1.x, reasoning is a form of planning
        site = agent.fields.site("planning" if plans else "reasoning")
        steps = unknown(site, "the model decides how many steps its plan has")
        term.overhead.append(_extra_calls("planning", term.model, site, steps))
    return term


def _reasoning(agent: Spec, term: Agent) -> Loop:
    site = agent.fields.site("reasoning")
    key = "max_reasoning_attempts"
    bound = Bound(key, agent.number(key, default(None)), least=None, home=(agent.fields.map.span, (key,)))
    return Loop(
        **{**identity(agent), "noun": "the reasoning of agent", "span": site},
        body=Agent(**_added("reasoning", site), model=term.model),
        bounds=[bound],
        exits=Items([Exit("condition", site)]),
    )


def lower_solo(agent: Spec) -> Step:
    """`Agent.kickoff`, where an agent's own guardrail has retries."""
    body = lower_agent(agent)
    return Step(**_added(agent.name, agent.span), body=body, guards=_guardrails(agent, body.model))


def _guardrails(spec: Spec, model: Model | None) -> list[Guard]:
    key = "max_retries" if spec.fields.given("max_retries") else "guardrail_max_retries"
    retries = spec.number(key, default(catalog.GUARDRAIL_RETRIES))
    several = spec.fields.node("guardrails")
    checks: list[tuple[Node, Span]] = list(spec.fields.items("guardrails"))
    for name, node in (("guardrails", several), ("guardrail", spec.fields.node("guardrail"))):
        if (
            not checks
            and name in spec.fields
            and node
            and not is_null(node)
            and not spec.fields.items(name).complete
        ):
            checks = [(node, spec.fields.site(name))]
    return [
        Guard(
            key,
            site,
            retries,
            check=_extra_calls("guardrail", model, site, default(1)) if text_of(check) else None,
        )
        for check, site in checks
    ]


def lower_task(task: Spec, crew: Spec | None = None) -> Step:
    step = Step(**identity(task), prompts=_prompts(task), facts=[*task.facts, *task_facts(task)])
    worker = _worker(task, crew)
    step.body, step.opaque = worker, worker is None
    model = worker.model if worker else None
    step.guards = _guardrails(task, model)
    for key in ("output_pydantic", "output_json"):
        if task.fields.given(key):
            node, site = task.fields.node(key), task.fields.site(key)
            if isinstance(node, Known) and isinstance(node.value, Type):
                step.output_type = written(node.value, site)
            if not (worker and _answers_in_shape(worker, task)):
                step.overhead = [_extra_calls("conversion", model, site, default(catalog.CONVERSION_CALLS))]
    if crew and (crew.flag("memory") or ((agent := task.part("agent")) and agent.flag("memory"))):
        step.overhead.append(_extra_calls("memory", model, task.span, default(catalog.MEMORY_CALLS)))
    if crew and _retrieval(crew).value and not (worker and worker.retrieval.value):
        step.overhead.append(_extra_calls("knowledge query", model, task.span, default(1)))
    if path := text_of(task.fields.node("output_file")):
        step.writes.append(
            Access(path.removeprefix("./").lstrip("/"), task.fields.site("output_file"), "file")
        )
    return step


def _answers_in_shape(worker: Agent, task: Spec) -> bool:
    """With no tools, OpenAI's client is asked for the structure itself, so nothing is converted."""
    name = (worker.model.name.value if worker.model and not worker.model.own_label else None) or ""
    return not worker.loops and name.startswith(("gpt-", "openai/")) and not task.release.may_precede("1.15")


def _worker(task: Spec, crew: Spec | None) -> Agent | None:
    agent = task.part("agent")
    tools = _tools(task)
    if not tools and agent:
        own = _tools(agent)
        tools = Items(own, own.complete and tools.complete, own.span)
    if crew is None:
        return lower_agent(agent, tools) if agent else None
    members = crew.parts("agents")
    peers = Items(dict.fromkeys(peer for peer, _ in members), members.complete, members.span)
    remembers = crew.flag("memory") is not False
    if (managed := is_hierarchical(crew)) is None:
        return None
    if managed:
        if agent or task.fields.given("agent") is None:
            peers = Items([agent] if agent else [], agent is not None)
        # A manager has its delegation tools even with nobody to delegate to.
        return _delegating(lower_agent(_manager(crew), tools, has_tools=True), peers, remembers)
    if agent is None:
        return None
    worker = lower_agent(agent, tools, remembers)
    alone = peers.complete and len(peers) < 2
    peers = Items(() if alone else (peer for peer in peers if peer is not agent), peers.complete, peers.span)
    worker.handoffs = Items((peer.name for peer in peers), peers.complete, peers.span)
    by_default = not crew.release.may_reach("0.60") and "allow_delegation" not in agent.fields
    delegates = by_default or agent.flag("allow_delegation") is not False
    return _delegating(worker, peers, remembers) if delegates else worker


def _manager(crew: Spec) -> Spec:
    if manager := crew.part("manager_agent"):
        return manager
    site = crew.fields.site("manager_llm")
    settings = Map(site)
    for key in catalog.REQUIRED["agent"]:
        settings.put(Scalar(key, site), Scalar("Crew Manager", site))
    settings.put(Scalar("llm", site), crew.fields.node("manager_llm") or Node(site))
    if crew.fields.given("manager_agent") is not False:
        settings.put(Scalar("max_iter", site), Node(site))
    manager = Spec("agent", "Crew Manager", site, settings, crew.release)
    manager.built_in = True
    return manager


def _delegating(worker: Agent, peers: Items[Spec], remembers: bool) -> Agent:
    """Each round may hand the work to a colleague, who runs a whole loop and cannot pass it on."""
    runs: list[Term] = [lower_agent(peer, has_tools=remembers) for peer in peers]
    if not peers.complete:
        runs.append(Step(**_added("a colleague", peers.span or worker.span), opaque=True))
    worker.tools.extend(Tool(f"delegate to {peer.name}", peer.span, runs=peer) for peer in runs)
    worker.loops = worker.loops or bool(runs)
    worker.closing_calls = int(worker.loops)
    return worker


def lower_crew(crew: Spec) -> Chain:
    tasks = crew.parts("tasks")
    steps = [(task, lower_task(task, crew)) for task, _ in tasks]
    _tell_apart(steps)
    chain = Chain(
        **identity(crew),
        steps=Items((), tasks.complete, tasks.span),
        keeps_history=True,
        memory=Memory(_switch(crew, "memory")),
        retrieval=_retrieval(crew),
        facts=[*crew.facts, *crew_facts(crew)],
    )
    for overlaps, group in groupby(
        steps, key=lambda pair: tasks.complete and pair[0].flag("async_execution")
    ):
        run = list(group)
        if overlaps and len(run) > 1:
            for task, step in run:
                _claim_executor(task, step, crew)
            branches: Items[Term] = Items(step for _, step in run)
            chain.steps.append(Parallel(**_added("async tasks", run[0][0].span), branches=branches))
        else:
            chain.steps.extend(step for _, step in run)
    if crew.flag("planning"):
        planner = crew.model("planning_llm", _default_model(crew))
        chain.overhead.append(_extra_calls("planning", planner, crew.fields.site("planning"), default(1)))
    return chain


def _tell_apart(steps: list[tuple[Spec, Step]]) -> None:
    """Tasks from one factory or loop share a variable's name, and are not one task twice."""
    counts: Counter[str] = Counter()
    names: dict[Spec, str] = {}
    for task, step in steps:
        if task not in names:
            counts[task.name] += 1
            names[task] = task.name if counts[task.name] == 1 else f"{task.name} ({counts[task.name]})"
        step.name = names[task]


def _claim_executor(task: Spec, step: Step, crew: Spec) -> None:
    if crew.release.may_precede("1.15"):
        return
    if is_hierarchical(crew):
        step.writes.append(Access("manager", task.fields.site("async_execution"), "executor", "the manager"))
    elif agent := task.part("agent"):
        members = list(dict.fromkeys(other.part("agent") for other, _ in crew.parts("tasks")))
        key = f"agent {members.index(agent) + 1}"
        step.writes.append(Access(key, task.fields.site("agent"), "executor", agent.name))
