"""The Python reader, on a made-up package `kit` that stands for any framework's names."""

import textwrap

import pytest

from lambdagent_lint.extractors import Extractor, Lowering, Project
from lambdagent_lint.sources.nodes import Map, Scalar, Seq
from lambdagent_lint.sources.python import OneOf, Symbol, Text, machine
from lambdagent_lint.sources.workspace import Workspace
from tests import notebooks

UNKNOWN = object()


def read(code, **others):
    texts = {"main.py": "import kit\n" + textwrap.dedent(code)} if code else {}
    texts |= {name.replace("__", "/").replace("_dot_", "."): text for name, text in others.items()}
    workspace = Workspace(texts=texts, disk=False)
    files = [workspace.file(name) for name in texts]
    return Project.of_files(workspace, workspace.base, files, [], [Extractor("kit", Lowering, ("kit",))])


def data(node):
    if isinstance(node, Seq):
        return [*map(data, node.items), *([] if node.complete else [...])]
    if isinstance(node, Map):
        return {key: data(e.value) for key, e in node.entries.items()} | ({} if node.complete else {...: ...})
    if isinstance(node, OneOf):
        return set(map(data, node.options))
    return node.value if isinstance(node, Scalar) else node.known if isinstance(node, Text) else UNKNOWN


def uses(code, **others):
    """The first argument of each `kit.use(...)`."""
    return [data(call.args.items[0]) for call in read(code, **others).python.calls("kit", "use")]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("N = 2 * 3 + 1\nkit.use(N)", [7]),
        ("kit.use(f'{1 + 1} and {input()}')", ["2 and …"]),
        ("kit.use('{a}-{}'.format('x', a='y').upper())", ["Y-X"]),
        ("import os\nkit.use(os.getenv('M', 'small'))\nkit.use(os.getenv('M', ''))", ["small", UNKNOWN]),
        ("import os\nif os.getenv('M', 'a') == 'b':\n    kit.use(1)", [1]),
        (
            "import enum\nclass N(enum.StrEnum):\n    A = enum.auto()\nkit.use(N.A)\nkit.use([*N.A.name])",
            ["a", [...]],
        ),
        ("for n in ['a', 'b']:\n    kit.use(n)", ["a", "b"]),
        ("kit.use({k: i for i, k in enumerate('a b'.split())})", [{"a": 0, "b": 1}]),
        ("def f(a, b=2, **rest):\n    return [a, b, rest]\nkit.use(f(1, c=3))", [[1, 2, {"c": 3}]]),
        ("from functools import partial\ndef f(a, b):\n    kit.use(a + b)\npartial(f, b=1)(2)", [3]),
        ("x = 1 if input() else 2\nkit.use(x)", [{1, 2}]),
        ("flag = input()\nx = 1 if flag else 2\nif flag:\n    kit.use(x)", [1]),
        ("xs = [1]\nif input():\n    xs.append(2)\nkit.use(xs)", [[1, 2, ...]]),
        ("import other\nxs = [1]\nother.fill(xs)\nkit.use(xs)", [[1, ...]]),
        ("xs = [1]\nprint(len(xs), xs)\nkit.use(xs)", [[1]]),
        ("import other\nkit.use({'a': 1, **other.more})", [{"a": {1, UNKNOWN}, ...: ...}]),
        ("n = 0\nfor _ in input():\n    n += 1\nkit.use(n)", [{0, UNKNOWN}]),
        ("n = 0\nwhile n < 3:\n    n += 1\nkit.use(n)", [3]),
        ("for n in [1, 2, 3]:\n    if n == 2:\n        break\nkit.use(n)", [2]),
        ("match 'b':\n    case 'a':\n        kit.use(1)\n    case 'b' | 'c':\n        kit.use(2)", [2]),
        ("try:\n    from kit import use\nexcept ImportError:\n    use = None\nuse(1)", [1]),
        (
            "def f():\n    try:\n        input()\n    except OSError:\n        return 1\n"
            "    return 2\nkit.use(f())",
            [{1, 2}],
        ),
        ("from kit import use\nif input():\n    from kit import use\nuse(1)", [1]),
        ("def f():\n    return f()\nkit.use(f())", [UNKNOWN]),
        ("def make(size=5, name=None):\n    kit.use([size, name])", [[5, UNKNOWN]]),
        ("def make(size):\n    kit.use(size)\ndef main():\n    make(3)", [3]),
        ("def main():\n    make(3)\ndef make(size):\n    kit.use(size)", [3]),
        ("size = 0\ndef grow():\n    global size\n    size = 9\ndef make():\n    kit.use(size)", [UNKNOWN]),
        (
            "def twice(f):\n    return lambda x: f(f(x))\n@twice\n"
            "def more(x):\n    return x + 1\nkit.use(more(0))",
            [2],
        ),
    ],
)
def test_values(code, expected):
    assert uses(code) == expected


