import pytest

from lambdagent_lint import compute_grade, lint_paths
from tests.frameworks.autogen.shapes import CHATS, DOUBLING, GROUPS, TEAMS, load, worst_model

SHAPES = CHATS | GROUPS | TEAMS


@pytest.mark.parametrize("name", SHAPES)
def test_the_bound_holds_and_is_tight(name, model, tmp_path):
    model.script = worst_model()
    load(SHAPES[name], tmp_path)["start"]()
    report = lint_paths([tmp_path])
    [pipeline] = report.pipelines
    grade = compute_grade(pipeline.term)
    assert not [finding.message for finding in report.findings if finding.level == "ERROR"]
    assert 0 < model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens


def test_a_node_that_two_groups_start_at_once_gets_no_figure(model, tmp_path):
    model.script = worst_model()
    load(DOUBLING, tmp_path)["start"]()
    [pipeline] = lint_paths([tmp_path]).pipelines
    assert model.calls > 6 * 2  # more than two nodes in each of six turns
    assert compute_grade(pipeline.term).status == "unknown"
