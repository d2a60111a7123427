"""`AgentExecutor`, and the agents that it drives."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ...model import (
    STR,
    UNKNOWN_TYPE,
    Agent,
    Bound,
    Choice,
    Exit,
    Items,
    Model,
    Prompt,
    Reference,
    Span,
    Step,
    Term,
    Tool,
    Value,
    default,
    object_of,
    unknown,
    walk,
    written,
)
from ...sources.nodes import Node, Scalar, is_null, text_of
from ..code import Call, arguments_of, known_tool, label_of, prompt_of, settings_of
from ..fields import Fields, items_of, value_of
from . import known
from .chains import check_memory, classic_feed, demanding, note_memory, without
from .flow import MAPPING, Feed, Flow, Piece, extended, giving, handover
from .models import read_model
from .names import called, class_of, named, peel
from .prompts import needs_of, read_form
from .reader import Reader, repeated, step_for, term_for
from .tools import argument_count, check_are_tools, names_of, read_tools, tool_facts

_CLASSES = {kind.cls: name for name, kind in known.AGENT_TYPES.items()}
_MEMBERS = {f"AgentType.{kind.member}": name for name, kind in known.AGENT_TYPES.items()}
_POSITIONS = {"initialize_agent": ("tools", "llm", "agent")}
_HINTS = {
    "agent_type": "the type goes in `agent`",
    "recursion_limit": "an executor's limit is `max_iterations`",
    "prompt": "the prompt belongs to the agent",
    "system_message": "the prompt belongs to the agent",
}
# Functions that make a whole executor, and the tool through which it runs code on the host.
PREBUILT = {
    "create_sql_agent": "sql_db_query",
    "create_pandas_dataframe_agent": "python_repl_ast",
    "create_csv_agent": "python_repl_ast",
    "create_python_agent": "Python_REPL",
    "create_json_agent": "<json>",
    "create_openapi_agent": "<requests>",
    "create_vectorstore_agent": "<vectorstore>",
    "create_conversational_retrieval_agent": "<retriever>",
}
EXECUTORS = ("AgentExecutor", "AgentExecutor.from_agent_and_tools", "initialize_agent", *PREBUILT)


@dataclass
class _Planner:
    """What an executor asks for its next action."""

    model: Model
    prompts: list[Prompt] = field(default_factory=list)
    offered: Items[Tool] = field(default_factory=Items)  # the tools that the model is told of
    inputs: Items[Value[str]] = field(default_factory=lambda: Items(complete=False))  # of a classic agent
    lists: Collection[str] = ()  # the variables of its prompt that take messages
    feed: Feed | None = None  # of an agent that is a Runnable
    can_generate: bool | None = None  # whether it can write a last answer at the limit
    others: list[Term] = field(default_factory=list)  # further calls in each round


def executor_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if not isinstance(node, Call):
        return None
    name = called(node)
    if name in known.RECIPES:
        planner = _from_recipe(reader, node)
        agent = term_for(Agent, node, "agent", model=planner.model, prompts=planner.prompts, fragment=True)
        return Piece(agent, giving(agent))
    return _executor(reader, node) if name in EXECUTORS else None


def _executor(reader: Reader, call: Call) -> Piece:
    name, agent = called(call), term_for(Agent, call, "agent")
    positions = ("llm",) if name in PREBUILT else _POSITIONS.get(name, ("agent", "tools"))
    given = settings_of(call, positions, agent.title)
    agent.tools = read_tools(reader, given.node("tools"), given.site("tools"))
    if name in PREBUILT:
        planner = _Planner(read_model(reader, given.node("llm"), given.site("llm")))
        agent.tools = Items([*agent.tools, known_tool(PREBUILT[name], PREBUILT[name], agent.span)], False)
        if call.name.startswith("langchain_experimental"):
            _check_consent(reader, name, given)
    else:
        is_initialized = name == "initialize_agent"
        planner = (
            _initialized(reader, given) if is_initialized else _planner(reader, given.node("agent"), given)
        )
        _check(reader, call, arguments_of(call, positions, agent.title), agent, planner)
    agent.model, agent.prompts = planner.model, planner.prompts
    _set_loop(agent, given, planner)
    check_memory(reader, given.node("memory"), planner.lists, agent)
    return _as_piece(reader, agent, planner, note_memory(agent, given))


def _check_consent(reader: Reader, name: str, given: Fields) -> None:
    release = reader.project.release(given.span.path, "langchain-experimental")
    older = release.may_precede("0.0.61") or reader.release(given.span).may_precede("0.2.3")
    if PREBUILT[name] == "python_repl_ast" and given.given("allow_dangerous_code") is False and not older:
        demand, remedy = "needs `allow_dangerous_code=True`", "pass it, and run the agent in a sandbox"
        reader.refuse(given.owner, given.span, demand, "ValueError when it is built", remedy)


def _set_loop(agent: Agent, given: Fields, planner: _Planner) -> None:
    # Even with no tool it goes round, when the model names one that is not there.
    ends_at_once = agent.tools.complete and bool(agent.tools) and all(t.ends_run for t in agent.tools)
    retries_parsing = given.value("handle_parsing_errors", bool, default(False)).value is not False
    agent.loops = retries_parsing or not ends_at_once
    agent.exits = Items([Exit("framework", agent.span)])
    rounds = given.bound("max_iterations", known.MAX_ITERATIONS)
    agent.bounds = [rounds]
    if rounds.limit.is_written and rounds.limit.value is None and given.given("max_execution_time"):
        agent.bounds.append(Bound("max_execution_time", unknown(given.site("max_execution_time"))))
    agent.overhead = [each_round(agent, other) for other in planner.others]
    stopping = given.value("early_stopping_method", str)
    may_generate = stopping.is_unknown or stopping.value == "generate"
    agent.closing_calls = int(may_generate and planner.can_generate is not False)


def _as_piece(reader: Reader, agent: Agent, planner: _Planner, remembered: Items[str]) -> Piece:
    if planner.feed is None:
        inputs, outputs = without(planner.inputs, remembered), Items([written("output", agent.span)], False)
        classic = classic_feed(reader, agent, inputs, outputs)

        def feed_text(flow: Flow, at: Span) -> Flow:
            return classic(flow.typed(object_of({"input": STR})) if flow.type == STR else flow, at)

        return Piece(agent, feed_text, inputs=inputs)
    inner = planner.feed

    def feed(flow: Flow, at: Span) -> Flow:
        remedy = 'pass a dict, such as `{"input": ...}`'
        reader.facts.append(handover(flow, agent.title, MAPPING, at, "LangChain raises an error", remedy))
        added = dict.fromkeys(("intermediate_steps", *remembered), UNKNOWN_TYPE)
        inner(flow.typed(extended(flow.type, added, remembered.complete)), at)
        return Flow(extended(flow.type, {"output": UNKNOWN_TYPE}, False), agent.title, at)

    return Piece(agent, feed)


def each_round(agent: Agent, work: Term) -> Term:
    """Work that is done once for each of an agent's model calls."""
    bounds = [replace(bound, least=None, tunable=False) for bound in agent.bounds]
    return repeated(work, bounds) if agent.loops else work


