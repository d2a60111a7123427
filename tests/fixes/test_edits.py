import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lambdagent_lint import Finding, Level, Report, lint_files
from lambdagent_lint.fixes import apply_edits, fix_for, suppression_for
from lambdagent_lint.rules import Insert, Rename, Replace
from lambdagent_lint.sources.text import Source
from lambdagent_lint.sources.workspace import Workspace
from tests import notebooks


def edited(name, marked, make):
    """The text after the change that `make` gives for the marked span; None if there is no fix."""
    text = marked.replace("«", "").replace("»", "")
    workspace = Workspace(texts={name: text}, disk=False)
    source = workspace.file(name).source
    at = source.span(marked.index("«"), marked.index("»") - 1)
    finding = Finding("X", "x", Level.WARN, "", "", "", "", at._replace(path=name), change=make(at))
    fix = fix_for(Report(workspace, {name: "x"}, [finding]), finding)
    return fix and apply_edits(source, fix.edits)


def add_tool(at):
    return Insert(at, ("mcp", "tools"), "end", append=True)


def add_limit(at):
    return Insert(at, ("limit",), 5)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("«a: 1»  # one\n# next\n", "a: 1  # one\nmcp:\n  tools: [end]\n# next\n"),
        ("«a:\n    b: 1»", "a:\n    b: 1\nmcp:\n    tools: [end]"),
        ("«mcp:\n  tools:\n  - a»  # one\n", "mcp:\n  tools:\n  - a  # one\n  - end\n"),
        ("«mcp:\n  tools:\n    - a: 1\n      b: 2»\n", "mcp:\n  tools:\n    - a: 1\n      b: 2\n    - end\n"),
        ("«mcp: {tools: [a,]}»\n", "mcp: {tools: [a, end,]}\n"),
        ("«mcp: {tools: []}»\n", "mcp: {tools: [end]}\n"),
        ("«mcp:»  # none\n", "mcp: {tools: [end]}  # none\n"),
        ("«mcp: {tools: ~}»\n", "mcp: {tools: [end]}\n"),
        ("«mcp:\n  tools: [\n    a  # x, y\n  ]»\n", "mcp:\n  tools: [\n    a,  # x, y\n    end\n  ]\n"),
        ("«a: 1\np: |+\n  text»\n\n", "a: 1\nmcp:\n  tools: [end]\np: |+\n  text\n\n"),
        ("- «p: |\n    text»", "- mcp:\n    tools: [end]\n  p: |\n    text"),
        ("x: &x {a: 1}\ny:\n  «<<: *x»\n", "x: &x {a: 1}\ny:\n  <<: *x\n  mcp:\n    tools: [end]\n"),
        ("x: &x {mcp: {b: 1}}\ny:\n  «<<: [*x]»\n", None),
        ("«x: &x [a]\nmcp: {tools: *x}»\n", None),
        ("«mcp: &m {tools: [a]}\nother: *m»\n", None),
        ("«mcp: !include tools.yml»\n", None),
        ("«mcp: {tools: search}»\n", None),
        ("«mcp: {tools}»\n", None),
    ],
)
def test_adding_in_yaml(before, after, newline):
    if "\n" in before:
        before, after = before.replace("\n", newline), after and after.replace("\n", newline)
    assert edited("a.yml", before, add_tool) == after


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.json", '«{\n\t"a": 1\n}»', '{\n\t"a": 1,\n\t"limit": 5\n}'),
        ("a.json", "«{}»", '{"limit": 5}'),
        ("a.json", '«{"limit": null}»', '{"limit": 5}'),
        ("a.jsonc", '«{\n  "a": 1, // b, c\n}»', '{\n  "a": 1, // b, c\n  "limit": 5,\n}'),
        ("a.jsonc", '«{\n  "a": 1 /* b,\n c */\n}»', '{\n  "a": 1, /* b,\n c */\n  "limit": 5\n}'),
        ("a.py", "«f()»", "f(limit=5)"),
        ("a.py", 'x = "😀"; «f("é", a=("b"))»', 'x = "😀"; f("é", a=("b"), limit=5)'),
        ("a.py", "«f(\r\n    a=1,  # (x)\r\n)»", "f(\r\n    a=1,  # (x)\r\n    limit=5,\r\n)"),
        ("a.py", "«f(a=1,\n  b=2)»", "f(a=1,\n  b=2,\n  limit=5)"),
        ("a.py", "f(«{'a': 1}»)", "f({'a': 1, 'limit': 5})"),
        ("a.py", "«f(**more)»", None),
        ("a.py", "«f(x for x in y)»", None),
        ("a.py", "f(«{**more}»)", None),
        ("a.py", "«f(limit=n)»", None),
        ("a.py", "f(«config»)", None),
    ],
)
def test_adding_between_brackets(name, before, after):
    assert edited(name, before, add_limit) == after


def test_adding_inside_python_arguments():
    assert edited("a.py", "«f(mcp=dict(tools=['a']))»", add_tool) == "f(mcp=dict(tools=['a', 'end']))"
    assert edited("a.py", "«f(mcp=make(tools=['a']))»", add_tool) is None