def test_classes_keep_their_attributes_through_inheritance():
    code = """
    from dataclasses import dataclass
    @dataclass
    class Settings:
        size: int
        name: str = "plain"
    class Base:
        def __init__(self, settings):
            self.settings = settings
        @property
        def size(self):
            return self.settings.size
    class Team(Base):
        def __init__(self):
            super().__init__(Settings(4))
        def build(self):
            kit.use([self.size, self.settings.name])
    """
    assert uses(code) == [[4, "plain"]]


def test_methods_are_still_tried_when_a_real_instance_turns_up_late():
    code = "def main():\n    return Team(2)\nclass Team:\n    def __init__(self, n):\n        self.n = n\n"
    assert uses(code + "    def build(self):\n        kit.use(self.n)") == [2]


def test_imports_across_the_project():
    files = {
        "src__app__names_dot_py": "from .base import *\nSECOND = FIRST + 1",
        "src__app__base_dot_py": "from . import names\nFIRST = 1",
    }
    assert uses(
        "from app.names import SECOND as N\nimport app.base\nkit.use([N, app.base.FIRST])", **files
    ) == [[2, 1]]


def test_a_local_module_hides_a_framework_only_for_the_names_that_it_has():
    assert uses("kit.use(1)", kit_dot_py="def use(x):\n    pass") == []
    assert uses("kit.use(1)", kit__sample_dot_py="") == [1]


def test_files_that_code_loads():
    code = """
    import json, yaml
    from pathlib import Path
    kit.use(yaml.safe_load((Path(__file__).parent / "a.yml").read_text()))
    kit.use(json.load(open("b.json"))["k"])
    kit.use(open("../outside.txt").read())
    """
    assert uses(code, a_dot_yml="k: 1", b_dot_json='{"k": 2}') == [{"k": 1}, 2, "…"]


def test_an_object_that_unread_code_gets_is_escaped():
    project = read(
        "import other\na, b = kit.Graph(), kit.Graph()\na.add(1)\nother.extend({'graph': b})\nprint(a)"
    )
    first, second = project.python.calls("kit", "Graph")
    assert (first.variable, first.escaped, len(first.calls("add")), second.escaped) == ("a", False, 1, True)


def test_a_trace_shows_each_way_and_leaves_the_project_as_it_was():
    project = read(
        "seen = []\ndef f(s):\n    seen.append(1)\n    return 'a' if s['n'] > 2 else 'b'\nkit.use(f)"
    )
    [call] = project.python.calls("kit", "use")
    before = data(project.python.resolve(project.targets[0], "seen"))
    trace = project.python.trace(call.args.items[0], Symbol("state", call.span))
    assert [(way.value.value, way.conditions[-1].holds) for way in trace.returns] == [
        ("a", True),
        ("b", False),
    ]
    assert [part.name for part in trace.reads if isinstance(part.base, Symbol)] == ["n"]
    assert data(project.python.resolve(project.targets[0], "seen")) == before


def test_columns_count_code_points():
    [call] = read("kit.use('😀', size=12)").python.calls("kit", "use")
    assert call.kwargs.get("size").span[1:] == (2, 19, 2, 21)


def notebook(*cells, indent=1):
    return notebooks.notebook(*(cell.splitlines(keepends=True) for cell in cells), indent=indent)


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_span_points_into_the_saved_file(indent):
    text = notebook(
        "%pip install kit\nimport kit",
        "%%bash\nkit.use(0)",
        'x = !ls\nkit.use("é😀", size=12)',
        indent=indent,
    )
    project = read("", book_dot_ipynb=text)
    [call] = project.python.calls("kit", "use")
    start, end = project.targets[0].source.offsets(call.kwargs.get("size").span)
    assert text[start:end] == "12"


def test_a_notebook_function_sees_the_names_of_its_own_time():
    project = read(
        "", book_dot_ipynb=notebook("import kit\nN = 1\ndef f():\n    return N\nkit.use(f)", "N = 2")
    )
    [call] = project.python.calls("kit", "use")
    assert project.python.trace(call.args.items[0], at=call).returns[0].value.value == 1


def test_a_broken_cell_may_have_changed_what_it_names():
    project = read("", book_dot_ipynb=notebook("import kit\ngraph = kit.Graph()", "graph.add(oops"))
    assert project.python.calls("kit", "Graph")[0].escaped


@pytest.mark.parametrize(
    "code",
    [
        "kit.use('x' * 10**12)",
        "kit.use(9 ** 9 ** 9)",
        "s = 'xx'\nfor _ in range(200):\n    s = s + s\nkit.use(len(s))",
        "for a in range(10**9):\n    for b in range(10**9):\n        pass\nkit.use(input())",
        "def f(n):\n    return f(n + 1) + f(n + 2)\nkit.use(f(0))",
    ],
)
def test_what_is_too_big_to_work_out_is_unknown(code):
    assert uses(code) == [UNKNOWN]


def test_endless_work_on_a_framework_is_refused(monkeypatch):
    monkeypatch.setattr(machine, "MAX_PYTHON_STEPS", 2000)
    project = read("for a in range(1000):\n    for b in range(1000):\n        kit.use(b)")
    assert "2,000 steps" in project.python.refusals[0].reason
