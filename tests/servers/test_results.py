import pytest

from lambdagent_lint import UsageError
from lambdagent_lint.servers.inputs import as_file, of_files, of_path
from lambdagent_lint.servers.results import EngineFailure
from lambdagent_lint.sources.limits import MAX_NESTING
from tests.samples import KEY
from tests.servers.samples import BROKEN, CHEAP, CREW, FAULTY, MODEL, UNBOUNDED, UNPRICED, delegating_to

VERDICTS = ["types", "parallel", "cost", "full"]


def of(content):
    return of_files(as_file(content))


def test_the_four_results_of_a_faulty_pipeline():
    result = of(FAULTY).full()
    assert (result.lint.framework, result.lint.summary[:18]) == ("native", "1 error, 1 warning")
    assert [(f.rule, f.level, f.line) for f in result.lint.errors] == [("T-COMPOSE", "ERROR", 8)]
    [mismatch], [conflict] = result.types.errors, result.parallel.conflicts
    assert not result.types.type_safe and not result.parallel.safe
    assert (mismatch.stage, mismatch.composition) == ("write", "count >> write")
    assert (mismatch.output_type, mismatch.input_type, mismatch.path) == ("Int", "Str", "config")
    assert (conflict.agent_a, conflict.agent_b, conflict.shared_keys) == ("left", "right", ["notes"])
    cost = result.cost
    assert (cost.status, cost.llm_calls_upper_bound) == ("bounded", 3)
    assert [stage.stage for stage in cost.breakdown] == ["count", "write"]
    assert sum(stage.cost for stage in cost.breakdown) == pytest.approx(cost.cost_upper_bound_usd)
    assert cost.grade.model_dump() == {
        "p": cost.success_probability,
        "t": cost.tokens_upper_bound,
        "l": cost.latency_upper_bound_sec,
        "m": cost.cost_upper_bound_usd,
    }


def test_a_mismatch_at_the_call_of_a_pipeline_counts():
    text = (
        "from langchain_core.prompts import ChatPromptTemplate\nfrom langchain_openai import ChatOpenAI\n"
        "chain = ChatPromptTemplate.from_template('{a} {b}') | ChatOpenAI(model='gpt-4o')\n"
        "chain.invoke('one text')\n"
    )
    result = of(text).full()
    assert [error.line for error in result.types.errors] == [f.line for f in result.lint.errors] == [4]


def test_a_sound_pipeline_passes():
    result = of(CHEAP).full()
    assert result.types.type_safe and result.parallel.safe and not result.lint.errors
    assert result.types.unchecked == []


@pytest.mark.parametrize("text", [CREW, "\ufeff" + CREW.replace("\n", "\r\n")])
def test_a_text_with_an_import_is_python(text):
    assert [(f.rule, f.path) for f in of(text).lint().warnings] == [("L020", "config.py")]


def test_the_costliest_pipeline_is_on_top():
    files = {"a.yml": CHEAP, "b.yml": FAULTY, "c.yml": UNPRICED}
    cost = of_files(files).cost()
    assert [pipeline.name for pipeline in cost.pipelines] == ["notes", "cheap", "unpriced"]
    assert (cost.name, cost.grade.m) == ("notes", cost.pipelines[0].cost_upper_bound_usd)
    assert cost.reasons == [
        "1 other pipeline of unknown cost may cost more",
        "lint reports 1 error; mending may change these figures",
    ]
    cost = of_files({**files, "d.yml": UNBOUNDED}).cost()
    assert (cost.name, cost.status, cost.grade.m) == ("endless", "unbounded", None)


@pytest.mark.parametrize(
    ("text", "reason"),
    [(UNPRICED, "my-model"), ("find:\n  description: d\n  expected_output: e\n  agent: a\n", "no pipeline")],
)
def test_an_unknown_cost_is_null_with_a_reason(text, reason):
    cost = of(text).cost()
    assert (cost.status, cost.cost_upper_bound_usd, cost.grade.m) == ("unknown", None, None)
    assert reason in cost.reasons[0]


