"""`create_react_agent`, the tool loop that LangGraph ships."""

from typing import TYPE_CHECKING, Any

from ...model import Agent, Bound, Constraint, Exit, Loop, Prompt, Step, Term, Value, unknown
from ...model.parts import Home
from ...sources.nodes import Node, text_of
from ...suggest import listing
from ..code import Call, Function, arguments_of, head_of, prompt_of
from ..fields import Fields, items_of
from .actions import run_code
from .blueprint import FRAMEWORK
from .builder import LIMIT_HINT
from .graphs import Lowered
from .limits import SETTING, step_bound

if TYPE_CHECKING:
    from .lowering import LangGraphLowering

HOOKS = ("pre_model_hook", "post_model_hook")
AGENT_KEYS = (
    *("model", "tools", "prompt", "response_format", *HOOKS, "state_schema", "context_schema"),
    *(
        "config_schema",
        "checkpointer",
        "store",
        "interrupt_before",
        "interrupt_after",
        "debug",
        "version",
        "name",
    ),
)
_OLD_KEYS = ("state_modifier", "messages_modifier")  # gone by LangGraph 0.5
_HINTS = dict.fromkeys((*_OLD_KEYS, "system_prompt", "system_message"), "use `prompt`")
_HINTS |= dict.fromkeys(("max_iterations", SETTING), LIMIT_HINT)


def agent_bound(limit: Value[int], before: bool, after: bool, home: Home | None = None) -> Bound:
    """A round takes a superstep for the model, one for the tools, and one for each hook."""
    return step_bound(limit, offset=-before, divisor=2 + before + after, home=home)


def new_agent(made: Call, limit: Value[int], home: Home | None) -> Lowered:
    given = arguments_of(made, ["model", "tools"])
    before, after = (given.given(hook) is True for hook in HOOKS)
    bound = agent_bound(limit, before, after, home)
    name = text_of(given.node("name")) or made.variable
    agent = Agent(
        name=name or "agent", anonymous=not name, framework=FRAMEWORK, span=head_of(made), bounds=[bound]
    )
    agent.exits.append(Exit("framework"))
    agent.closing_calls = int(given.given("response_format") is not False)
    writes = ("messages", *["structured_response"] * (given.given("response_format") is True))
    return Lowered(agent, writes=None if given.given("state_schema") is not False else writes)


def fill_agent(lowering: "LangGraphLowering", made: Call, agent: Term) -> None:
    from ..langchain import bound_tools, model_of, tool_facts, tools_of

    assert isinstance(agent, Agent)
    project, given = lowering.project, arguments_of(made, ["model", "tools"], "`create_react_agent`")
    model = given.node("model") or Node(made.span)
    agent.model = model_of(project, model)
    agent.tools = tools_of(project, given.node("tools") or Node(made.span), given.site("tools"))
    agent.loops = not agent.tools.proven_empty
    agent.prompts = [_prompt(given, key) for key in ("prompt", *_OLD_KEYS) if key in given]
    old = _OLD_KEYS if project.release(made.span.path, "langgraph").may_precede("0.5") else ()
    agent.facts += [
        given.keys((*AGENT_KEYS, *old), _HINTS, fatal=True, consequence="LangGraph raises TypeError"),
        given.choice("version", ("v1", "v2"), consequence="LangGraph raises ValueError"),
        tool_facts(agent.tools, agent.title),
    ]
    bound = bound_tools(project, model)
    if (
        bound is not None
        and bound.complete
        and agent.tools.complete
        and (len(bound) != len(agent.tools) or _other_functions(model, given.node("tools")))
    ):
        agent.facts.append(
            Constraint(
                owner=agent.title,
                holds=False,
                at=given.site("model"),
                demand=f"has a model that is bound to other tools: {listing(t.name for t in bound)}",
                consequence="LangGraph raises ValueError",
                remedy="pass the model unbound: the agent binds its tools",
            )
        )
    if any(given.given(key) for key in ("interrupt_before", "interrupt_after")):
        agent.exits.append(Exit("human", made.span))
        for tool in agent.tools:
            tool.guarded = unknown(made.span)
    for hook in (hook for hook in HOOKS if hook in given and given.given(hook) is not False):
        add_hook(lowering, agent, hook, given.node(hook) or made, made)


def _other_functions(model: Node, tools: Node | None) -> bool:
    bound = model.argument(0, "tools") if isinstance(model, Call) and model.method == "bind_tools" else None
    a, b = ({t.name if isinstance(t, Function) else "" for t, _ in items_of(side)} for side in (bound, tools))
    return bool(a) and "" not in a | b and a != b


def add_hook(lowering: "LangGraphLowering", agent: Agent, name: str, function: Node, at: Call | None) -> None:
    """A hook runs once a round, and may call a model of its own."""
    same: dict[str, Any] = {"name": name, "framework": FRAMEWORK, "span": agent.span, "implicit": True}
    step, rounds = run_code(lowering, function, at, Step(**same)).step, agent.bounds[0]
    if step.body:
        passes = step_bound(rounds.limit, divisor=rounds.divisor, tunable=False, least=None)
        agent.overhead.append(Loop(**same, body=step, counted=True, bounds=[passes]) if agent.loops else step)


def _prompt(given: Fields, key: str) -> Prompt:
    node = given.node(key)
    if isinstance(node, Call) and node.name.endswith(".SystemMessage"):
        node = node.argument(0, "content")
    return prompt_of(key, node)