def notebook(code):
    return notebooks.notebook(code.splitlines(keepends=True), indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    ("before", "make", "after"),
    [
        (
            '%time 1\n«f(\n    a="x\\n",  # one\n)»',
            add_limit,
            '%time 1\nf(\n    a="x\\n",  # one\n    limit=5,\n)',
        ),
        ('f(«{"a": 1}»)', add_limit, 'f({"a": 1, "limit": 5})'),
        ('f(a=«"x"»)', lambda at: Replace(at, "y"), 'f(a="y")'),
        ("f(«a»=1)", lambda at: Rename(at, "b"), "f(b=1)"),
    ],
)
def test_a_notebook_is_edited_as_jupyter_would_save_it(before, make, after):
    assert edited("a.ipynb", notebook(before), make) == notebook(after)


@pytest.mark.parametrize(
    ("name", "before", "value", "after"),
    [
        ("a.yml", "a: «x» # c", "y z", "a: y z # c"),
        ("a.yml", "a: «x»", "no", 'a: "no"'),
        ("a.yml", "a: [«x»]", "b, c", 'a: ["b, c"]'),
        ("a.yml", "a: «'x'»", "it's", "a: 'it''s'"),
        ("a.yml", 'a: «"200"»', 25, 'a: "25"'),
        ("a.yml", "a:«»\nb: 1", 25, "a: 25\nb: 1"),
        ("a.yml", "a: «&n 200»\nb: *n", 25, None),
        ("a.yml", "a: «|\n  x»\n", "y", None),
        ("a.json", '{"a": «true»}', False, '{"a": false}'),
        ("a.py", "f(«'x'»)", "it's", 'f("it\'s")'),
        ("a.py", "f(«-1»)", 25, "f(25)"),
        ("a.py", "f(«2 * 100»)", 25, None),
        ("a.py", "f(«'a'  # why\n  'b'»)", "c", None),
        ("a.py", "N = «200»\nf(N)\ng(N)", 25, None),
        ("a.py", "def f(n=«200»):\n    g(n, n)", 25, None),
    ],
)
def test_replacing(name, before, value, after):
    assert edited(name, before, lambda at: Replace(at, value)) == after


WORDS = st.text("ab :#-'\"\n,[{é😀\u2028", max_size=6)
DATA = st.recursive(
    WORDS | st.integers(0, 9) | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.dictionaries(WORDS, DATA, max_size=3),
    st.lists(DATA, max_size=3),
    WORDS,
    st.sampled_from([None, True, False]),
    st.sampled_from([None, "|", '"']),
)
def test_nothing_else_in_a_document_changes(rest, tools, tool, flow, style):
    data = {"mcp": {"tools": tools}, **rest}
    text = yaml.dump(data, default_flow_style=flow, default_style=style, sort_keys=False, width=20)
    after = edited("a.yml", f"«»{text}", lambda at: Insert(at, ("mcp", "tools"), tool, append=True))
    if after is not None:
        assert yaml.safe_load(after) == {**data, "mcp": {"tools": [*tools, tool]}}


CREW = "from crewai import Agent\nLIMIT = 500\n"
CREW += 'Agent(role="a", goal="g", backstory="b", tools=[t], max_iter=LIMIT)\n'
SECOND = 'Agent(role="c", goal="g", backstory="b", tools=[t], max_iter=LIMIT)\n'


@pytest.mark.parametrize(("rest", "has_fix"), [("", True), (SECOND, True), ("print(LIMIT)\n", False)])
def test_a_constant_is_changed_only_if_every_use_asks_for_it(rest, has_fix):
    report = lint_files({"crew.py": CREW + rest})
    fix = fix_for(report, next(f for f in report if f.rule == "L018"))
    assert (fix and (fix.edits[0].span.line, fix.title, fix.safe)) == (
        (2, "Change to `25`", False) if has_fix else None
    )


KICKOFF = '''\
from crewai import Agent, Crew, Task
a = Agent(role="a", goal="g", backstory="b")
t = Task(
    description="""One.
    {topic}""",
    expected_output="x", agent=a)
Crew(agents=[a], tasks=[t]).kickoff(inputs={"other": 1})
'''
HOT = '{\n"type": "simple",\n  "systemPrompt": "a", "model": {"name": "m", "temperature": 2}\n}'


@pytest.mark.parametrize(
    ("name", "text", "rule", "line"),
    [
        (
            "a.yml",
            "type: simple\r\nsystemPrompt: |\r\n  a\r\nmodel:\r\n  name: m\r\n  temperature: 2",
            "L007",
            6,
        ),
        (
            "a.yml",
            "type: simple\nmodel: m\nsystemPrompt: |\n  a\n  sk-" + "a8Kd93jfLq0Zx7Vb2Nm4Rt6Yh\n",
            "SECRET",
            3,
        ),
        ("a.jsonc", HOT, "L007", 3),
        ("a.json", HOT, "L007", None),
        ("a.py", KICKOFF, "VAR", 4),
        ("a.py", CREW.replace(" max_iter", " \\\n  max_iter"), "L018", 4),
        ("a.ipynb", notebook(KICKOFF), "VAR", 9),
        ("a.ipynb", notebook(CREW), "L018", 8),
    ],
)
def test_a_suppression_silences_its_finding(name, text, rule, line):
    report = lint_files({name: text})
    fix = suppression_for(report, next(f for f in report if f.rule == rule))
    assert (fix and fix.edits[0].span.line) == line
    if fix:
        after = lint_files({name: apply_edits(Source(name, text), fix.edits)})
        assert [f.rule for f in after.suppressed] == [rule]
        assert len(after.findings) == len(report.findings) - 1
