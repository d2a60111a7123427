"""The model calls that a function of the project makes, as a term."""

import sys
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model import (
    Agent,
    Bound,
    Chain,
    Items,
    Loop,
    Model,
    Prompt,
    Route,
    Router,
    Step,
    Term,
    unknown,
    written,
)
from ...sources.nodes import Container, Node, Scalar
from ...sources.python import Call, Class, External, FilePath, Function, Path, Text, Trace, root_of
from .settings import arguments_of, head_of

if TYPE_CHECKING:
    from ..project import Project

_PROVIDERS = {"openai", "anthropic", "litellm", "groq", "ollama", "mistralai", "cohere", "google"}
_REQUESTS = {"create", "parse", "stream", "completion", "acompletion", "chat", "complete", "generate_content"}
_RUNS = {
    "run",
    "run_sync",
    "run_async",
    "invoke",
    "stream",
    "batch",
    "call",
    "predict",
    "generate",
    "kickoff",
}
_RUNS |= {"kickoff_async", "initiate_chat", "generate_reply", "query", "ask", *_REQUESTS - {"parse"}}
_NO_MODEL = {
    *("requests", "httpx", "aiohttp", "bs4", "lxml", "selenium", "playwright", "feedparser", "newspaper"),
    *("numpy", "pandas", "scipy", "sklearn", "sympy", "numexpr", "networkx", "nltk", "jieba", "tiktoken"),
    *("matplotlib", "seaborn", "plotly", "folium", "PIL", "cv2", "pydub", "moviepy", "gymnasium"),
    *("pypdf", "PyPDF2", "pdfplumber", "fitz", "pymupdf", "docx", "pptx", "openpyxl", "reportlab", "fpdf"),
    *("pydantic", "yaml", "dotenv", "jinja2", "markdown", "dateutil", "pytz", "typing_extensions"),
    *("rich", "loguru", "structlog", "colorama", "termcolor", "tqdm", "tabulate", "streamlit", "IPython"),
    *("sqlalchemy", "psycopg", "psycopg2", "pymongo", "redis", "slack_sdk", "googleapiclient", "yfinance"),
    *("wikipedia", "arxiv", "duckduckgo_search", "ddgs", "youtube_transcript_api"),
}


class _Event(NamedTuple):
    conditions: Path
    term: Term


def work_of(project: "Project", trace: Trace | None, step: Step) -> Step:
    """Give a step the `body` that a trace shows, and make it `opaque` if a model call may be missing."""
    if trace is None:
        step.opaque = True
        return step
    events = []
    step.opaque = not trace.complete
    for call in trace.calls:
        term = project.run_by(call) or _direct_request(call, step.framework)
        if term is None:
            step.opaque = step.opaque or _may_call_a_model(project, call)
        elif not isinstance(term, Step) or term.body or term.opaque or not term.implicit:
            events.append(_Event(call.conditions[len(trace.conditions) :], term))
    step.body = _sequence(events, step) if events else None
    return step


def _sequence(events: list[_Event], step: Step) -> Term:
    """Calls on the two sides of an `if` are alternatives, and those in a loop repeat."""
    same: dict[str, Any] = {"name": step.name, "framework": step.framework, "implicit": True}
    parts: list[Term] = []
    for test, grouped in groupby(events, key=lambda event: event.conditions and event.conditions[0].test):
        group = list(grouped)
        if not isinstance(test, Node):
            parts += (event.term for event in group)
            continue
        sides = {
            holds: _sequence([e._replace(conditions=e.conditions[1:]) for e in own], step)
            for holds in (True, False)
            if (own := [e for e in group if e.conditions[0].holds is holds])
        }
        first, body = group[0].conditions[0], next(iter(sides.values()))
        if first.kind == "loop":
            passes = (
                unknown(test.span, "it is not fixed in the code")
                if first.times is None
                else written(first.times, test.span)
            )
            bound = Bound("the number of passes", passes, least=None, tunable=False)
            parts.append(Loop(**same, span=test.span, body=body, counted=True, bounds=[bound]))
        elif len(sides) == 2:
            routes = Items(Route(str(holds), test.span, side) for holds, side in sides.items())
            parts.append(Router(**same, span=test.span, routes=routes))
        else:
            parts.append(body)
    return parts[0] if len(parts) == 1 else Chain(**same, span=step.span, steps=Items(parts))


def _direct_request(call: Call, framework: str) -> Term | None:
    """A request through a provider's own client, such as `client.chat.completions.create(model=...)`."""
    action = call.method or call.name.rpartition(".")[2]
    if action not in _REQUESTS or "model" not in call.kwargs or _package(root_of(call)) not in _PROVIDERS:
        return None
    given = arguments_of(call)
    cap = given.value("max_tokens", int, given.value("max_completion_tokens", int))
    model = Model(given.value("model", str), temperature=given.value("temperature", float), max_tokens=cap)
    prompts = [Prompt("messages", unknown(call.span))]
    return Agent(
        name=action,
        noun="request",
        framework=framework,
        span=head_of(call),
        anonymous=True,
        model=model,
        prompts=prompts,
    )


def _package(node: Node) -> str:
    return node.name.partition(".")[0] if isinstance(node, External | Call) else ""


def _may_call_a_model(project: "Project", call: Call) -> bool:
    root = root_of(call)
    package = _package(root)
    if isinstance(call.callee, Function):
        return True
    if package == "operator" or package not in sys.stdlib_module_names:
        runs = call.method in _RUNS or call.method.removeprefix("a") in _RUNS
        if package in _NO_MODEL or isinstance(root, Scalar | Container | Text | FilePath | Class):
            return runs and package not in _NO_MODEL
        if package and package != "operator" and not project.python.is_framework(getattr(root, "name", "")):
            return not call.callee.is_something  # any function of a package that we do not know
        return runs or not (call.method or call.name or package)
    return any(isinstance(argument, Function) for argument in call.args.items) and package != "builtins"
