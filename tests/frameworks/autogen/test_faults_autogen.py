"""The rule cases, really run: what we call an error raises, and the rest does not."""

import runpy
import sys
from pathlib import Path

import pytest

from lambdagent_lint.testing import load_cases
from tests.frameworks.scripted_model import never_stops

# Left out: cases that pin another release, and those of the rules about runs that do not end.
CASES = [
    case
    for case in load_cases(Path(__file__).parents[2] / "rules" / "autogen")
    if "requirements.txt" not in case.data and case.rule not in ("L019", "L021", "L022")
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("case", CASES, ids=str)
def test_only_errors_raise(case, model, tmp_path, monkeypatch):
    model.script = never_stops
    for name, text in case.data.items():
        if "." in name:
            (tmp_path / name).write_text(text.replace("«", "").replace("»", ""))
    monkeypatch.syspath_prepend(tmp_path)
    for module in ("classic", "agentchat"):
        sys.modules.pop(module, None)
    if case.data.get("level") == "error" and not case.name.startswith("silently"):
        with pytest.raises(
            (ValueError, TypeError, RuntimeError, KeyError, AttributeError, AssertionError, IndexError)
        ):
            runpy.run_path("main.py")
    else:
        runpy.run_path("main.py")
        assert model.calls == 0 or not case.name.startswith("silently")
