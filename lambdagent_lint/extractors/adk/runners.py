"""Where a root agent is run: the limit of the run, and the state that its session starts with."""

from collections.abc import Iterator
from dataclasses import replace

from lambdagent_lint.extractors import Fields, Node, Seq
from lambdagent_lint.extractors.code import Call, Program, name_in, root_of
from lambdagent_lint.model import (
    Bound,
    Dependency,
    Fact,
    Items,
    Step,
    Team,
    Value,
    default,
    walk,
    written,
)

from . import catalog
from .catalog import PACKAGE
from .specs import Spec, Specs, options

RUNNERS = ("Runner", "InMemoryRunner")
RUNS = ("run", "run_async", "run_debug", "run_live")
_DEFAULT_CALLS: Value[int] = default(catalog.MAX_LLM_CALLS)
_CREATE = ("create_session", "create_session_sync")


def root_agent(specs: Specs, holder: Spec) -> Spec | None:
    """The agent of a runner or an app."""
    given = (specs.of(holder.fields.map.get(key)) for key in ("agent", "node", "root_agent", "app"))
    found = next(filter(None, given), None)
    if found and found.kind == "App":
        found = specs.of(found.fields.node("root_agent"))
    return found if found and found.kind in catalog.RUNNABLE else None


def has_own_plugins(specs: Specs, holder: Spec) -> bool:
    """Whether a runner or an app has a plugin that may change the state or end a loop."""
    app = specs.of(holder.fields.map.get("app"))
    lists = [spec.fields.items("plugins") for spec in (holder, app) if spec]
    plugins = (specs.of(node) for listed in lists for node, _ in listed)
    return not all(listed.complete for listed in lists) or any(not p or p.cls for p in plugins)


def call_limit(run: Call | None) -> Bound:
    config = run.argument(None, "run_config") if run else None
    bound = options(config).bound("max_llm_calls", _DEFAULT_CALLS, unit="calls", least=None, raises=True)
    limit = bound.limit
    if limit.is_written and limit.value is None:  # ADK refuses it
        bound.limit = _DEFAULT_CALLS
    elif limit.value is not None and limit.value <= 0:
        bound.limit = written(None, limit.span, limit.literal)
    return bound if isinstance(config, Call) else replace(bound, home=None)


def fewest_calls(specs: Specs, root: Spec) -> int:
    """The model calls that no run of an agent can do without."""
    count, pending, seen = 0, [root], set()
    while pending and (spec := pending.pop()) not in seen:
        seen.add(spec)
        keys = (*catalog.AGENT_CALLBACKS, *catalog.MODEL_CALLBACKS)
        children = specs.children(spec)
        if spec.cls or not children.complete or any(spec.fields.given(key) is not False for key in keys):
            break
        if spec.kind in ("SequentialAgent", "ParallelAgent"):
            pending += reversed([child for child, _ in children])
            continue
        count += spec.kind == "LlmAgent"
        if spec.kind != "LlmAgent" or children or not spec.fields.items("tools").proven_empty:
            break  # the run may pause or end here
    return count