def _check(reader: Reader, call: Call, given: Fields, agent: Agent, planner: _Planner) -> None:
    reader.facts.append(tool_facts(agent.tools, agent.title))
    if call.cls:
        return
    initialized = called(call) == "initialize_agent"
    reader.facts.append(given.keys(known.INITIALIZE_KEYS if initialized else known.EXECUTOR_KEYS, _HINTS))
    for key in ("tools", "llm" if initialized else "agent"):
        if given.node(key) is None:
            reader.refuse(
                agent.title, agent.span, f"has no `{key}`", "an error when it is built", f"pass `{key}`"
            )
    check_are_tools(reader, given, takes_functions=False)
    effect = "LangChain raises ValueError once `max_iterations` is reached"
    if given.value("early_stopping_method", str).value != "generate":
        reader.facts.append(given.choice("early_stopping_method", ("force", "generate"), consequence=effect))
    elif planner.can_generate is False:
        demand = "cannot stop with `generate`, which its kind of agent does not support"
        reader.facts.append(
            given.demand(False, "early_stopping_method", demand, consequence=effect, remedy="use `force`")
        )
    runnable, offered = names_of(agent.tools), names_of(planner.offered)
    for tool in planner.offered if offered.complete and "tools" in given else ():
        reader.facts.append(
            Reference(
                owner=agent.title,
                name=written(tool.name, given.site("tools")),
                kind="tool",
                candidates=runnable,
                fatal=False,
                consequence="the model is offered it, and is told that it is invalid at each use",
                remedy="give the executor the same tools as its agent",
            )
        )


def _planner(reader: Reader, node: Node | None, given: Fields) -> _Planner:
    at = given.site("agent")
    core = peel(node)[0] if node else Node(at)
    if isinstance(core, Call) and class_of(core) in ("RunnableAgent", "RunnableMultiActionAgent"):
        return replace(_planner(reader, core.kwargs.get("runnable"), given), feed=None)
    reader.absorbed.update(filter(None, (node, core)))
    if called(core) == "create_agent":
        demand = "cannot drive an agent from `create_agent`, which runs its tools itself"
        reader.refuse(given.owner, at, demand, "an error at the first call", "invoke that agent directly")
    if isinstance(core, Call) and called(core) in known.RECIPES:
        return _from_recipe(reader, core)
    if isinstance(core, Call) and (
        class_of(core) in _CLASSES or class_of(core) in ("load_agent", "LLMSingleActionAgent")
    ):
        return _from_class(reader, core)
    piece = reader.piece(core)
    calls = [part for part in walk(piece.term) if isinstance(part, Agent)] if piece else []
    if not piece or not calls or calls[-1].model is None:
        return _Planner(Model(unknown(at)))
    *others, last = calls
    unread: list[Term] = [
        replace(part, body=None) for part in walk(piece.term) if isinstance(part, Step) and part.opaque
    ]
    return _Planner(
        calls[-1].model,
        last.prompts,
        last.tools,
        feed=piece.feed,
        can_generate=False,
        others=[*others, *unread],
    )


