"""Every key of the native format. The reader, the printer and the JSON Schema all follow this table."""

from ..facts import Handover
from ..graphs import Branch, Edge, Graph, Node, Outcome, Target
from ..parts import Access, Bound, Channel, Exit, Memory, Model, Prompt, Store
from ..terms import Agent, Chain, Guard, Loop, Parallel, Router, Step, Team, Tool
from ..values import UNSET
from .shapes import Atom, Key, Many, Named, Record

TEXT, FLAG, WHOLE = Atom((str,)), Atom((bool,)), Atom((int,))
LABEL = Atom((str, int, float))
SECONDS = Atom((float,), least=0)
TEXT_VALUE, FLAG_VALUE, WHOLE_VALUE = Atom((str,), True), Atom((bool,), True), Atom((int,), True)
COUNT, SIZE = Atom((int,), True, least=0), Atom((int,), True, least=1)
GRADE = Atom((int,), True, least=0, most=3)
OPEN = Record("", None, (), open=True)


def _one_of(*choices: object) -> Atom:
    return Atom(tuple(dict.fromkeys(map(type, choices))), choices=choices)


def _section(*keys: Key, open: bool = False) -> Record:
    return Record("", None, keys, open=open)


# Any mapping may say what is known about its own keys.
MARKS = (
    Key("unknown", Many(TEXT), "Keys whose value could not be read. A list named here may be incomplete."),
    Key("defaulted", Many(TEXT), "Keys whose value is the framework's default."),
    Key("notes", Named(TEXT), "For a key, whose default it is or why it is unknown."),
)

MODEL = Record("model", Model, (
    Key("name", TEXT_VALUE, "The model to call.", "name"),
    Key("provider", TEXT_VALUE, "Who serves it.", "provider"),
    Key("temperature", Atom((float,), True, least=0), "The sampling temperature.", "temperature"),
    Key("maxTokens", SIZE, "The most tokens in one reply.", "max_tokens"),
    Key("contextWindow", SIZE, "The most tokens in one request.", "context_window"),
    Key("timeout", SECONDS, "Seconds to wait for a reply."),
    Key("conversation", "any", "Whether the provider keeps the conversation."),
    Key("ownLabel", FLAG, "The name is a deployment's, so it says nothing of the price.", "own_label"),
), short="name")  # fmt: skip

PROMPT = Record("prompt", Prompt, (
    Key("key", TEXT, "What the framework calls this piece.", "key", "systemPrompt"),
    Key("text", TEXT_VALUE, "Its text.", "text"),
    Key("required", FLAG, "The framework needs it.", "required"),
    Key("exact", FLAG, "False when computed parts of the text are left out.", "exact"),
    Key("elsewhere", FLAG, "Code that was not found may supply it.", "elsewhere"),
))  # fmt: skip


def _bound(title: str, limit: str, setting: str, doc: str, *more: Key) -> Record:
    return Record(title, Bound, (
        Key(limit, WHOLE_VALUE, doc, "limit", UNSET),
        *more,
        Key("setting", TEXT, "What the framework calls the limit.", "setting", setting),
        Key("unit", _one_of("rounds", "calls", "visits", "steps"), "What it counts.", "unit"),
        Key("scale", Atom((int,), least=0), "It allows ceil((limit × scale + offset) / divisor).", "scale"),
        Key("offset", WHOLE, "See `scale`.", "offset"),
        Key("divisor", Atom((int,), above=0), "See `scale`.", "divisor"),
        Key("least", Atom((int, type(None))), "The smallest limit that works; null for any.", "least"),
        Key("raises", FLAG, "Reaching it fails the run.", "raises"),
        Key("expected", FLAG, "Authors are meant to set it.", "expected"),
        Key("tunable", FLAG, "False for a size that is not a step limit.", "tunable"),
        Key("shared", TEXT, "Bounds with the same label here obey one setting.", "shared"),
    ))  # fmt: skip


