"""Keeps the real frameworks on loopback. They read these settings on import, so this runs first."""

import os
import tempfile

import pytest

from tests.frameworks.scripted_model import Reply, ScriptedModel

pytest.register_assert_rewrite("tests.frameworks.running")

BASE_URLS = ("OPENAI_BASE_URL", "OPENAI_API_BASE")
SWITCHES = {
    "true": "CREWAI_DISABLE_TELEMETRY CREWAI_DISABLE_TRACKING CREWAI_DISABLE_VERSION_CHECK CREWAI_TESTING "
    "OTEL_SDK_DISABLED AUTOGEN_DISABLE_RUNTIME_TRACING OPENAI_AGENTS_DISABLE_TRACING "
    "LITELLM_LOCAL_MODEL_COST_MAP DO_NOT_TRACK",
    "false": "CREWAI_TRACING_ENABLED LANGSMITH_TRACING LANGSMITH_TRACING_V2 LANGCHAIN_TRACING "
    "LANGCHAIN_TRACING_V2 ANONYMIZED_TELEMETRY AUTOGEN_USE_DOCKER",
}

_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
# Also the proxy for every other host, so a request that would leave the machine fails here.
_dead_end = ScriptedModel(Reply("this test needs the `model` fixture", status=400))

for name in list(os.environ):
    if name.upper().endswith(("_API_KEY", "_PROXY")) or name.startswith(("XDG_", "OPENAI_", "MODEL")):
        del os.environ[name]
os.environ.update({name: value for value, names in SWITCHES.items() for name in names.split()})
os.environ.update(dict.fromkeys(BASE_URLS, _dead_end.url))
os.environ.update(dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), _dead_end.origin))
os.environ.update(NO_PROXY="127.0.0.1", HOME=_home.name, OPENAI_API_KEY="not-a-key")


@pytest.fixture
def model(monkeypatch, tmp_path):
    """A scripted model that is the default of every OpenAI client built during the test."""
    scripted = ScriptedModel()
    for name in BASE_URLS:
        monkeypatch.setenv(name, scripted.url)
    monkeypatch.chdir(tmp_path)  # frameworks write caches and output files into the working directory
    yield scripted
    scripted.stop()