def _from_recipe(reader: Reader, call: Call) -> _Planner:
    recipe, given = known.RECIPES[called(call)], arguments_of(call, ("llm", "tools", "prompt"))
    prompt = given.node("prompt") or Node(call.span)
    form, owner = read_form(reader, prompt), step_for(call, "agent")
    present = Items([*form.variables, *map(default, form.filled)], form.variables.complete)
    reader.facts.append(demanding(owner, given.site("prompt"), present, recipe.fills))
    if recipe.scratchpad_is_text and (at := form.lists.get("agent_scratchpad")):
        demand = "fills `agent_scratchpad` with text, but the prompt has a placeholder for messages there"
        remedy = "put `{agent_scratchpad}` in the text of a human message"
        reader.refuse(owner.title, at, demand, "ValueError at the first call", remedy)
    needs = needs_of(prompt, form)

    def feed(flow: Flow, at: Span) -> Flow:
        reader.facts += needs.facts(
            flow.typed(extended(flow.type, dict.fromkeys(recipe.fills, UNKNOWN_TYPE))), at
        )
        return flow

    model = read_model(reader, given.node("llm"), given.site("llm"))
    offered = read_tools(reader, given.node("tools"))
    return _Planner(model, form.texts, offered, lists=form.lists, feed=feed, can_generate=False)


def _from_class(reader: Reader, call: Call) -> _Planner:
    """`ZeroShotAgent(llm_chain=...)`, `ZeroShotAgent.from_llm_and_tools(...)` or `load_agent(...)`."""
    given = arguments_of(call, ("path",) if called(call) == "load_agent" else ("llm", "tools"))
    chain = given.node("llm_chain")
    source = arguments_of(chain) if isinstance(chain, Call) else given
    texts = [prompt_of(key, given.node(key)) for key in ("prefix", "suffix") if key in given]
    model = read_model(reader, source.node("llm"), source.site("llm"))
    reader.absorbed.update(filter(None, [chain]))
    return _Planner(model, texts + read_form(reader, source.node("prompt")).texts)


def _initialized(reader: Reader, given: Fields) -> _Planner:
    planner = _Planner(read_model(reader, given.node("llm"), given.site("llm")))
    node, extra = given.node("agent"), given.section("agent_kwargs")
    planner.prompts = [
        prompt_of(key, extra.node(key)) for key in ("prefix", "suffix", "system_message") if key in extra
    ]
    if node is None or is_null(node):
        name = known.DEFAULT_AGENT_TYPE if given.node("agent_path") is None else None
    else:
        name = _MEMBERS.get(member := named(node).removesuffix(".value")) or text_of(node)
        spelt = value_of(node, str) if isinstance(node, Scalar) else written(member, node.span)
        if isinstance(node, Scalar) or member.startswith("AgentType."):
            allowed = known.AGENT_TYPES if isinstance(node, Scalar) else _MEMBERS
            effect = "LangChain raises an error when it is built"
            reader.facts.append(
                Choice(owner=given.owner, setting="agent", value=spelt, allowed=allowed, consequence=effect)
            )
    if (kind := known.AGENT_TYPES.get(name or "")) is None:
        return planner
    planner.can_generate = name != "openai-multi-functions"
    if extra.complete and not extra.map.entries:
        planner.inputs = Items(written(key, given.site("agent")) for key in kind.inputs)
        planner.lists = ["chat_history"] if kind.cls == "ConversationalChatAgent" else []
    listed = given.items("tools")
    if name == known.DEFAULT_AGENT_TYPE and listed.proven_empty and "tools" in given:
        demand = f"has no tools, which a `{name}` agent needs"
        reader.refuse(given.owner, given.site("tools"), demand, "ValueError", "give it a tool")
    for tool, site in items_of(given.node("tools")) if kind.single_input else ():
        if (count := argument_count(reader, tool)) not in (None, 1):
            demand = (
                f"is a `{name}` agent, whose tools take one argument, but `{label_of(tool)}` takes {count}"
            )
            remedy = "use `structured-chat-zero-shot-react-description`, or a tool-calling agent"
            reader.refuse(given.owner, site, demand, "ValueError", remedy)
    return planner
