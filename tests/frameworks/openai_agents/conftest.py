import runpy

import agents
import pytest

agents.set_default_openai_api("chat_completions")  # the scripted model serves no other


@pytest.fixture
def execute(model, tmp_path):
    """Run a program. One that starts no run itself has its `agent` run."""

    def execute(source):
        (tmp_path / "main.py").write_text(source, encoding="utf-8")
        names = runpy.run_path("main.py", run_name="__main__")
        if "Runner." not in source:
            agents.Runner.run_sync(names["agent"], "Hi")

    return execute
