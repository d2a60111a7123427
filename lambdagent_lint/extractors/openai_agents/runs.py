"""A run as a term: one agent's tool loop, or a team whose handoffs share the run's turns."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lambdagent_lint.extractors import Fields, Node, Project, Scalar, certain, is_null, switch, text_of
from lambdagent_lint.extractors.code import (
    Call,
    Function,
    declared_type,
    fill_tool,
    label_of,
    name_in,
    prompt_of,
    trace_tool,
    work_of,
)
from lambdagent_lint.model import (
    STR,
    Agent,
    Bound,
    Chain,
    Exit,
    ExitAdvice,
    Fact,
    Items,
    Model,
    Namespace,
    Route,
    Router,
    Step,
    Team,
    Term,
    Tool,
    Value,
    default,
    unknown,
    written,
)

from . import catalog
from .catalog import FRAMEWORK, PACKAGE
from .checks import AT_TURN, agent_facts, broken, guardrail_facts
from .schemas import output_class
from .specs import AgentSpec, Specs, options
from .tools import Offered, offered_tools, sandbox_tools, stop_names

_DEFAULT_TURNS: Value[int] = default(catalog.MAX_TURNS)


@dataclass
class Run:
    """The settings of `Runner.run` or of `as_tool`. The default is a run that was not seen."""

    given: Fields = field(default_factory=lambda: Fields(None))
    config_node: Node | None = None
    nested: bool = False
    seen: bool = False

    @property
    def config(self) -> Fields:
        return options(self.config_node, "RunConfig", ("model",))

    @property
    def bound(self) -> Bound:
        if not self.seen and "max_turns" not in self.given and not self.nested:
            return Bound("max_turns", _DEFAULT_TURNS, raises=True)
        raises = not self.nested and self.given.given("error_handlers") is False
        bound = self.given.bound("max_turns", _DEFAULT_TURNS, raises=raises)
        unset = self.nested and is_null(self.given.node("max_turns"))
        return replace(bound, limit=_DEFAULT_TURNS) if unset else bound

    def setting(self, spec: AgentSpec, key: str, kind: type[Any]) -> Value[Any]:
        """A model setting. The run's overlays the agent's; one that could not be read is taken not to."""
        over = options(self.config.node("model_settings"), "ModelSettings").value(key, kind)
        return over if over.value is not None else spec.model_settings.value(key, kind)


class Runs:
    def __init__(self, project: Project, specs: Specs) -> None:
        self._project, self._specs = project, specs
        self._terms: dict[Hashable, Term] = {}
        self._facts: dict[AgentSpec, list[Fact]] = {}
        self.starts: set[AgentSpec] = set()
        self.members: dict[AgentSpec, list[Run]] = {}
        self.traps: list[Term] = []  # members of a team that, once they have control, can never finish

    def term(self, start: AgentSpec, run: Run) -> Term:
        # An agent that a tool builds is a new object each time that the tool is read.
        identity = (start.span, start.name) if start.call.trace.private else start
        key = identity, run.given.span, run.config.span
        if key in self._terms:
            return self._terms[key]
        self.starts.add(start)
        members = self._specs.reachable(start)
        for spec in members:
            self.members.setdefault(spec, []).append(run)
        if self._specs.handoffs(start).proven_empty:
            self._terms[key] = term = self._agent(start, run)
            self._equip(term, start, run)
            self._let_loop(term, start, run)
        else:
            self._terms[key] = self._team(key, members, run)
        whole = self._terms[key]
        whole.facts += guardrail_facts(start.fields, "input")
        whole.overhead = self._guardrails(members, run)
        return whole

    def _team(self, key: Hashable, members: list[AgentSpec], run: Run) -> Team:
        start = members[0]
        self._terms[key] = team = Team(
            name=start.name,
            noun="agent",
            framework=FRAMEWORK,
            span=start.span,
            order="handoff",
            exits=Items([Exit("framework")]),
        )
        agents = {spec: self._agent(spec, run) for spec in members}
        taken: set[str] = set()
        for place, agent in enumerate(agents.values(), 1):
            agent.name += f" ({place})" if agent.name in taken else ""
            taken.add(agent.name)
        for spec, agent in agents.items():
            handoffs = self._specs.handoffs(spec)
            agent.handoffs = Items(
                (agents[h.target].name for h in handoffs), handoffs.complete, handoffs.span
            )
            self._equip(agent, spec, run)
            alone = replace(agent, fragment=True)
            self._let_loop(alone, spec, run)
            team.stays |= {agent.name} if alone.loops else set()
            self.traps += [alone] if alone.exit_advice else []
        team.members = Items(agents.values(), all(agent.handoffs.complete for agent in agents.values()))
        limit = run.bound.limit.value
        cut_short = limit is not None and limit < len(members)
        if team.stays or cut_short or any(map(self._specs.can_return, members)):
            team.bounds = [run.bound]
        return team

    def _agent(self, spec: AgentSpec, run: Run) -> Agent:
        python = self._project.python
        if spec not in self._facts:
            self._facts[spec] = list(agent_facts(python, self._specs, spec))
        output = output_class(spec)[0]
        typed = output is not None and not is_null(output)
        return Agent(
            name=spec.name,
            anonymous=not spec.given_name,
            framework=FRAMEWORK,
            span=spec.span,
            description=text_of(spec.fields.node("handoff_description")) or "",
            prompts=[prompt_of("instructions", spec.fields.node("instructions"))],
            model=self._model(spec, run),
            output_type=written(declared_type(python, output), spec.fields.site("output_type"))
            if typed
            else default(STR),
            facts=[*self._facts[spec], *self._run_facts(spec, run)],
        )

    def _equip(self, agent: Agent, spec: AgentSpec, run: Run) -> None:
        offered = offered_tools(self._specs, spec)
        tools = [*(self._tool(each, run) for each in offered), *sandbox_tools(spec, run.config)]
        agent.tools = Items(tools, offered.complete, offered.span)
        stores = [each for each in offered if each.built_in == "FileSearchTool"]
        agent.retrieval = written(True, stores[0].tool.span) if stores else agent.retrieval

    def _tool(self, offered: Offered, run: Run) -> Tool:
        if offered.agent:
            config = offered.settings.node("run_config")
            own = config is not None and not is_null(config)
            inner = Run(offered.settings, config if own else run.config_node, nested=True, seen=run.seen)
            offered.tool.runs = self.term(offered.agent, inner)
        elif offered.function:
            fill_tool(self._project, offered.tool, trace_tool(self._project, offered.function), FRAMEWORK)
        return offered.tool

    def _let_loop(self, agent: Agent, spec: AgentSpec, run: Run) -> None:
        """Give an agent the run's turns for itself, and its ways to end them."""
        offered = offered_tools(self._specs, spec)
        going_on = [t for t in agent.tools if not t.ends_run and not _is_hosted(t, offered)]
        agent.loops = bool(going_on) or not agent.tools.complete
        agent.bounds = [run.bound]
        choice = run.setting(spec, "tool_choice", str)
        held = switch(spec.fields.node("reset_tool_choice"), True) is False
        if not (held and agent.loops) or choice.value in (None, "auto", "none"):
            agent.exits = Items([Exit("framework")])
            return
        callable_tools = [t for t in agent.tools if choice.value in ("required", t.name)]
        transfers = [h for h in self._specs.handoffs(spec) if choice.value in ("required", h.tool_name)]
        behaviour, stops = spec.fields.node("tool_use_behavior"), stop_names(spec)
        known = agent.tools.complete and agent.handoffs.complete and not spec.call.escaped
        known = known and stops.complete and all(text_of(node) for node, _ in stops)
        known = known and bool(callable_tools) and not isinstance(behaviour, Function)
        known = known and all(each.function_name and each.tool.guarded.is_unset for each in offered)
        ways = [Exit("tool", tool.span) for tool in callable_tools if tool.ends_run]
        ways += [Exit("tool", handoff.span) for handoff in transfers]
        if not ways and run.given.given("error_handlers") is not False:
            ways.append(Exit("forced", run.given.site("error_handlers")))
        agent.exits = Items(ways, known, spec.fields.site("reset_tool_choice"))
        agent.exit_advice = ExitAdvice(
            f"`tool_choice` is `{choice.value}` on every turn, and no call that it allows ends the run",
            "remove `reset_tool_choice=False`, or name a tool in `StopAtTools`",
        )

    def _model_node(self, spec: AgentSpec, run: Run) -> Node | None:
        chosen = run.config.map.get("model")
        node = chosen if chosen and not is_null(chosen) else spec.fields.node("model")
        return None if is_null(node) else node

    def _model(self, spec: AgentSpec, run: Run) -> Model:
        node, own_label = self._model_node(spec, run), False
        name: Value[str] = unknown(node.span if node else spec.span)
        if node is None and spec.kind != "RealtimeAgent":
            whose = f"the default of {spec.release.pin or 'the SDK'}"
            name = default(spec.release.pick(catalog.DEFAULT_MODELS), whose)
        elif isinstance(node, Call) and name_in(node, PACKAGE) in catalog.MODELS:
            client = node.argument(1, "openai_client")
            own_label = isinstance(client, Call) and ("Azure" in client.name or "base_url" in client.kwargs)
            node = node.argument(0, "model")
        if isinstance(node, Scalar) and (text := text_of(node)):
            bare = text.removeprefix("litellm/").removeprefix("any-llm/")
            name = written(bare, node.span, node.literal if bare == text else None)
        return Model(
            name,
            temperature=run.setting(spec, "temperature", float),
            max_tokens=run.setting(spec, "max_tokens", int),
            own_label=own_label,
        )

    def _run_facts(self, spec: AgentSpec, run: Run) -> Iterator[Fact]:
        """What depends on the run's configuration as well as on the agent."""
        offered, handoffs = offered_tools(self._specs, spec), self._specs.handoffs(spec)
        if spec.fields.items("tools").complete and handoffs.complete:
            always = (each for each in offered if switch(each.settings.node("is_enabled"), True))
            raises = text_of(run.config.node("tool_name_collision_policy")) == "error"
            yield Namespace(
                owner=spec.title,
                kind="tool",
                names=[written(each.function_name, each.tool.span) for each in always]
                + [written(h.tool_name, h.span) for h in handoffs if h.always_offered],
                fatal=raises,
                consequence="the SDK raises UserError" if raises else "the model can reach only the last one",
                remedy="rename one of them, or override its tool name",
            )
        node = self._model_node(spec, run)
        usual = run.seen and run.config.given("model_provider") is False
        text = certain(node) if usual else None
        prefix = text.partition("/")[0] if text and "/" in text else "openai"
        if node and prefix not in catalog.MODEL_PREFIXES:
            demand = f"has a model with the prefix `{prefix}/`, which the default provider does not know"
            yield broken(spec.title, node.span, demand, AT_TURN, f"write `litellm/{text}`")
        apis = self._project.python.calls(PACKAGE, "set_default_openai_api")
        by_default = any(
            text_of(call.argument(0, "api")) == "chat_completions"
            and not call.conditions
            and call.span.path == run.given.span.path
            for call in apis
        )
        chat = (
            name_in(node, PACKAGE) in catalog.CHAT_MODELS
            and run.config.complete
            and not getattr(node, "cls", None)
        )
        if chat or prefix == "litellm" or (usual and by_default and (text or node is None)):
            for each in offered:
                if each.built_in:
                    demand = f"has `{each.built_in}`, which a Chat Completions model cannot use"
                    remedy = "use a Responses model, or a function tool in its place"
                    yield broken(spec.title, each.tool.span, demand, AT_TURN, remedy)

    def _guardrails(self, members: list[AgentSpec], run: Run) -> list[Term]:
        """Those that call a model: the run's, the first agent's on input, and the last one's on output."""
        first = members[0]
        steps = [*self._checks(first.fields, "input"), *self._checks(run.config, "input")]
        steps += self._checks(run.config, "output")
        if switch(run.config.node("run_handoff_input_guardrails"), False):
            steps += (step for spec in members[1:] for step in self._checks(spec.fields, "input"))
        same: dict[str, Any] = {"framework": FRAMEWORK, "span": first.span, "implicit": True}
        endings = Items(
            Route(spec.name, spec.span, Chain(name=f"output guardrails of {spec.name}", steps=checks, **same))
            for spec in members
            if (checks := Items(self._checks(spec.fields, "output")))
        )
        return [*steps, Router(name="output guardrails", routes=endings, **same)] if endings else steps

    def _checks(self, fields: Fields, side: str) -> Iterator[Term]:
        for node, site in fields.items(f"{side}_guardrails"):
            function = node
            if isinstance(node, Call) and name_in(node, PACKAGE):
                function = node.argument(0, "guardrail_function") or node
            step = Step(
                name=label_of(function), noun="guardrail", framework=FRAMEWORK, span=site, implicit=True
            )
            if work_of(self._project, trace_tool(self._project, function), step).body:
                yield step


def _is_hosted(tool: Tool, offered: Items[Offered]) -> bool:
    return any(each.tool.name == tool.name and each.built_in in catalog.HOSTED_TOOLS for each in offered)