ROUND_LIMITS = ("maxRounds", "max_rounds", "max_turns")
_FORCED_STOPS = (
    Key("stop_condition", "any", "Cuts the loop off without a result."),
    *(Key(name, WHOLE, "Cuts the loop off after this many rounds.") for name in ROUND_LIMITS),
)
BOUND = _bound("bound", "limit", "limit", "The limit as it is written; null for none.")
REACT = _bound(
    "react", "maxSteps", "react.maxSteps", "The most rounds of the tool loop: 10 by default, 1,000 at most.",
    Key("toolTimeout", SECONDS, "Seconds to wait for a tool."),
    Key("thinkTimeout", SECONDS, "Seconds to wait for the model."),
    Key("observationEnabled", FLAG, "Tool results are sent back to the model."),
    Key("verbose", FLAG, "Each round is logged."),
    *_FORCED_STOPS,
)  # fmt: skip
MULTIAGENT = _bound(
    "multiagent", "maxRounds", "multiagent.maxRounds", "The most turns of the conversation.",
    Key("terminationCondition", "any", "The text or the check that ends the conversation.", "condition"),
)  # fmt: skip

_EXIT_KINDS = _one_of("tool", "framework", "message", "condition", "human", "forced")
EXIT = Record("exit", Exit, (
    Key("kind", _EXIT_KINDS, "What ends the loop.", "kind", required=True),
    Key("text", TEXT_VALUE, "The text that a message has to hold.", "text"),
    Key("saidBy", Many(PROMPT), "The prompts that could ask for it; all of them by default.", "said_by"),
), short="kind")  # fmt: skip

MEMORY = Record("memory", Memory, (
    Key("enabled", FLAG_VALUE, "Off by default.", "enabled"),
    Key("strategy", TEXT_VALUE, "Where it is kept: `local` by default.", "strategy"),
    Key("size", COUNT, "Entries kept: 20 by default.", "size"),
    Key("ttl", COUNT, "Seconds that an entry lives: 3600 by default.", "ttl"),
))  # fmt: skip

GUARD = Record("guard", Guard, (
    Key("validator", Atom((str, bool)), "The check, or true for one in code.", "validates", False),
    Key("retry", COUNT, "Further attempts: 0 by default.", "retries"),
    Key("fallback", _one_of("error", "empty", "last", True), "What a failed check gives.", "has_fallback"),
    Key("maxOutputLength", Atom((int,), least=0), "The most characters of output."),
    Key("dangerousCommandBlock", FLAG, "Dangerous commands are refused."),
    Key("highRiskConfirmation", FLAG, "A person approves risky tool calls."),
    Key("setting", TEXT, "What the framework calls the retry count.", "setting", "guard.retry"),
    Key("counted", FLAG, "False keeps the retries out of the worst case.", "counted"),
    Key("check", "term", "The model calls that judging one attempt takes.", "check"),
))  # fmt: skip

TOOL = Record("tool", Tool, (
    Key("name", TEXT, "What the model calls it.", "name", required=True),
    Key("grade_w", GRADE, "Its coupling to the world, 0 to 3.", "grade_w"),
    Key("effects_ceiling", GRADE, "Its side effects, 0 to 3.", "effects_ceiling"),
    Key("endsRun", FLAG, "Calling it ends the loop.", "ends_run"),
    Key("hostCode", FLAG_VALUE, "It runs model-written code on the host.", "host_code"),
    Key("guarded", FLAG_VALUE, "An approval, a filter or a sandbox stands before it.", "guarded"),
    Key("remote", TEXT_VALUE, "The MCP server or A2A agent behind it.", "remote"),
    Key("runs", "term", "The agent that one use runs.", "runs"),
), short="name", terse=True)  # fmt: skip

SUB_AGENT = Record("subAgent", dict, (
    Key("tool", TEXT_VALUE, "The tool's name: `call_<name>` by default, less any `-agent`.", "tool"),
    Key("description", TEXT, "What the parent is told about it."),
    Key("tags", Many(LABEL), "Labels."),
    Key("inline", "term", "The agent.", "inline"),
    Key("config", TEXT_VALUE, "The agent's file, relative to this one.", "config"),
))  # fmt: skip

ACCESS = Record("access", Access, (
    Key("key", TEXT, "What is read or written.", "key", required=True),
    Key("kind", _one_of("state", "file", "executor"), "What the key names.", "kind"),
    Key("label", TEXT, "The user's name for it, where the key is an id.", "label"),
    Key("type", "type", "What is written, or what the reader needs.", "type"),
    Key("required", FLAG, "The read fails when the key has no value.", "required"),
    Key("optional", FLAG, "The read expects the key to be missing at times.", "optional"),
    Key("certain", FLAG, "False if it happens only on some runs.", "certain"),
    Key("placeholder", FLAG, "A prompt template reads it.", "placeholder"),
    Key("late", FLAG, "The read follows the step's own writes.", "late"),
), short="key", terse=True)  # fmt: skip

