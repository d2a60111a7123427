"""Saved agents and chains: the YAML and JSON files with a `_type`, and the JSON that `dumpd` writes."""

import os
from collections.abc import Collection, Iterator

from ...model import Agent, Fact, Items, Model, Reference, Span, Term, unknown
from ...sources.files import File
from ...sources.nodes import Map, Node, Scalar, Seq, text_of
from ...sources.workspace import ancestors
from ...suggest import near_match
from ..code import Call, External, Part, Trace
from ..fields import Fields
from . import known
from .flow import unknown_flow
from .models import read_model
from .names import FRAMEWORK
from .prompts import read_form
from .reader import Reader, step_for

_MODELS = {
    "openai": "OpenAI",
    "openai-chat": "ChatOpenAI",
    "azure": "AzureOpenAI",
    "anthropic": "Anthropic",
    "ollama": "Ollama",
}
_AGENT_KEYS = ("load_from_llm_and_tools", "allowed_tools")
_LOAD_FAILS = "LangChain raises ValueError when it loads the file"


def make(name: str, settings: Map, span: Span, *args: Node) -> Call:
    """An object as the code that would make it, so that it is read as code is."""
    return Call(External(f"langchain.{name}", span), Seq(args, span), settings, span, Trace())


def call_on(receiver: Node, method: str, settings: Map, *args: Node) -> Call:
    span = receiver.span
    return Call(Part(receiver, Scalar(method, span), True, span), Seq(args, span), settings, span, Trace())


def as_code(name: str, settings: Map, span: Span) -> Node:
    """An object by its class and fields. A wrapper becomes the method that makes it, such as `.bind()`."""
    given, nothing = Fields(settings), Map(span)
    inner = settings.get("bound") or settings.get("runnable") or Node(span)
    if name == "RunnableBinding":
        return call_on(inner, "bind", given.section("kwargs").map)
    if name == "RunnableRetry":
        nothing.put(Scalar("stop_after_attempt", span), settings.get("max_attempt_number") or Scalar(3, span))
        return call_on(inner, "with_retry", nothing)
    if name == "RunnableWithFallbacks":
        return call_on(inner, "with_fallbacks", nothing, settings.get("fallbacks") or Node(span))
    if name == "RunnableEach":
        return call_on(inner, "map", nothing)
    if name == "RunnableAssign" and isinstance(mapper := settings.get("mapper"), Call):
        return make(
            "RunnablePassthrough.assign", Fields(mapper.kwargs.get("steps__") or Node(span)).map, span
        )
    if name == "RunnableBranch":
        ways = [way for way, _ in given.items("branches")]
        return make(name, nothing, span, *ways, settings.get("default") or Node(span))
    return make(name, settings, span)


def _undumped(node: Node, depth: int = 0) -> Node:
    if depth > 60:
        return Node(node.span)
    if isinstance(node, Seq):
        return Seq((_undumped(item, depth + 1) for item in node.items), node.span)
    if not isinstance(node, Map):
        return node
    if "lc" not in node:
        mapping = Map(node.span)
        for entry in node.entries.values():
            mapping.put(entry.key, _undumped(entry.value, depth + 1))
        return mapping
    path, settings = Fields(node).items("id"), _undumped(node.get("kwargs") or Map(node.span), depth + 1)
    if text_of(node.get("type")) != "constructor" or not path or not isinstance(settings, Map):
        return Node(node.span)  # a secret's name, or something that could not be saved
    return as_code(text_of(path[-1][0]) or "", settings, path[-1][1])


def read_file(reader: Reader, file: File, loaded_as: str = "") -> Iterator[Term | Fact]:
    """A file's agent or chain, if it holds one. `loaded_as` is `agent` or `chain` where code says so."""
    root = file.root
    if isinstance(root, Map) and "lc" in root and "kwargs" in root:
        piece = reader.piece(_undumped(root))
        if piece and piece.role != "parser":
            piece.feed(unknown_flow(root.span), root.span)
            piece.term.fragment = piece.role == "prompt"
            yield from reader.project.definition(file)
            yield piece.term
    elif kind := loaded_as or _kind(file):
        yield from reader.project.definition(file)
        if isinstance(root, Map):
            name = os.path.splitext(file.name)[0]
            given = Fields(root, f"{kind} `{name}`")
            term = (_agent if kind == "agent" else _chain)(reader, given, file)
            term.name, term.noun, term.anonymous = name, kind, False
            yield term


