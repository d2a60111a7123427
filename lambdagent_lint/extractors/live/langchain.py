"""Running LangChain objects. Each is turned back into the call that makes it, and read as source is."""

import inspect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ...model import NOWHERE, Chain, Items, Model, Step, Term, Tool, default, walk
from ...sources.nodes import Map, Node, Scalar, Seq
from ...sources.workspace import Workspace
from ..code import Call
from ..langchain import known, tools_of
from ..langchain.agents import agent_under, usual_limit
from ..langchain.flow import Piece, giving, unknown_flow
from ..langchain.lowering import BUILDERS
from ..langchain.middleware import WRAPS
from ..langchain.models import read_model
from ..langchain.names import FRAMEWORK
from ..langchain.reader import Reader, may_call_a_model
from ..langchain.runnables import as_step
from ..langchain.saved import as_code, call_on, make
from ..langchain.tools import read_tool
from ..langgraph.limits import SETTING
from ..project import Project
from . import TermExtractor, is_instance, lower_object
from .langgraph_source import Sources, function_of, values_used

# The fields that are read, by class. Nothing else of an object is looked at, so no credential is.
_FIELDS = {
    "AgentExecutor": "agent tools max_iterations max_execution_time early_stopping_method "
    "handle_parsing_errors memory",
    "LLMChain": "llm prompt output_key memory",
    "SequentialChain": "chains input_variables memory",
    "SimpleSequentialChain": "chains input_key output_key memory",
    "RunnableSequence": "first middle last",
    "RunnableParallel": "steps__",
    "RunnableAssign": "mapper",
    "RunnableBranch": "branches default",
    "RouterRunnable": "runnables",
    "RunnableRetry": "bound max_attempt_number",
    "RunnableWithFallbacks": "runnable fallbacks",
    "RunnableEach": "bound",
    "RunnablePassthrough": "",
    "PromptTemplate": "template template_format partial_variables",
    "ChatPromptTemplate": "messages partial_variables",
    "MessagesPlaceholder": "variable_name optional",
    **{f"{role}MessagePromptTemplate": "prompt" for role in ("System", "Human", "AI", "Chat")},
    **{f"{role}Message": "content" for role in ("System", "Human", "AI")},
    "ConversationBufferMemory": "memory_key",
    "ConversationBufferWindowMemory": "memory_key",
    "ToolStrategy": "handle_errors",
    "ProviderStrategy": "",
    "HostExecutionPolicy": "",
    "ModelCallLimitMiddleware": "run_limit thread_limit exit_behavior",
    "ToolCallLimitMiddleware": "run_limit thread_limit exit_behavior tool_name",
    "ModelRetryMiddleware": "max_retries",
    "PIIMiddleware": "pii_type",
    "ShellToolMiddleware": "_tool_name _execution_policy",
    "SummarizationMiddleware": "model trigger",
    "LLMToolSelectorMiddleware": "model",
    "LLMToolEmulator": "model",
}
_MODEL_FIELDS = (
    "model_name model model_id deployment_name temperature max_tokens max_output_tokens num_predict"
)
_RUNS = {"invoke", "ainvoke", "stream", "astream", "batch", "abatch", "run", "predict", "create", "kickoff"}


class LangChainExtractor(TermExtractor):
    supports = "a LangChain `AgentExecutor`, `create_agent` graph, chain or model"

    def detect(self, obj: object) -> bool:
        if is_instance(obj, "langgraph", "Pregel"):
            return is_created_agent(obj)
        return is_instance(obj, "langchain_core", "Runnable") and not _is_from(obj, "langgraph")

    def lower(self, obj: Any) -> Term:
        mirror = _Mirror()
        node = mirror.of(obj)
        piece = mirror.reader.piece(node) or as_step(mirror.reader, node, NOWHERE)
        piece.feed(unknown_flow(NOWHERE), NOWHERE)
        piece.term.facts += mirror.reader.facts
        return piece.term


def is_created_agent(graph: object) -> bool:
    """Whether a compiled graph came from `create_agent`."""
    node = getattr(getattr(graph, "builder", None), "nodes", {}).get("model")
    return getattr(node and function_of(node.runnable), "__module__", "") == "langchain.agents.factory"


