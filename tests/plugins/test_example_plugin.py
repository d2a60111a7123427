import importlib
import json
import shutil
import site
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest

from lambdagent_lint.testing import load_cases

PLUGIN = Path(__file__).parents[2] / "examples" / "plugin"
BOT = "acme_bot:\n  name: clerk\n  brief: Help.\n  skills: [a, b, c, d, e, f]\n"


@pytest.mark.parametrize("case", load_cases(PLUGIN / "tests" / "cases"), ids=str)
def test_case(case, monkeypatch):
    monkeypatch.syspath_prepend(PLUGIN)
    case.check([importlib.import_module("acme_lint")])


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A new environment with the plugin installed. It borrows the linter from this one."""
    folder = tmp_path_factory.mktemp("plugin")
    venv.create(folder / "env")
    python = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    where = run(python, folder, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
    borrowed = "".join(f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
    Path(where.stdout.strip(), "linter.pth").write_text(borrowed)
    source = shutil.copytree(PLUGIN, folder / "source")
    offline = ["--no-index", "--no-build-isolation"] if find_spec("hatchling") else []
    done = run(python, folder, "-m", "pip", "install", "--no-deps", *offline, source)
    assert done.returncode == 0, done.stderr
    return python


def run(python, folder, *arguments):
    return subprocess.run([python, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture
def lint(python, tmp_path):
    (tmp_path / "bot.yml").write_text(BOT)
    (tmp_path / ".lambdagentrc").write_text("extends: acme\n")
    script = "import sys; from lambdagent_lint.cli import lint_main; sys.exit(lint_main())"
    return lambda *arguments: run(python, tmp_path, "-X", "utf8", "-c", script, *arguments)


def test_its_rule_shows_in_text_at_the_level_of_its_preset(lint):
    done = lint()
    assert done.returncode == 1, done.stderr
    assert "bot.yml:4:27: error ACME100 bot `clerk` has 6 tools, more than 5" in done.stdout


def test_its_rule_shows_in_sarif(lint):
    [sarif] = json.loads(lint("--format", "sarif").stdout)["runs"]
    assert [result["ruleId"] for result in sarif["results"]] == ["ACME100"]
    assert "ACME100" in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]


def test_its_formatter_is_offered(lint):
    assert lint("--format", "csv").stdout.splitlines() == [
        "path,line,level,rule,message",
        'bot.yml,4,ERROR,ACME100,"bot `clerk` has 6 tools, more than 5"',
    ]
