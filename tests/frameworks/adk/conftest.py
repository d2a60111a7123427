import asyncio
import os
import runpy
import sys

import pytest

os.environ["NO_GCE_CHECK"] = "true"  # or Google's client asks for cloud metadata

from google.adk.agents import LlmAgent
from google.adk.agents.config_agent_utils import from_config
from google.adk.runners import InMemoryRunner


@pytest.fixture
def execute(model, tmp_path, monkeypatch):
    """Run a project's files. One that starts no run itself has its root agent run."""
    monkeypatch.setattr(LlmAgent, "_default_model", "openai/gpt-4o-mini")
    monkeypatch.setenv("ADK_MAX_LLM_CALLS", "20")
    monkeypatch.syspath_prepend(tmp_path)

    def execute(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        if "main.py" in files:
            root = runpy.run_path("main.py", run_name="__main__").get("root_agent")
        else:
            root = from_config("app/root_agent.yaml")
        if "Runner(" not in files.get("main.py", ""):
            asyncio.run(InMemoryRunner(root).run_debug("Hi", quiet=True))

    yield execute
    for name in [name for name in sys.modules if name.partition(".")[0] in ("app", "shared")]:
        del sys.modules[name]