def test_the_configuration_sets_prices_and_levels_but_no_verdict():
    settings = "rules: {T-COMPOSE: off, PAR: error}\ncost: {prices: {my-model: {input: 0, output: 1000000}}}"
    priced = UNPRICED.replace("my-model", "my-model, maxTokens: 3")
    result = of_files({"a.yml": FAULTY, "b.yml": priced, ".lambdagentrc": settings}).full()
    assert [finding.rule for finding in result.lint.errors] == ["PAR"]
    assert not result.types.type_safe
    assert result.cost.grade.m == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no agent definition"),
        ({}, "no agent definition"),
        ("services: {web: {image: nginx}}", "no agent definition"),
        ("import os\n", "no agent definition"),
        ("a: [1\nb: 2", "config:2: cannot be parsed"),
        (BROKEN, r"config:\d: cannot be parsed"),
        ("from crewai import Agent\nAgent(", "config.py:2: cannot be parsed"),
        (CHEAP + "x-deep: " + "[" * 2 * MAX_NESTING + "]" * 2 * MAX_NESTING, f"config: .*{MAX_NESTING}"),
    ],
    ids=range(8),
)
def test_what_was_not_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(UsageError, match=cause) as refusal:
        of(content)
    assert refusal.type is UsageError


@pytest.mark.parametrize("settings", ["{}", "rules: {PARSE: off}"])
@pytest.mark.parametrize("question", VERDICTS)
def test_one_broken_file_leaves_a_project_with_no_verdict(question, settings):
    analysis = of_files({"a.yml": CHEAP, "b.yml": BROKEN, ".lambdagentrc": settings})
    with pytest.raises(UsageError, match=r"b\.yml:\d: cannot be parsed"):
        getattr(analysis, question)()


def test_lint_reports_the_broken_file_of_a_project():
    assert [f.rule for f in of_files({"a.yml": CHEAP, "b.yml": BROKEN}).lint().errors] == ["PARSE"]


@pytest.mark.parametrize("question", ["types", "parallel"])
def test_a_part_that_cannot_be_followed_is_named(question):
    [unchecked] = getattr(of(delegating_to("helper.yml")), question)().unchecked
    assert "`helper`" in unchecked
    with pytest.raises(UsageError, match=r"nothing to check.*`lost`"):
        getattr(of(f"agentId: lost\ntype: chain\n{MODEL}steps: ${{STEPS}}\n"), question)()


def test_a_broken_sub_agent_file_is_not_free(project):
    root = project({"a.yml": delegating_to("b.yml"), "b.yml": BROKEN})
    result = of_path("a.yml", str(root)).full()
    assert result.cost.grade.m is None and result.types.unchecked


def test_a_crashed_rule_is_a_failure(monkeypatch):
    monkeypatch.setattr("lambdagent_lint.rules.builtin.type_mismatch.type_check", None)
    with pytest.raises(EngineFailure, match="T-COMPOSE crashed"):
        of(CHEAP)


def test_credentials_are_masked_in_every_field():
    plain = "Zq7Xw2Lp9Rk4Tv6B"  # only its key shows that it is one
    text = FAULTY.replace("count", KEY).replace("notes", plain).replace("left", plain) + f"x-token: {plain}\n"
    shown = of_files({f"{KEY}.yml": text}).full().model_dump_json()
    assert "*" * len(KEY) in shown and KEY not in shown and plain not in shown


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["../a.yml"], "inside the project"),
        (["/project/a.yml"], "inside the project"),
        (["a\0.yml"], "inside the project"),
        ([""], "inside the project"),
        (["a.yml", "./a.yml"], "two files"),
        (["a.yml", "a.yml/b.yml"], "both a file and a folder"),
        (["a/" * 20 + "a.yml"], "20 levels"),
        ([f"{n}.yml" for n in range(1001)], "1,000 files"),
    ],
)
def test_file_names_are_checked(names, cause):
    with pytest.raises(UsageError, match=cause):
        of_files(dict.fromkeys(names, CHEAP))