CHANNEL = Record("channel", Channel, (
    Key("name", TEXT, "The key.", "name", required=True),
    Key("type", "type", "What it holds.", "type"),
    Key("reducer", TEXT_VALUE, "What merges concurrent writes.", "reducer"),
    Key("accepts", "type", "The reducer raises on a write of any other type.", "accepts"),
), short="name")  # fmt: skip

STORE = Record("store", Store, (
    Key("channels", Many(CHANNEL), "All of its keys; left out, they are unknown.", "channels"),
    Key("initial", Many(TEXT), "The keys that may be set before any step; left out, any.", "initial"),
    Key("clashRaises", FLAG, "Concurrent writes with no reducer fail the run.", "clash_raises"),
    Key("checksTypes", FLAG, "A write of the wrong type fails the run.", "checks_types"),
    Key("results", Many(TEXT), "The keys that may be read after the run; left out, any.", "results"),
))  # fmt: skip

HANDOVER = Record("handover", Handover, (
    Key("from", TEXT, "What makes the value.", "producer", required=True),
    Key("to", TEXT, "What takes it.", "consumer", required=True),
    Key("offered", "type", "What it is.", "offered", required=True),
    Key("wanted", "type", "What it has to be.", "wanted", required=True),
    Key("nominal", FLAG, "The types' titles are compared, not their shapes.", "nominal"),
    Key("fatal", FLAG, "False if the run goes on after a mismatch.", "fatal"),
))  # fmt: skip

EDGE = Record("edge", Edge, (
    Key("from", Many(TEXT, tuple, True), "The node or nodes to wait for.", "sources", required=True),
    Key("to", TEXT, "The node that runs next.", "target", required=True),
))  # fmt: skip

TARGET = Record("target", Target, (
    Key("node", TEXT, "The node to start.", "node", required=True),
    Key("copies", COUNT, "How many start at once.", "copies"),
    Key("privateInput", FLAG, "It gets its own input in place of the state.", "private_input"),
), short="node", terse=True)  # fmt: skip

OUTCOME = Record("outcome", Outcome, (
    Key("label", TEXT, "The decision.", "label", required=True),
    Key("to", Many(TARGET, tuple, True), "What starts; with nothing, the path ends.", "targets"),
    Key("atMost", BOUND._replace(short="limit"), "How often a run can take it.", "at_most"),
    Key("counter", TEXT, "Outcomes with the same label here use up one `atMost`.", "counter"),
))  # fmt: skip

BRANCH = Record("branch", Branch, (
    Key("from", TEXT, "The node after which it decides.", "source", required=True),
    Key("name", TEXT, "The deciding function.", "name", "branch"),
    Key("outcomes", Many(OUTCOME), "Exactly one is taken.", "outcomes", required=True),
    Key("proven", FLAG, "False where the deciding code was not read.", "proven"),
))  # fmt: skip

_SERVER = _section(
    Key("url", TEXT, "Its address; `${NAME}` reads the environment."),
    Key("endpoint", TEXT, "The path under that address."),
    Key("headers", OPEN, "Sent with each request."),
    Key("timeout", SECONDS, "Seconds to wait."),
)
_SERVERS = _section(
    Key("nodes", Named(_SERVER), "The MCP servers, by name.", "servers", alias=True), open=True
)
_APP = _section(
    Key("mcp", _section(Key("custom", _SERVERS, "Your own servers."), open=True), "MCP."), open=True
)
_POLICY = _section(Key("mode", TEXT, "How tools are chosen."), Key("retryOnFail", "any", "Tool retries."))
_MCP = _section(
    Key("localTools", Many(TOOL), "Its tools. `terminate` is the loop's exit.", "tools"),
    Key("onlineTool", Named(Many(TOOL)), "The tools of each MCP server.", "online", alias=True),
    Key("details", Many(TOOL._replace(terse=False)), "More about tools that are listed by name.", "details"),
    Key("policy", _POLICY, "How tools are called."),
)
_RUNTIME = _section(
    Key("engine", _one_of("recursive", "cek", "adaptive"), "What evaluates the term."),
    Key("costBudget", Atom((float,), True, above=0), "The most US dollars for one run.", "cost_budget"),
    Key("tokenBudget", SIZE, "The most tokens for one run.", "token_budget"),
    Key("maxSteps", WHOLE, "Machine steps. This is not a loop bound."),
)

