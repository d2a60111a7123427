"""The same source, linted and really run: our findings and bounds against LangChain's own behaviour."""

import contextlib
import runpy
import sys
from pathlib import Path

import pytest
from langchain.agents.middleware.tool_call_limit import ToolCallLimitExceededError
from langgraph.errors import GraphRecursionError

from lambdagent_lint import compute_grade, lint_files
from lambdagent_lint.testing import load_cases
from tests.frameworks.langchain.langchain_shapes import CALLED, HEAD, SHAPES
from tests.frameworks.scripted_model import Reply, never_stops

pytestmark = pytest.mark.filterwarnings("ignore")

# A rule case with an `app.py` is a whole program.
CASES = [c for c in load_cases(Path(__file__).parents[2] / "rules" / "langchain") if "app.py" in c.data]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_case_raises_exactly_if_it_is_an_error(case, model, monkeypatch):
    model.script = lambda request: (
        '{"text": "Hi"}' if "response_format" in request.body else "Final Answer: Hi"
    )
    for name, text in case.data.items():
        if "." in name:
            Path(name).write_text(text.replace("«", "").replace("»", ""))
    monkeypatch.syspath_prepend(Path.cwd())
    sys.modules.pop("kit", None)
    if case.data.get("level") != "error":
        runpy.run_path("app.py")
        return
    errors = (ValueError, TypeError, KeyError, AttributeError, AssertionError, RuntimeError, StopIteration)
    with pytest.raises(Exception) as raised:
        runpy.run_path("app.py")
    assert isinstance(raised.value, errors) or type(raised.value).__module__ == "langgraph.errors"


def restless(request):
    """It never stops, in whichever way the agent takes its replies, and no structured answer is valid."""
    if "Report" in request.tools:
        return Reply(tool_calls=(("Report", {}),))
    if "Action Input" in request.text:
        return f"Action: search\nAction Input: try {request.number}"
    return never_stops(request)


@pytest.mark.parametrize("name", [*SHAPES, *CALLED])
def test_our_bound_is_tight(name, model):
    model.script = restless
    definition, run = (SHAPES | CALLED)[name]
    source = f"{HEAD}\n{definition}\nit.{run}\n"
    Path("app.py").write_text(source)
    with contextlib.suppress(GraphRecursionError, ToolCallLimitExceededError, RecursionError):
        runpy.run_path("app.py")

    report = lint_files({"app.py": source})
    assert not report.failures
    assert [f.message for f in report.findings if f.level == "ERROR"] == []
    [pipeline] = report.pipelines
    grade = compute_grade(pipeline.term)
    assert model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens


def test_retries_of_a_failing_model_are_counted(model):
    model.script = Reply(status=500)
    source = f"""{HEAD}
failing = ChatOpenAI(model="gpt-4o-mini", max_retries=0)
it = one | failing.with_retry(wait_exponential_jitter=False).with_fallbacks([failing])
"""
    Path("app.py").write_text(source)
    with pytest.raises(Exception, match="500"):
        runpy.run_path("app.py")["it"].invoke("owls")
    [pipeline] = lint_files({"app.py": source}).pipelines
    assert compute_grade(pipeline.term).calls == model.calls == 4