class Session:
    """What a runner's sessions hold before its agent starts."""

    def __init__(self, python: Program, specs: Specs, runner: Spec) -> None:
        self.values: dict[str, list[Node]] = {}
        self.keys: Items[str] = Items(complete=False)
        self.single_turn = False
        self.open_prefixes: tuple[str, ...] = ()  # such keys may be there before the session is
        call, service = runner.call, runner.fields.node("session_service")
        if call is None:
            return
        in_memory = runner.kind == "InMemoryRunner" or name_in(service, PACKAGE) == "InMemorySessionService"
        self.open_prefixes += () if in_memory else ("user:", "app:")
        artifacts = runner.fields.node("artifact_service")
        stored = artifacts is not None and name_in(artifacts, PACKAGE) != "InMemoryArtifactService"
        if stored or _may_save_artifacts(python, specs):
            self.open_prefixes += (catalog.ARTIFACT,)
        creations = [c for c in python.method_calls(*_CREATE) if _may_serve(c, call, service)]
        own = [c for c in creations if root_of(c) in (call, service)]
        runs = call.calls(*RUNS)
        if len(runs) == 1 and in_memory:
            self.single_turn = not runs[0].conditions and not isinstance(runs[0].argument(0), Seq)
        makes_its_own = runner.fields.given("auto_create_session") or any(
            r.method == "run_debug" for r in runs
        )
        # A stored session, or one that another agent has worked in, may hold anything.
        others = (specs.of(other) for other in python.calls(PACKAGE, *RUNNERS) if other is not call)
        shared = any(
            (given := other.fields.node("session_service"))
            and root_of(given) in (call, service)
            and root_agent(specs, other) is not root_agent(specs, runner)
            for other in others
            if other
        )
        reachable = any(isinstance(node, Call) and (node.escaped or node.changed) for node in (call, service))
        touched = any(_is_changed(found) for found in [*own, *python.method_calls("get_session")])
        self.keys.complete = bool(runs and (own or makes_its_own)) and not (shared or reachable or touched)
        self.keys.complete &= in_memory or not python.method_calls("get_session", "list_sessions")
        self.keys.span = own[0].span if own else None
        for state in self._states(python, creations, runs):
            self.keys.complete &= state.complete
            for key, entry in state.map.entries.items():
                self.values.setdefault(str(key), []).append(entry.value)
        self.keys += self.values

    def _states(self, python: Program, creations: list[Call], runs: list[Call]) -> Iterator[Fields]:
        yield from (Fields(call.argument(None, "state")) for call in creations)
        yield from (Fields(call.argument(None, "state_delta")) for call in runs)
        for call in python.method_calls("append_event"):
            event = options(call.argument(1, "event"))
            yield from (event.section("state"), options(event.node("actions")).section("state_delta"))


def transfer_facts(run: Step, session: Session) -> Iterator[Fact]:
    """An agent that transfers has given no final answer, so its `output_key` is not set by then."""
    parts = list(walk(run))
    if not session.keys.complete or not all(part.writes.complete for part in parts):
        return
    for team in (part for part in parts if isinstance(part, Team) and part.members.complete):
        first, *others = team.members
        for key in {write.key for write in first.writes} - set(session.keys):
            spans = {write.span for part in parts for write in part.writes if write.key == key}
            reads = ((part, read) for part in walk(*others) for read in part.reads if read.key == key)
            for part, read in reads if len(spans) == 1 else ():
                if read.placeholder and read.required:
                    yield Dependency(
                        owner=part.title,
                        producer=f"the answer of {first.title}",
                        at=read.span,
                        produced_first=False,
                        producer_span=next(iter(spans)),
                        fatal=session.single_turn and team is run.body,
                        consequence=f"an agent that only transfers does not set `{key}`",
                        remedy=f"write `{{{key}?}}`, or run the two in a `SequentialAgent`",
                    )


def _may_save_artifacts(python: Program, specs: Specs) -> bool:
    uploads = python.calls(PACKAGE, "SaveFilesAsArtifactsPlugin") or any(
        "save_input_blobs_as_artifacts" in call.kwargs for call in python.calls(PACKAGE, "RunConfig")
    )
    runs_code = any("code_executor" in spec.fields for spec in specs.in_code)
    return bool(uploads or runs_code or python.method_calls("save_artifact"))


def _may_serve(creation: Call, runner: Call, service: Node | None) -> bool:
    """Whether a session may be this runner's: it is not plainly made by another runner or service."""
    root = root_of(creation)
    return root in (runner, service) or not name_in(root, PACKAGE)


def _is_changed(session: Call) -> bool:
    return "state" in session.changed or "state" in session.attributes or bool(session.calls("state.update"))
