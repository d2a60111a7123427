"""Finds a project's agents and chains, and answers other extractors about LangChain's values."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...model import Definition, Fact, Span, Term, walk
from ...sources.nodes import Node, text_of
from ..api import Extractor, Lowering
from ..code import Call, Function, head_of
from ..langgraph.runs import limits_of, runs_of
from . import known, lackpy
from .agents import agent_piece, agent_under, check_run, usual_limit
from .chains import READY_MADE, chain_piece
from .combinators import combinator_piece
from .executors import EXECUTORS, executor_piece
from .flow import unknown_flow
from .functions import function_piece
from .models import check_model
from .names import FRAMEWORK, PACKAGES, called, class_of
from .prompts import is_prompt, prompt_piece, read_form
from .reader import Reader, may_call_a_model
from .runnables import method_piece, operands_of, sequence_piece
from .runs import METHODS, run_term
from .saved import find_file, read_file
from .tools import check_description, is_tool

if TYPE_CHECKING:
    from ..project import Project

BUILDERS = (
    *(agent_piece, sequence_piece, method_piece, prompt_piece),
    *(executor_piece, combinator_piece, function_piece, chain_piece),
)
_TEMPLATES = (
    "PromptTemplate",
    "ChatPromptTemplate",
    "SystemMessagePromptTemplate",
    "HumanMessagePromptTemplate",
)
_MAKERS = (
    *(cls + method for cls in _TEMPLATES for method in ("", ".from_template", ".from_messages")),
    *(name + method for name in READY_MADE for method in ("", ".from_llm", ".from_chain_type")),
    *("create_agent", *EXECUTORS, *known.RECIPES, "load_agent", "load_chain", "pull"),
    *("LLMChain", "LLMChain.from_string", "SequentialChain", "SimpleSequentialChain"),
    *("RunnableSequence", "RunnableParallel", "RunnableMap", "RunnablePassthrough.assign", "RunnableBranch"),
    *("RouterRunnable", "RunnableWithMessageHistory", "init_chat_model", *known.MODEL_KEYS),
    *("tool", "Tool", "StructuredTool.from_function", "LackpyToolkit", "LackpyToolkit.from_config"),
)
_COMBINING = ("pipe", "assign", "with_retry", "with_fallbacks")


class LangChainLowering(Lowering):
    def __init__(self, project: "Project") -> None:
        super().__init__(project)
        self.reader = Reader(project, BUILDERS)

    def run_by(self, call: Call) -> Term | None:
        return run_term(self.reader, call)

    def extract(self) -> Iterator[Term | Fact]:
        calls = self.project.python.calls(PACKAGES, *_MAKERS) if self.project.code_files else []
        yield from self._saved(calls)
        if self.project.code_files:
            for call in calls:
                yield from self._check(call)
            yield from self._terms(calls)
        yield from self.reader.facts

    def _saved(self, calls: list[Call]) -> Iterator[Term | Fact]:
        files = dict.fromkeys(self.project.documents(FRAMEWORK), "")
        for call in (call for call in calls if called(call) in ("load_agent", "load_chain")):
            given = call.argument(0, "path")
            path = text_of(given) or getattr(given, "path", None)
            if path and (file := find_file(self.reader, path, call.span.path)):
                files[file] = called(call).removeprefix("load_")
        for file, loaded_as in files.items():
            yield from read_file(self.reader, file, loaded_as)

    def _check(self, call: Call) -> Iterator[Fact]:
        """What LangChain demands of a value, whether or not anything uses it."""
        reader, name = self.reader, called(call)
        makes_tool = name in ("tool", "Tool", "StructuredTool.from_function")
        if makes_tool:
            check_description(reader, call.decorates if isinstance(call.decorates, Function) else call)
        elif is_prompt(call):
            read_form(reader, call)
        elif lackpy.is_toolkit(call):
            lackpy.tools_of(reader, call, call.span)
        check_model(reader, call)
        self._check_release(call)
        if makes_tool or is_prompt(call):
            yield Definition(path=call.span.path)

    def _check_release(self, call: Call) -> None:
        package, module, *_ = [*call.name.split("."), ""]
        release = self.reader.release(call.span)
        file = self.project.file(call.span.path)
        if (
            package != "langchain"
            or not release.pin
            or not file
            or not file.source
            or file.mentions("ImportError")
        ):
            return
        moved = module in known.MOVED_MODULES or (
            module == "agents" and class_of(call) in known.MOVED_AGENT_NAMES
        )
        demand = f"is not in `langchain.{module}` under `{release.pin}`"
        if moved and not release.may_precede("1.0"):
            remedy = f"import it from `langchain_classic.{module}`"
        elif called(call) == "create_agent" and not release.may_reach("1.0"):
            remedy = "move to LangChain 1.0 or later"
        else:
            return
        imported = file.source.find(f"langchain.{module}", Span(file.path, 1, 1, *call.span[3:]))
        self.reader.refuse(f"`{class_of(call)}`", imported or head_of(call), demand, "ImportError", remedy)

    def _terms(self, calls: list[Call]) -> list[Term]:
        reader, python = self.reader, self.project.python
        terms: list[Term] = []
        pipes = python.calls("operator", "or_")
        runs = [
            *python.method_calls(*METHODS),
            *(run for call in (*calls, *pipes) for run in call.calls() if run.callee is call),
        ]
        terms += filter(None, (run_term(reader, run) for run in runs))
        built: dict[Node, Term] = {}
        # The last first, so that `a | b | c` is read once, not once for each `|`.
        for call in sorted(
            [*calls, *pipes, *python.method_calls(*_COMBINING)],
            key=lambda c: -c.order,
        ):
            if called(call) == "create_agent":
                terms += self._agents(call)
            elif call in reader.absorbed or is_tool(call):
                continue
            elif (piece := reader.piece(call)) and piece.role != "model":
                piece.feed(unknown_flow(call.span), head_of(call))
                if may_call_a_model(piece.term) or operands_of(call):
                    built[call] = piece.term
        terms = [term for term in terms if may_call_a_model(term) and term.noun != "tool"]
        terms += (term for call, term in built.items() if call not in reader.absorbed)
        inner = {part for term in terms for part in walk(*term.children())}
        for term in (term for term in terms if term not in inner and not may_call_a_model(term)):
            term.fragment = True
        return terms

    def _agents(self, call: Call) -> Iterator[Term]:
        """An agent once for each recursion limit that it runs under. The loosest is the pipeline."""
        reader, runs = self.reader, runs_of(call)
        for index, (limit, run) in enumerate(limits_of(reader.python, runs, usual_limit(reader, call))):
            agent = agent_under(reader, call, limit, run.home)
            agent.fragment = index > 0
            check_run(reader, run, agent)
            yield agent


def reader_of(project: "Project") -> Reader:
    """The project's one reader, also where the project does not import LangChain itself."""
    lowering = project.lowering(Extractor(FRAMEWORK, LangChainLowering))
    assert isinstance(lowering, LangChainLowering)
    return lowering.reader