def _kind(file: File) -> str:
    root = file.root
    if root is None:
        lines = file.text.splitlines()
        return next(
            (
                k
                for k, names in (("agent", known.AGENT_TYPES), ("chain", known.CHAIN_TYPES))
                for name in names
                if f"_type: {name}" in lines
            ),
            "",
        )
    if not isinstance(root, Map) or (name := text_of(root.get("_type"))) is None:
        return ""
    if name in known.AGENT_TYPES or any(key in root for key in _AGENT_KEYS):
        return "agent"
    has_parts = any(key in root for key in ("llm", "llm_path")) and any(
        key in root for key in ("prompt", "prompt_path")
    )
    if (
        name in known.CHAIN_TYPES
        or (has_parts and name.endswith("chain"))
        or (has_parts and near_match(name, known.CHAIN_TYPES))
    ):
        return "chain"
    return "agent" if "llm_chain" in root and near_match(name, known.AGENT_TYPES) else ""


def _agent(reader: Reader, given: Fields, file: File) -> Term:
    """It holds no limit, and is only a part of the executor that code puts around it."""
    _check_type(reader, given, known.AGENT_TYPES)
    agent = Agent(name="", framework=FRAMEWORK, span=given.key_span("_type"), fragment=True)
    is_known = given.value("_type", str).value in known.AGENT_TYPES
    if (
        is_known
        and not given.value("load_from_llm_and_tools", bool).value
        and (chain := _part(reader, given, "llm_chain", file))
    ):
        inner = _chain(reader, chain, file)
        agent.model, agent.prompts = getattr(inner, "model", None), inner.prompts
    return agent


def _chain(reader: Reader, given: Fields, file: File) -> Term:
    _check_type(reader, given, known.CHAIN_TYPES)
    span = given.key_span("_type")
    if given.value("_type", str).value != "llm_chain":
        return step_for(Node(span), "chain", opaque=True)
    llm, prompt = (_part(reader, given, key, file) for key in ("llm", "prompt"))
    agent = Agent(name="", framework=FRAMEWORK, span=span, model=Model(unknown(span)))
    if llm and (cls := _MODELS.get(llm.value("_type", str).value or "", "BaseLLM")):
        agent.model = read_model(reader, make(cls, llm.map, llm.span), llm.span)
    if prompt and prompt.value("_type", str).value in (None, "prompt"):
        template = make("PromptTemplate", prompt.map, prompt.span)
        template.variable = os.path.splitext(file.name)[0]
        agent.prompts = read_form(reader, template).texts
    return agent


def _check_type(reader: Reader, given: Fields, allowed: Collection[str]) -> None:
    if "_type" in given:
        reader.facts.append(given.choice("_type", allowed, consequence=_LOAD_FAILS))
    else:
        reader.refuse(
            given.owner, given.span, "has no `_type`", "ValueError when it loads the file", "add `_type`"
        )


def _part(reader: Reader, given: Fields, key: str, file: File) -> Fields | None:
    """A section that stands under `key`, or in the file that `key_path` names."""
    if key in given:
        section = Fields(given.node(key), f"`{key}` of {given.owner}", given.key_span(key))
        return section if isinstance(given.node(key), Map) else None
    path = given.value(f"{key}_path", str)
    if path.is_unset:
        demand = f"has neither `{key}` nor `{key}_path`"
        reader.refuse(
            given.owner, given.key_span("_type"), demand, "ValueError when it loads the file", f"add `{key}`"
        )
    elif path.value and (other := find_file(reader, path.value, file.path)):
        return Fields(other.root, given.owner) if isinstance(other.root, Map) else None
    elif (
        path.value
        and "://" not in path.value
        and not os.path.isabs(path.value)
        and reader.project.workspace.disk
    ):
        # It is looked up from the working directory, which could be any.
        effect = "it is neither beside this file nor in a folder above it"
        reader.facts.append(
            Reference(
                owner=given.owner, name=path, kind="file", candidates=Items(), fatal=False, consequence=effect
            )
        )
    return None


def find_file(reader: Reader, path: str, named_in: str) -> File | None:
    """The file at a path that is relative to the working directory: that of `named_in`, or one above it."""
    for folder in ancestors(os.path.dirname(named_in)):
        if file := reader.project.file(os.path.join(folder, path)):
            return file
        if folder == reader.project.root:
            break
    return None