_LABELS = (
    Key("agentId", LABEL, "Its identifier.", "agent_id"),
    Key("name", LABEL, "Its name.", "label"),
    Key("type", TEXT, "The kind of term: required at the top, `simple` when nested.", "type_name"),
    Key("framework", TEXT, "Marks a printed model: nothing is inherited, defaulted or demanded.", "origin"),
    Key("noun", TEXT, "The framework's word for it.", "noun"),
    Key("description", TEXT, "What it is for.", "description"),
    Key("implicit", FLAG, "The user wrote no such thing.", "implicit"),
    Key("anonymous", FLAG, "The user gave it no name.", "anonymous"),
    Key("fragment", FLAG, "It is linted, and is not a pipeline.", "fragment"),
    Key("model", MODEL, "The model, or just its name. Nested agents inherit it.", "model"),
    Key("systemPrompt", TEXT_VALUE, "The instructions.", "system_prompt"),
    Key("prompt", TEXT_VALUE, "The instructions of a nested agent.", "prompt", alias=True),
    Key("prompts", Many(PROMPT, list), "The instructions in pieces, in place of `systemPrompt`.", "prompts"),
    Key("inputType", "type value", "What it takes.", "input_type"),
    Key("outputType", "type value", "What it gives.", "output_type"),
    Key("reads", Many(ACCESS), "The store keys that it reads.", "reads"),
    Key("writes", Many(ACCESS), "The store keys that it writes.", "writes"),
    Key("store", STORE, "The state that the steps inside it share.", "store"),
)
_SETTINGS = (
    Key("mcp", _MCP, "Tools."),
    Key(
        "subAgents", Named(SUB_AGENT), "Agents that it can call as tools, by name.", "sub_agents", alias=True
    ),
    Key("app", _APP, "Where MCP servers are defined."),
    Key("bounds", Many(BOUND, list), "Limits on repetition. The tightest holds.", "bounds"),
    Key("exits", Many(EXIT), "Ways for its loop to end before a bound.", "exits"),
    Key("guard", GUARD, "A check that runs it again.", "guard"),
    Key("guards", Many(GUARD, list), "Further guards.", "guards"),
    Key("handovers", Many(HANDOVER, list), "Values passed outside a chain or a store.", "facts"),
    Key("overhead", Many("term", list), "Run once an attempt: planning, a summary.", "overhead"),
    Key("memory", MEMORY, "What it remembers between runs.", "memory"),
    Key(
        "rag", _section(Key("enabled", FLAG_VALUE, "Retrieval is on.", "retrieval"), open=True), "Retrieval."
    ),
    Key("runtime", _RUNTIME, "How it is run."),
    Key("successRate", Atom((float,), True, least=0, most=1), "Its chance of success.", "success_rate"),
    Key("keepsHistory", FLAG, "Each call in it is sent all earlier replies.", "keeps_history"),
    Key("mayBeEmpty", FLAG, "It runs without complaint when it has nothing to run.", "may_be_empty"),
    *(Key(name, OPEN, "Passed to the runtime.") for name in ("a2a", "hooks", "sandbox", "isolation")),
)
TOP_LEVEL = (
    Key("$schema", TEXT, "The JSON Schema, for editors."),
    Key("version", LABEL, "Your own version of this definition."),
    Key("definitions", Named("term"), "Agents that `{ref: name}` stands for."),
)

