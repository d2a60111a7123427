import os

import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A function that writes `{path: text}` into an empty repository, which is the working directory."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def write(files):
        for name, text in files.items():
            os.makedirs((tmp_path / name).parent, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path

    return write


@pytest.fixture
def command(capsys):
    """A function that runs `lambdagent` in this process, and gives its exit code, output and error output."""
    from lambdagent_lint.cli import main

    def run(*words):
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run