def live_model(obj: object) -> Model | None:
    """The model of a chat model, bound or not; None for anything else."""
    core: Any = obj
    while is_instance(
        core, "langchain_core", "RunnableBindingBase", "RunnableSequence", "RunnableWithFallbacks"
    ):
        core = next(vars(core)[key] for key in ("bound", "first", "runnable") if key in vars(core))
    if not is_instance(core, "langchain_core", "BaseLanguageModel"):
        return None
    mirror = _Mirror()
    return read_model(mirror.reader, mirror.of(obj if _is_binding(obj) else core), NOWHERE)


def live_tools(tools: Iterable[object]) -> Items[Tool]:
    mirror = _Mirror()
    return Items(read_tool(mirror.reader, mirror.of(tool), NOWHERE) for tool in tools)


def _is_from(obj: object, package: str) -> bool:
    return type(obj).__module__.startswith(package)


def _is_binding(obj: object) -> bool:
    return is_instance(obj, "langchain_core", "RunnableBinding")


class _Mirror:
    def __init__(self) -> None:
        workspace = Workspace(disk=False)
        self.reader = Reader(Project.of_files(workspace, workspace.base, [], [], []), BUILDERS)
        self._nodes: dict[int, tuple[Node, object]] = {}  # with the object, which keeps its id taken
        self._sources: dict[str, Sources] = {}

    def of(self, obj: Any) -> Node:
        if obj is None or isinstance(obj, str | int | float):
            return Scalar(obj, NOWHERE)
        if id(obj) not in self._nodes:
            self._nodes[id(obj)] = Node(NOWHERE), obj  # what it is to something inside itself
            self._nodes[id(obj)] = self._reflect(obj), obj
        return self._nodes[id(obj)][0]

    def _map(self, values: dict[str, Any]) -> Map:
        mapping = Map(NOWHERE)
        for key, value in values.items():
            mapping.put(Scalar(key, NOWHERE), value if isinstance(value, Node) else self.of(value))
        return mapping

    def _fields(self, obj: Any, names: str) -> Map:
        """Those that the user set, so that the others count as defaults."""
        chosen = getattr(obj, "model_fields_set", None) or vars(obj)
        return self._map({n.removeprefix("_"): getattr(obj, n) for n in names.split() if n in chosen})

    def _reflect(self, obj: Any) -> Node:
        name = type(obj).__name__.partition("[")[0]
        if isinstance(obj, list | tuple):
            return Seq(map(self.of, obj), NOWHERE)
        if isinstance(obj, dict):
            return self._map(obj)
        if is_instance(obj, "langchain_core", "BaseLanguageModel"):
            return self._model(obj)
        if is_instance(obj, "langchain_core", "BaseTool"):
            return self._tool(obj)
        if is_created_agent(obj):
            return self._agent(obj)
        if is_instance(obj, "langchain", "AgentMiddleware"):
            return self._middleware(obj)
        if is_instance(obj, "langchain", "BaseSingleActionAgent", "BaseMultiActionAgent"):
            return self._planner(obj)
        if is_instance(obj, "langchain", "AgentExecutor"):
            name = "AgentExecutor"
        elif is_instance(obj, "langchain_core", "RunnableLambda", "RunnableGenerator"):
            return self._holding(self._function(function_of(obj) or getattr(obj, "_transform", None)))
        elif not _is_from(obj, "langchain"):
            name = ""
        if name in _FIELDS:
            return as_code(name, self._fields(obj, _FIELDS[name]), NOWHERE)
        if is_instance(obj, "langchain_core", "RunnableBindingBase"):
            return self._binding(obj)
        if name.endswith("Parser"):
            return make(name, Map(NOWHERE), NOWHERE)
        if is_instance(obj, "langchain_core", "BasePromptTemplate"):
            return make("BasePromptTemplate", Map(NOWHERE), NOWHERE)
        if is_instance(obj, "langchain_core", "BaseOutputParser", "BaseRetriever", "RunnablePick"):
            return self._holding(_step(type(obj).__name__))
        graph = lower_object(obj) if is_instance(obj, "langgraph", "Pregel") else None
        return self._holding(graph) if graph else Node(NOWHERE)

    def _holding(self, term: Term) -> Node:
        node = Node(NOWHERE)
        self.reader.assume(node, Piece(term, giving(term)))
        return node

    def _model(self, model: Any) -> Node:
        fallback = "BaseChatModel" if is_instance(model, "langchain_core", "BaseChatModel") else "BaseLLM"
        name = next(
            (cls.__name__ for cls in type(model).__mro__ if cls.__name__ in known.PROVIDERS), fallback
        )
        values = {key: getattr(model, key, None) for key in _MODEL_FIELDS.split()}
        if "model_name" not in model.model_fields_set and values["model_name"] == known.DEFAULT_MODELS.get(
            name
        ):
            values["model_name"] = values["model"] = None
        return make(
            name, self._map({k: v for k, v in values.items() if isinstance(v, str | int | float)}), NOWHERE
        )

    def _binding(self, binding: Any) -> Node:
        inner = self.of(binding.bound)
        if tools := binding.kwargs.get("tools"):
            names = [tool.get("function", tool).get("name") for tool in tools if isinstance(tool, dict)]
            listed = [
                make("StructuredTool", self._map({"name": name, "func": Node(NOWHERE)}), NOWHERE)
                for name in names
            ]
            inner = call_on(inner, "bind_tools", Map(NOWHERE), Seq(listed, NOWHERE))
        tuned = {key: value for key, value in binding.kwargs.items() if key in _MODEL_FIELDS.split()}
        return call_on(inner, "bind", self._map(tuned)) if tuned else inner

    def _function(self, function: Any) -> Step:
        """A function, with one run of each Runnable that it holds."""
        step = _step(getattr(function, "__name__", "function"))
        if function is None or (getattr(function, "__module__", None) or "").startswith("langchain"):
            return step
        used = values_used(function).values()
        held = [value for value in used if is_instance(value, "langchain_core", "Runnable")]
        terms = (as_step(self.reader, self.of(value), NOWHERE).term for value in held)
        if calls := Items(filter(may_call_a_model, terms)):
            step.body = Chain(name=step.name, framework=FRAMEWORK, span=NOWHERE, implicit=True, steps=calls)
        names = getattr(getattr(function, "__code__", None), "co_names", _RUNS)
        step.opaque = any(map(inspect.isfunction, used)) or (not held and not _RUNS.isdisjoint(names))
        return step

    def _tool(self, tool: Any) -> Node:
        grades = {
            key: value
            for key, value in (tool.metadata or {}).items()
            if key in ("grade_w", "effects_ceiling")
        }
        given = {"name": tool.name, "return_direct": tool.return_direct, "metadata": grades}
        is_shipped = _is_from(tool, "langchain") and not _is_from(tool, "langchain_core")
        given |= (
            {"ask_human_input": getattr(tool, "ask_human_input", False)}
            if is_shipped
            else {"func": Node(NOWHERE)}
        )
        node = make(type(tool).__name__ if is_shipped else "StructuredTool", self._map(given), NOWHERE)
        self._nodes[id(tool)] = node, tool
        read = read_tool(self.reader, node, NOWHERE)
        if function := function_of(tool):
            if own := self._from_source(tool, function):
                read = replace(
                    own,
                    name=read.name,
                    ends_run=read.ends_run,
                    span=NOWHERE,
                    **{k: getattr(read, k) for k in grades},
                )
            work = self._function(function)
            if work.body and not any(part.repeats for part in walk(*filter(None, [read.runs]))):
                read.runs = work.body  # its models are the real ones
        self.reader.memo["tool", node] = read
        return node

    def _from_source(self, tool: Any, function: Any) -> Tool | None:
        """What the source of a tool's function shows, such as that it runs a shell."""
        path = getattr(getattr(function, "__code__", None), "co_filename", "")
        if not path or (getattr(function, "__module__", None) or "").startswith("langchain"):
            return None
        sources = self._sources.get(path) or self._sources.setdefault(path, Sources([tool]))
        found = sources.find(tool, "")
        return tools_of(sources.lowering.project, Seq([found], NOWHERE))[0] if found else None

    def _planner(self, agent: Any) -> Node:
        if hasattr(agent, "runnable"):
            return self.of(agent.runnable)
        name = type(agent).__name__
        name = (
            name if any(name == kind.cls for kind in known.AGENT_TYPES.values()) else "LLMSingleActionAgent"
        )
        return make(name, self._fields(agent, "llm_chain llm prompt"), NOWHERE)

    def _agent(self, graph: Any) -> Node:
        nodes = graph.builder.nodes
        held = inspect.getclosurevars(function_of(nodes["model"].runnable)).nonlocals
        middleware = list(_middleware_of(node.runnable for node in nodes.values()))
        added = {t.name for m in middleware if _is_shipped_middleware(m) for t in getattr(m, "tools", ())}
        tools = nodes["tools"].runnable.tools_by_name.values() if "tools" in nodes else ()
        given = {
            "model": held.get("model", Node(NOWHERE)),
            "tools": [tool for tool in tools if tool.name not in added],
            "system_prompt": held.get("system_message", held.get("system_prompt")),
            "middleware": middleware,
            "response_format": held.get("initial_response_format"),
            "interrupt_before": graph.interrupt_before_nodes or None,
            "checkpointer": bool(graph.checkpointer) or None,
            "name": None if graph.name == "LangGraph" else graph.name,
        }
        call = make("create_agent", self._map(given), NOWHERE)
        call.variable = "agent"
        limit = (graph.config or {}).get(SETTING)
        if limit is None or limit == usual_limit(self.reader, call).value:
            return call
        if older := next((one for one in known.AGENT_LIMITS.values() if one.value == limit), None):
            return self._holding(agent_under(self.reader, call, default(limit, older.note)))
        return call_on(call, "with_config", self._map({SETTING: limit}))

    def _middleware(self, middleware: Any) -> Node:
        name = type(middleware).__name__
        if name == "HumanInTheLoopMiddleware":
            return make(
                name, self._map({"interrupt_on": dict.fromkeys(middleware.interrupt_on, True)}), NOWHERE
            )
        if name == "ModelFallbackMiddleware":
            return make(name, Map(NOWHERE), NOWHERE, *map(self.of, middleware.models))
        if _is_shipped_middleware(middleware):
            return make(name, self._fields(middleware, _FIELDS.get(name, "")), NOWHERE)
        base = next((c for c in type(middleware).__mro__ if c.__name__ in known.MIDDLEWARE_HOOKS), object)
        node: Call = make(base.__name__, self._fields(middleware, _FIELDS.get(base.__name__, "")), NOWHERE)
        methods = {
            hook: method
            for hook in (*known.HOOKS, *WRAPS)
            for key in (f"a{hook}", hook)
            if (method := getattr(type(middleware), key, None)) is not getattr(base, key, None)
        }
        self.reader.memo["jumps", node] = {h: getattr(m, "__can_jump_to__", ()) for h, m in methods.items()}
        return node


def _step(name: str) -> Step:
    return Step(name=name, noun="function", framework=FRAMEWORK, span=NOWHERE, implicit=True)


def _is_shipped_middleware(middleware: object) -> bool:
    return type(middleware).__name__ in known.MIDDLEWARE_HOOKS


def _middleware_of(nodes: Iterable[Any]) -> Iterator[Any]:
    """An agent keeps no list of its middleware, but the closures of its nodes hold each one's methods."""
    names = ("func", "afunc", "_wrap_tool_call", "_awrap_tool_call")
    pending = [getattr(node, name, None) for node in nodes for name in names]
    seen: set[int] = set()
    for value in pending:
        value = getattr(value, "__self__", value)
        if id(value) in seen:
            continue
        seen.add(id(value))
        if is_instance(value, "langchain", "AgentMiddleware"):
            yield value
        elif inspect.isfunction(value):
            pending += (
                [getattr(value, "__wrapped__", None), *values_used(value).values()]
                if _is_plumbing(value)
                else ()
            )


def _is_plumbing(function: Any) -> bool:
    return str(function.__globals__.get("__name__")).startswith(
        ("langchain.agents.factory", "langsmith.run_helpers")
    )