_AGENT = (
    Key("needsTools", FLAG, "It has no point without tools.", "needs_tools"),
    Key("closingCalls", Atom((int,), least=0), "Calls made after the last round.", "closing_calls"),
    Key("delegates", FLAG_VALUE, "It may delegate.", "delegates"),
    Key("handoffs", Many(TEXT), "Whom it can hand over or delegate to.", "handoffs"),
)
_REACT = (
    Key("react", REACT, "The tool loop.", "headline"),
    Key("multiagent", MULTIAGENT, "Cuts the loop off."),
    *_FORCED_STOPS,
)
_CHAIN = (
    Key("steps", Many("term"), "They run in order.", "steps"),
    Key("piped", FLAG, "False if a step's output is not the next one's input.", "piped", True),
    Key("repeatedStep", _one_of("suspect", "fine", "raises"), "One name on two steps.", "repeated_step"),
)
_ROUTER = (
    Key("classifier", "classifier", "The agent that picks a label.", "classifier"),
    Key("routes", Named("route"), "For each label, an agent or a fixed text.", "labelled"),
    Key("default", "route", "For any other label.", "default"),
)
_MERGES = _one_of("tuple", "concat", "custom", "other")
_PARALLEL = (
    Key("agents", Many("term"), "Two or more, run at the same time.", "branches"),
    Key("merge", _MERGES, "How results are joined. `custom` costs a model call.", "merging", "tuple"),
    Key("mergePrompt", TEXT_VALUE, "The instructions of a `custom` merge.", "merge_prompt", alias=True),
)
_MEMBERS = Key("agents", Many("term"), "They take turns.", "members")
_ORDERS = _one_of("round_robin", "any", "handoff")
_TEAM = (
    Key("multiagent", MULTIAGENT, "Makes `agents` a conversation.", "headline"),
    _MEMBERS,
    Key("parallel", _section(_MEMBERS, open=True), "Another place for `agents`.", alias=True),
    Key("order", _ORDERS, "Who speaks next.", "order", "round_robin"),
    Key("stays", Many(TEXT, frozenset), "Members that may speak again under `handoff`.", "stays"),
    Key("selector", "term", "Runs before a turn to pick the speaker.", "selector"),
    Key("selections", Atom((int,), least=0), "Only this many turns need the selector.", "selections"),
    Key("counted", FLAG, "False if reaching the bound is not a normal end.", "counted"),
)
_LOOP = (
    Key("counted", FLAG, "False if reaching the bound is not a normal end.", "counted", True),
    Key("concurrent", FLAG, "Its passes overlap.", "concurrent"),
    Key("body", "term", "One pass.", "body", required=True),
)
_STEP = (
    Key("opaque", FLAG, "It may make model calls that could not be read.", "opaque"),
    Key("body", "term", "Its model calls, if it makes any.", "body"),
)
_NODE = (
    Key("id", TEXT, "What edges call it: its name by default.", "id"),
    Key("deferred", FLAG, "It waits until nothing else is left to run.", "deferred"),
    Key("keepsFirstOf", Many(TEXT, tuple), "It keeps one result of these nodes.", "keeps_first_of"),
)
_GRAPH = (
    Key("schedule", _one_of("superstep", "dataflow", "event"), "When a node runs.", "schedule"),
    Key("plainCycles", _one_of("run", "once", "refused"), "What a cycle of edges does.", "plain_cycles"),
    Key("plainCycleRaises", FLAG, "A cycle is refused unless it has a branch.", "plain_cycle_raises"),
    Key("unreachableRaises", FLAG, "A node that nothing reaches is refused.", "unreachable_raises"),
    Key("nodes", Many("node"), "Its steps.", "nodes"),
    Key("edges", Many(EDGE), "Always taken. `__start__` and `__end__` are the ends.", "edges"),
    Key("branches", Many(BRANCH), "Decisions.", "branches"),
)


def _term(name: str, cls: type, keys: tuple[Key, ...], sectioned: bool = False) -> Record:
    section = [Key(name, _section(*keys), f"The {name}'s settings.", alias=True)] if sectioned else []
    return Record(name, cls, (*_LABELS, *keys, *section, *_SETTINGS))


TERMS = {
    record.title: record
    for record in (
        _term("simple", Agent, _AGENT),
        _term("react", Agent, _REACT + _AGENT),
        _term("chain", Chain, _CHAIN, sectioned=True),
        _term("router", Router, _ROUTER, sectioned=True),
        _term("parallel", Parallel, _PARALLEL, sectioned=True),
        _term("team", Team, _TEAM),
        _term("loop", Loop, _LOOP),
        _term("step", Step, _STEP),
        _term("node", Node, _NODE + _STEP),
        _term("graph", Graph, _GRAPH),
    )
}
