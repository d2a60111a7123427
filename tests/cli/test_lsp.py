import subprocess
import sys


def test_it_exits_with_0_when_its_input_ends():
    """That is how the VS Code extension tells an environment that has the server."""
    words = [sys.executable, "-P", "-m", "lambdagent_lint", "lsp", "--stdio"]
    done = subprocess.run(words, input=b"", capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_it_says_how_to_get_its_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    code, _, errors = command("lsp")
    assert code == 2
    assert 'pip install "lambdagent-lint[lsp]"' in errors
