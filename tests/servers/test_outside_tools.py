import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pathspec import GitIgnoreSpec

from tests.servers.samples import CHEAP, FAULTY
from tests.servers.serving import served

pytestmark = pytest.mark.installs
ROOT = Path(__file__).parents[2]


def run(*words, **options):
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    return done.returncode, done.stdout


def test_schemathesis_finds_no_fault(tmp_path):
    with served(token="let-me-in") as (_, client):
        code, output = run(
            *("schemathesis", "--config-file", Path(__file__).with_name("schemathesis.toml"), "run"),
            *(str(client.base_url.join("/openapi.json")), "--header", "Authorization: Bearer let-me-in"),
            *("--checks", "all", "--seed", "1", "--max-examples", "50"),
            cwd=tmp_path,
        )
    print(output)
    assert code == 0


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_example_workflow(project):
    # As a local action, ours has its inputs and outputs checked too.
    workflow = (ROOT / "examples/github-workflow.yml").read_text().replace("OWNER/lambdagent-lint@main", "./")
    project({".github/workflows/agents.yml": workflow, "action.yml": (ROOT / "action.yml").read_text()})
    assert run("actionlint") == (0, "")
    project({".github/workflows/agents.yml": workflow.replace("fail-on:", "fail-at:")})
    assert 'input "fail-at" is not defined' in run("actionlint")[1]


def test_the_hooks_under_pre_commit(project, tmp_path_factory):
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD")[1].strip()
    hooks = [{"id": "lambdagent-lint"}, {"id": "lambdagent-lint-project"}]
    config = json.dumps({"repos": [{"repo": str(ROOT), "rev": commit, "hooks": hooks}]})
    project({".pre-commit-config.yaml": config, "good.yml": CHEAP, "bad.yml": FAULTY, "tool.py": "x = 1\n"})
    assert run("git", "init")[0] == run("git", "add", ".")[0] == 0
    env = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}

    def hook(name, *files):
        code, output = run("pre-commit", "run", name, "--files", *files, env=env)
        return code, "Passed" in output, "bad.yml:8:16: error T-COMPOSE" in output

    assert hook("lambdagent-lint", "tool.py") == hook("lambdagent-lint", "good.yml") == (0, True, False)
    assert hook("lambdagent-lint", "good.yml", "bad.yml") == (1, False, True)
    assert hook("lambdagent-lint-project", "tool.py") == (1, False, True)


def test_the_steps_of_the_dockerfile(tmp_path):
    """With no container engine: each stage is a folder, and this Python stands in for the base image."""
    build, image = tmp_path / "build", tmp_path / "image"
    ignored = GitIgnoreSpec.from_lines((ROOT / ".dockerignore").read_text().splitlines())
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    stages, settings = iter([build, image]), {}
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    for word, _, rest in (line.partition(" ") for line in lines if line and not line.startswith("#")):
        rest = rest.replace("/opt/", f"{image}/opt/")  # scripts hold the path that they were installed at
        if word == "FROM":
            folder = stage = next(stages)
        elif word == "WORKDIR":
            (folder := stage / rest.lstrip("/")).mkdir(parents=True)
        elif word == "COPY" and rest.startswith("--from=build"):
            _, source, target = rest.split()
            assert source == target and Path(source).is_dir()
            shutil.rmtree(build)
        elif word == "COPY":
            *sources, target = shlex.split(rest)
            for source in sources:
                assert not ignored.match_file(source)
                (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, folder / target)
        elif word == "RUN":
            code, output = run("sh", "-c", rest, cwd=folder, env=env)
            assert code == 0, output
        else:
            settings[word] = rest
    assert set(settings) == {"USER", "ENTRYPOINT", "CMD"} and int(settings["USER"].split(":")[0]) > 0
    (folder / "notes.yml").write_text(FAULTY)
    entrypoint = json.loads(settings["ENTRYPOINT"])
    for words in ["lint", f"{folder}/"], json.loads(settings["CMD"]):
        code, output = run(*entrypoint, *words, cwd=folder, env={})
        assert code == 1 and output.startswith("notes.yml:8:16: error T-COMPOSE")
    assert (
        run(Path(entrypoint[0]).with_name("python"), "-c", "import lambdagent_lint.servers.rest", cwd=folder)[
            0
        ]
        == 0
    )
    code, output = run(*entrypoint, "mcp", cwd=folder, env={})
    assert code == 2 and "lambdagent-lint[mcp]" in output
