"""`create_agent`: a graph in which a model and its tools take turns."""

from dataclasses import replace

from ...model import (
    UNKNOWN_TYPE,
    Agent,
    Exit,
    Items,
    Keys,
    Memory,
    Model,
    Span,
    Type,
    Value,
    object_of,
    unknown,
    written,
)
from ...model.parts import Home
from ...sources.nodes import Map, Node, is_null
from ..code import Call, Text, arguments_of, prompt_of
from ..fields import Fields
from ..langgraph.limits import THROUGH_LANGCHAIN, default_limit, step_bound
from ..langgraph.runs import Run, unwrap
from . import known
from .executors import each_round
from .flow import MAPPING, Flow, Piece, handover, is_message
from .middleware import Stack
from .models import check_model_text, read_model
from .names import called, class_of
from .prompts import is_prompt
from .reader import Reader, term_for
from .tools import check_are_tools, read_tools, tool_facts

_HINTS = {
    "prompt": "write `system_prompt`",
    "instructions": "write `system_prompt`",
    "state_modifier": "write `system_prompt`",
    "llm": "write `model`",
    "max_iterations": "add `ModelCallLimitMiddleware(run_limit=n)` to `middleware`",
    "recursion_limit": "put it in the config of the run, or add `ModelCallLimitMiddleware(run_limit=n)`",
    "memory": "pass a `checkpointer`",
}
_TOO_OLD_FOR_SCHEMAS = ("gpt-3", "gpt-4-", "claude-3", "gemini-1", "gemini-2")


def made_agent(node: Node | None) -> Run | None:
    """The `create_agent` call behind a value, with the `with_config` calls on it."""
    run = unwrap(node)
    return run if run and called(run.made) == "create_agent" else None


def usual_limit(reader: Reader, call: Call) -> Value[int]:
    own = reader.release(call.span).pick(known.AGENT_LIMITS)
    return own.otherwise(default_limit(reader.project.release(call.span.path, "langgraph")))


def agent_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if not (run := made_agent(node)):
        return None
    agent = agent_under(reader, run.made, run.limit(usual_limit(reader, run.made)))

    def feed(flow: Flow, at: Span) -> Flow:
        if flow.type.kind in ("str", "array"):
            remedy = 'pass `{"messages": ...}`'
            reader.facts.append(
                handover(flow, agent.title, MAPPING, at, "LangGraph raises InvalidUpdateError", remedy)
            )
        return Flow(_state_type(run.made), agent.title, at)

    return Piece(agent, feed, nested=lambda: agent_under(reader, run.made, THROUGH_LANGCHAIN))


def _state_type(call: Call) -> Type:
    """What a run gives back. Middleware and a schema can add any key."""
    given = arguments_of(call, ("model", "tools"))
    keys = ["messages", *(["structured_response"] if given.given("response_format") is not False else [])]
    plain = given.given("state_schema") is False and given.given("middleware") is False
    keys += ["__interrupt__"] if given.given("checkpointer") is not False else []
    return object_of(dict.fromkeys(keys, UNKNOWN_TYPE), open=not plain)


def agent_under(reader: Reader, call: Call, limit: Value[int], home: Home | None = None) -> Agent:
    """The agent as it runs under one recursion limit."""
    key = "agent", (call, limit)
    if key not in reader.memo:
        reader.memo[key] = term_for(Agent, call, "agent")  # a tool may run its own agent
        _fill(reader, reader.memo[key], call, limit, home)
    agent: Agent = reader.memo[key]
    return agent


