import shutil

import pytest

from lambdagent_lint.servers.lsp import wording
from lambdagent_lint.servers.lsp.session import Session

SOUND = "type: simple\nsystemPrompt: Help.\nmodel: {name: gpt-4o, maxTokens: 500}\n"
PARENT = SOUND.replace("simple", "react") + "subAgents: {helper: {config: team/helper.yml}}\n"
CREW = {
    "config/agents.yaml": "scout: {role: r, goal: g, backstory: b}\n",
    "crew.py": "import yaml\nfrom crewai import Agent\n"
    "scout = Agent(config=yaml.safe_load(open('config/agents.yaml'))['scout'])\n",
    "main.py": "from .crew import scout\n",
}


@pytest.fixture
def opened(project):
    """A function that writes files and opens one; it gives the session and that file's path."""

    def open_one(files, name):
        root = project(files)
        session = Session(str(root))
        session.put(str(root / name), files[name])
        return session, str(root / name)

    return open_one


def status(session, path):
    return wording.status(session.review(path), path, session.groups[path])


def test_an_edit_does_not_evaluate_the_namesakes_of_its_file(opened):
    files = {f"{package}/{name}": text for package in "ab" for name, text in CREW.items()}
    for name in ("a/config/agents.yaml", "a/crew.py"):
        session, path = opened(files, name)
        evaluated = map(session.workspace.relative, session.review(path).report.evaluated)
        assert sorted(evaluated) == ["a/crew.py", "a/main.py"]


def test_an_edit_does_not_parse_its_neighbours(opened):
    session, path = opened({"a.yml": SOUND, "b.yml": SOUND}, "a.yml")
    assert session.review(path).grades(path)
    assert "roots" not in vars(session.workspace.file("b.yml"))


def test_open_partners_share_one_run(opened):
    session, first = opened(CREW, "crew.py")
    session.put(second := session.workspace.absolute("config/agents.yaml"), CREW["config/agents.yaml"])
    assert session.review(first).paths == session.review(second).paths
    session.put(first, CREW["crew.py"] + "\n")
    assert session.stale() == [first, second]
    assert session.review(first) is session.review(second)


def test_a_partner_may_go_and_come_back(opened, project):
    session, path = opened({"a.yml": PARENT, "team/helper.yml": SOUND}, "a.yml")

    def misses_it():
        session.refresh()
        return "REF" in [finding.rule for finding in session.review(path).findings(path)]

    assert not misses_it()
    assert len(session.groups[path]) == 2
    shutil.rmtree("team")
    assert misses_it()
    project({"team/helper.yml": SOUND})
    assert not misses_it()


def test_the_disk_never_replaces_an_unsaved_text(opened, project):
    session, path = opened({"a.yml": SOUND}, "a.yml")
    session.review(path)
    project({"a.yml": "changed: elsewhere\n"})
    session.refresh([path])
    assert session.review(path).report.files == {"a.yml": "native"}


def test_an_excluded_file_does_not_look_clean(opened):
    session, path = opened({"a.yml": SOUND, ".lambdagentrc": "exclude: [a.yml]\n"}, "a.yml")
    assert status(session, path) == ("λA: not checked", "a.yml: the configuration leaves it out")


def test_one_unknown_cost_makes_the_status_unknown(opened):
    session, path = opened({"a.yml": f"{SOUND}---\n{SOUND.replace('gpt-4o', 'our-own')}"}, "a.yml")
    text, detail = status(session, path)
    assert "Est. cost: unknown" in text
    assert ("Worst case: $" in detail, "Worst case: unknown" in detail) == (True, True)


def test_a_name_starts_no_markup_in_a_hover(opened):
    session, path = opened({"a.yml": SOUND + 'agentId: "a` ![x](y.png) `b"\n'}, "a.yml")
    review = session.review(path)
    assert "!\\[x\\](y.png)" in wording.cost_hover(review.grades(path)[0], review.report)


def test_a_crash_of_the_linter_is_reported_and_survived(opened, monkeypatch):
    session, path = opened({"a.yml": SOUND}, "a.yml")
    with monkeypatch.context() as patch:
        patch.setattr("lambdagent_lint.linter.Linter.lint", lambda *_, **__: 1 / 0)
        text, detail = status(session, path)
    assert (text, "ZeroDivisionError" in detail) == ("λA: not checked", True)
    session.put(path, SOUND)
    assert status(session, path)[0].startswith("λA: 0 errors")
