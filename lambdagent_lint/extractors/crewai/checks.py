"""What CrewAI demands of agents, tasks and crews, and of the inputs of a run."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from ...model import Constraint, Dependency, Fact, Items, Keys, Span, Template, Value, written
from ...sources.nodes import Map, Node, Scalar, Seq, is_null, text_of
from ...suggest import near_match
from ..code import Function, Text, locate
from ..fields import Fields, describe
from ..project import Project
from . import catalog
from .specs import Known, Spec

_PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_\-]*)}")
_WHEN_BUILT = "CrewAI raises when it is built"
_AT_KICKOFF = "CrewAI raises at kickoff"
_MANAGERS = ("manager_llm", "manager_agent")
_BOOLEANS = ("true", "false", "1", "0", "yes", "no", "on", "off", "t", "f", "y", "n")


def written_keys(spec: Spec, fields: Fields, also: Collection[str] = ()) -> Keys:
    """The keys of a call or a YAML entry, where one that CrewAI does not know is dropped."""
    known = catalog.KEYS[spec.kind] | catalog.RUN_STATE_KEYS[spec.kind] | set(also)
    known |= catalog.FORMER_KEYS[spec.kind] if spec.release.may_precede("1.10") else set()
    known |= {"condition"} if spec.conditional else set()
    known -= {"max_tokens"} if spec.since("1.15") == {"fatal": True} else set()
    fields.owner = spec.title
    return fields.keys(known, catalog.HINTS[spec.kind], consequence="CrewAI drops it in silence")


def only_misspelt(keys: Keys, also: Collection[str] = ()) -> Keys:
    """Where other keys may be meant for someone else, keep those that look like a slip."""
    keys.present = [k for k in keys.present if k.value in also or near_match(k.value or "", keys.known)]
    return keys


def _refusal(
    spec: Spec, since: str, key: str, demand: str, remedy: str, when: str = _WHEN_BUILT
) -> Iterator[Fact]:
    if effect := spec.since(since):
        yield spec.fields.demand(False, key, demand, remedy=remedy, consequence=when, **effect)


def _common(spec: Spec) -> Iterator[Fact]:
    fields = spec.fields
    texts = dict.fromkeys(catalog.REQUIRED[spec.kind], str)
    lists = dict.fromkeys(("agents", "tasks") if spec.kind == "crew" else ("tools",), list)
    yield from fields.kinds({**texts, **lists}, consequence=_WHEN_BUILT, **spec.since("0") or {})
    yield from _wrong_parts(spec)
    verbose = fields.node("verbose")
    if (
        spec.kind != "task"
        and isinstance(verbose, Scalar)
        and str(verbose.value).lower() not in _BOOLEANS
        and verbose.value is not None
    ):
        demand = f"needs true or false for `verbose`, not `{verbose.value}`"
        yield from _refusal(spec, "0.51", "verbose", demand, "write `verbose=True`")


def _wrong_parts(spec: Spec) -> Iterator[Fact]:
    """Where Python gives something else for an agent or a task, or one of them for a list."""
    if not (effect := spec.since("0")) or not spec.from_code:
        return
    for key, (kind, is_list) in catalog.PARTS[spec.kind].items():
        node, site = spec.fields.map.get(key), spec.fields.site(key)
        faults = []
        if is_list and isinstance(node, Spec | Known):
            faults.append((site, f"needs a list for `{key}`", "put it in brackets"))
        given = spec.fields.items(key) if is_list else [(node, site)] if node else []
        for part, at in given if kind != "tool" else ():
            if (found := _other_than(part, kind)) and at.path.endswith((".py", ".ipynb")):
                remedy = (
                    f"call it: `{part.name}()`" if isinstance(part, Function) else f"pass the {kind} itself"
                )
                remedy = (
                    "remove the comma after it" if isinstance(part, Seq) and part.kind == "tuple" else remedy
                )
                faults.append((at, f"has {found} in `{key}`, where {catalog.A[kind]} belongs", remedy))
        for at, demand, remedy in faults:
            yield Constraint(
                owner=spec.title,
                holds=False,
                at=at,
                demand=demand,
                remedy=remedy,
                consequence=_WHEN_BUILT,
                **effect,
            )


def _other_than(node: Node, kind: str) -> str | None:
    if isinstance(node, Spec):
        return node.title if node.kind != kind else None
    if isinstance(node, Function):
        return f"the function `{node.name}`"
    return describe(node) if isinstance(node, Seq) or text_of(node) else None


def agent_facts(agent: Spec) -> Iterator[Fact]:
    yield from _common(agent)
    limit = agent.fields.node("max_iter")
    if (
        isinstance(limit, Scalar)
        and not limit.assumed
        and not re.fullmatch(r"\s*-?\d+(\.0*)?\s*|True|False", str(limit.value))
    ):
        demand = f"needs a whole number for `max_iter`, not `{limit.value}`"
        yield from _refusal(agent, "0.105", "max_iter", demand, "give it a number, or leave it out")
    seconds = agent.fields.value("max_execution_time", int).value
    if seconds is not None and seconds <= 0:
        demand = "needs a `max_execution_time` above 0"
        yield from _refusal(
            agent, "0.119", "max_execution_time", demand, "leave it out for no limit", _AT_KICKOFF
        )


def task_facts(task: Spec) -> Iterator[Fact]:
    yield from _common(task)
    fields = task.fields
    if fields.given("output_json") and fields.given("output_pydantic"):
        yield from _refusal(
            task, "0", "output_json", "has both `output_json` and `output_pydantic`", "keep one"
        )
    path = text_of(fields.node("output_file")) or ""
    if found := re.search(r"\.\.|^[~$]|[|><&;]", path):
        demand = f"cannot have `{found[0]}` in `output_file`"
        yield from _refusal(task, "0.95", "output_file", demand, "use a path inside the working directory")
    if path.startswith("/") and "{" not in path and task.release.may_reach("0.30"):
        yield fields.demand(
            False,
            "output_file",
            "has an absolute `output_file`",
            consequence="CrewAI drops the leading slash, and writes under the working directory",
            remedy="use a relative path",
            fatal=False,
        )
    check = fields.node("guardrail")
    if isinstance(check, Function) and (count := sum(p.required for p in check.parameters)) > 1:
        demand = f"has a guardrail with {count} parameters, which is given only the task's output"
        yield from _refusal(task, "0.95", "guardrail", demand, "give it one parameter")
    if text_of(fields.node("guardrail")) and fields.given("agent") is False:
        demand = "has a guardrail in words, but no agent whose model could judge it"
        yield from _refusal(task, "0.119", "guardrail", demand, "give the task an agent")
    if task.conditional and task.flag("async_execution"):
        yield from _refusal(
            task,
            "0.41",
            "async_execution",
            "is conditional, so it cannot be async",
            "remove `async_execution`",
        )


def is_hierarchical(crew: Spec) -> bool | None:
    process = crew.fields.node("process")
    return (
        False if process is None else process.value == "hierarchical" if isinstance(process, Scalar) else None
    )


def crew_facts(crew: Spec) -> Iterator[Fact]:
    yield from _common(crew)
    yield crew.fields.choice("process", ("sequential", "hierarchical"), consequence=_WHEN_BUILT)
    tasks = crew.parts("tasks")
    if is_hierarchical(crew):
        yield from _manager_facts(crew)
    elif text_of(crew.fields.node("process")) == "sequential" or crew.fields.node("process") is None:
        idle = dict.fromkeys(_MANAGERS, "add `process=Process.hierarchical`, or remove it")
        yield Keys(
            owner=f"a sequential crew such as `{crew.name}`",
            present=[written(key, crew.fields.key_span(key)) for key in idle if crew.fields.given(key)],
            known=(),
            hints=idle,
            consequence="no manager runs",
        )
        for task, site in tasks:
            if task.fields.given("agent") is False and not task.partial:
                yield from _order_refusal(
                    crew,
                    task,
                    task.span,
                    f"has no agent, and {crew.title} is sequential",
                    "give it an `agent`",
                    site,
                )
    if tasks.complete and not crew.partial:
        yield from _order_facts(crew, [task for task, _ in tasks])


def _manager_facts(crew: Spec) -> Iterator[Fact]:
    fields = crew.fields
    if fields.given("manager_llm") is False and fields.given("manager_agent") is False:
        demand = "is hierarchical, but has neither `manager_llm` nor `manager_agent`"
        yield from _refusal(crew, "0.10", "process", demand, "add `manager_llm`")
    if manager := crew.part("manager_agent"):
        if any(member is manager for member, _ in crew.parts("agents")):
            demand = f"has its manager `{manager.name}` among its `agents`"
            yield from _refusal(crew, "0.36", "manager_agent", demand, "take the manager out of `agents`")
        if (tools := manager.fields.items("tools")) and tools.complete:
            demand = f"manages {crew.title}, so it cannot have tools"
            yield from _refusal(manager, "0.36", "tools", demand, "give the tools to a member", _AT_KICKOFF)


def _order_refusal(
    crew: Spec, task: Spec, at: Span, demand: str, remedy: str, listed: Span | None = None
) -> Iterator[Fact]:
    if effect := crew.since("0.41"):
        yield Constraint(
            owner=task.title,
            holds=False,
            at=at,
            demand=demand,
            remedy=remedy,
            consequence="CrewAI raises when the crew is built",
            related=[(listed or crew.fields.site("tasks"), "the crew's tasks")],
            **effect,
        )


def _order_facts(crew: Spec, tasks: list[Spec]) -> Iterator[Fact]:
    place = {task: index for index, task in enumerate(tasks)}
    overlapping = [bool(task.flag("async_execution")) for task in tasks]
    if overlapping[-2:] == [True, True]:
        demand = f"is the second async task at the end of {crew.title}, where only one may stand"
        yield from _order_refusal(
            crew,
            tasks[-1],
            tasks[-1].fields.site("async_execution"),
            demand,
            "end with a task that is not async",
        )
    if tasks and tasks[0].conditional:
        yield from _order_refusal(
            crew,
            tasks[0],
            tasks[0].span,
            "is conditional, so it cannot run first",
            "put a plain task before it",
        )
    for task, index in place.items():
        for source, site in task.parts("context"):
            if (earlier := place.get(source)) is None:
                continue
            yield Dependency(
                owner=task.title,
                producer=source.title,
                at=site,
                produced_first=earlier <= index,
                producer_span=source.span,
                consequence="CrewAI raises when the crew is built" if crew.since("0.41") else "",
                **crew.since("0.41") or {"fatal": False},
            )
            if earlier < index and all(overlapping[earlier : index + 1]):
                demand = f"is async, and takes its context from {source.title}, which is still running"
                yield from _order_refusal(crew, task, site, demand, "remove `async_execution` from this task")


def unrun_context(crews: list[Spec], run_alone: Collection[Spec]) -> Iterator[Dependency]:
    """The context tasks that are in no crew. One of another crew may have run by then."""
    lists = [crew.parts("tasks") for crew in crews]
    listed = {task.span for tasks in lists for task, _ in tasks} | {task.span for task in run_alone}
    for task, _ in (pair for tasks in lists for pair in tasks) if all(t.complete for t in lists) else ():
        for source, site in task.parts("context"):
            if source.span not in listed and source.kind == "task":
                yield Dependency(
                    owner=task.title,
                    producer=source.title,
                    at=site,
                    produced_first=False,
                    producer_span=source.span,
                    fatal=False,
                    consequence="it is in no crew, so the context is empty",
                    remedy=f"add `{source.name}` to the crew's `tasks`",
                )


def input_facts(project: Project, crew: Spec, supplied: Items[str], **effect: Any) -> Iterator[Template]:
    """The placeholders of a crew against the inputs of one run."""
    members = crew.parts("agents")
    tasks = [task for task, _ in crew.parts("tasks")]
    for spec in [*(agent for agent, _ in members), *tasks]:
        yield from _templates(project, spec, supplied, effect)
    listed = {agent for agent, _ in members}
    for agent in {task.part("agent") for task in tasks} - listed if members.complete else ():
        if agent:
            unfilled = {
                "fatal": False,
                "consequence": f"it is not among the `agents` of {crew.title}, so inputs do not reach it",
                "remedy": "add it to `agents`",
            }
            yield from _templates(project, agent, Items(span=members.span), unfilled)


def _templates(
    project: Project, spec: Spec, supplied: Items[str], effect: dict[str, Any]
) -> Iterator[Template]:
    for key in (*catalog.REQUIRED[spec.kind], *(("output_file",) if spec.kind == "task" else ())):
        node = spec.fields.map.get(key)
        if node and (text := node.known if isinstance(node, Text) else text_of(node)):
            # Older releases fill prompts with `str.format`, where doubled braces are an escape.
            text = text.replace("{{", "") if spec.release.may_precede("0.100") else text
            names = dict.fromkeys(_PLACEHOLDER.findall(text))
            found: Items[Value[str]] = Items(
                written(name, locate(project, node, f"{{{name}}}")) for name in names
            )
            yield Template(owner=spec.title, span=node.span, placeholders=found, supplied=supplied, **effect)


def input_names(inputs: Node | None, site: Span) -> Items[str]:
    if isinstance(inputs, Map):
        return Items(map(str, inputs.entries), inputs.complete, site)
    return Items((), inputs is None or is_null(inputs), site)