def _fill(reader: Reader, agent: Agent, call: Call, limit: Value[int], home: Home | None) -> None:
    given = arguments_of(call, ("model", "tools"))
    if name := given.value("name", str).value:
        agent.name, agent.anonymous = name, False
    given.owner = agent.title
    model, prompt = given.node("model"), given.node("system_prompt")
    agent.model = read_model(reader, model, given.site("model"))
    if (model is None or is_null(model)) and "llm" not in given:
        agent.model = Model(Value(note="pass `model`"))
    if is_prompt(prompt) and not isinstance(prompt, Text):  # that may be an f-string
        demand, remedy = "needs text for `system_prompt`, not a template", "format it first"
        reader.refuse(agent.title, given.site("system_prompt"), demand, "ValidationError", remedy)
    prompt = prompt.argument(0, "content") if isinstance(prompt, Call) and is_message(prompt) else prompt
    agent.prompts = [prompt_of("system_prompt", prompt)]
    agent.tools = read_tools(reader, given.node("tools"), given.site("tools"))
    agent.exits = Items([Exit("framework", agent.span)])
    if given.given("checkpointer") and "checkpointer" in given:
        agent.memory = Memory(enabled=written(True, given.site("checkpointer")))
    if given.given("interrupt_before") is not False:
        for tool in agent.tools:
            tool.guarded = tool.guarded.otherwise(unknown(given.site("interrupt_before")))
    reader.facts.append(
        given.keys(known.CREATE_AGENT_KEYS, _HINTS, fatal=True, consequence="Python raises TypeError")
    )
    reader.facts.append(tool_facts(agent.tools, agent.title))
    check_model_text(reader, model, agent.title)
    check_are_tools(reader, given, takes_functions=True)

    stack = Stack(reader, agent, model or Node(call.span))
    stack.read(given.items("middleware"))
    if _retries_its_format(given, agent.model):
        stack.skips_tools_after, stack.retries_alone = 0, True
    has_way_back = not agent.tools.complete or not all(tool.ends_run for tool in agent.tools)
    agent.loops = has_way_back or stack.retries_alone
    agent.bounds.insert(0, step_bound(limit, home=home, **_pace(stack, limit.value)))
    agent.overhead += (each_round(agent, work) for work in stack.each_round)


def _pace(stack: Stack, limit: int | None) -> dict[str, int]:
    """How a limit on the graph's steps becomes one on model calls, and the least that one round needs."""
    hooks = stack.hooks
    lead, lap = (
        hooks["before_agent"] + hooks["before_model"],
        2 + hooks["before_model"] + hooks["after_model"],
    )
    least = 2 + hooks.total()  # the model, and one more step to see that nothing is left
    if stack.skips_tools_after is None:
        return {"offset": -lead, "divisor": lap, "least": least}
    full_laps = min(stack.skips_tools_after, max((limit or 0) - lead, 0) // lap)
    return {"offset": -lead - full_laps, "divisor": lap - 1, "least": least}


def _retries_its_format(given: Fields, model: Model) -> bool:
    """Whether a structured answer comes as a tool call, which is asked for again while it is invalid."""
    node = given.node("response_format")
    if (
        node is None
        or is_null(node)
        or "response_format" not in given
        or class_of(node) == "ProviderStrategy"
    ):
        return False
    if isinstance(node, Call) and class_of(node) == "ToolStrategy":
        return arguments_of(node).value("handle_errors", bool).value is not False
    name = model.name.value or ""
    has_schemas = name.startswith(("gpt-", "o1", "o3", "o4", "claude", "grok", "gemini")) and name != "gpt-4"
    return not has_schemas or name.startswith(_TOO_OLD_FOR_SCHEMAS)


def check_run(reader: Reader, run: Run, agent: Agent) -> None:
    """What one `invoke` has to get right."""
    reader.facts += run.facts()
    made = arguments_of(run.made)
    if run.call and not run.call.trace.private and not run.call.trace.guessed:
        reader.facts += run.checkpoint_facts(made.node("checkpointer"), agent.title)
    given = Fields(run.input, f"the input of {agent.title}")
    own_state = made.node("state_schema") or any(
        not class_of(m) or getattr(m, "cls", None) for m, _ in made.items("middleware")
    )
    if isinstance(run.input, Map) and given.complete and "messages" not in given and not own_state:
        keys: Keys = given.keys(["messages"], consequence="it is dropped, and the model is sent no message")
        reader.facts.append(replace(keys, remedy='pass `{"messages": ...}`'))
