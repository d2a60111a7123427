"""One source, linted and really run against a model that never stops."""

from contextlib import suppress

import pytest
from agents import MaxTurnsExceeded

from lambdagent_lint import compute_grade, lint_paths
from tests.frameworks.scripted_model import never_stops

HEAD = """
from agents import Agent, GuardrailFunctionOutput, Runner, StopAtTools, function_tool, input_guardrail
from agents import output_guardrail

@function_tool
def look(query: str) -> str:
    return "nothing"

def make(name, **settings):
    return Agent(name=name, instructions="Help.", model="gpt-4o-mini", **settings)
"""
INNER = 'make("inner", tools=[look]).as_tool("inner", "Asks.", max_turns=3)'
SHAPES = {
    "alone": 'agent = make("a")',
    "tool loop": 'agent = make("a", tools=[look])',
    "clone": 'agent = make("a").clone(tools=[look])',
    "handoff line": 'agent = make("a", handoffs=[make("b", handoffs=[make("c")])])',
    "handoff cycle": 'b = make("b")\nagent = make("a", handoffs=[b])\nb.handoffs.append(agent)',
    "namesakes in a line": 'agent = make("a", handoffs=[make("b", handoffs=[make("a")])])',
    "agent tool": f'agent = make("a", tools=[{INNER}])',
    "agent tool by default": 'agent = make("a", tools=[make("b", tools=[look]).as_tool(None, None)])',
    "agent tool with no tools": 'agent = make("a", tools=[make("b").as_tool(None, None)])',
    "nested agent tools": f"""
agent = make("a", tools=[make("b", tools=[{INNER}]).as_tool("b", "B.", max_turns=2)])""",
    "behind a handoff": f'agent = make("a", handoffs=[make("b", tools=[{INNER}])])',
    "first tool stops": f'agent = make("a", tools=[{INNER}], tool_use_behavior="stop_on_first_tool")',
    "named tool stops": """
agent = make("a", tools=[look], tool_use_behavior=StopAtTools(stop_at_tool_names=["look"]))""",
    "run inside a tool": """
@function_tool
async def ask(text: str) -> str:
    return (await Runner.run(make("b"), text)).final_output
agent = make("a", tools=[ask])""",
    "guardrails": """
async def check(context, agent, text):
    await Runner.run(make("judge"), "Judge.")
    return GuardrailFunctionOutput(None, False)
agent = make("a", input_guardrails=[input_guardrail(check)], output_guardrails=[output_guardrail(check)])""",
    "runs in a loop": """
agent = make("a")
for _ in range(3):
    Runner.run_sync(make("b"), "Draft.")
    Runner.run_sync(agent, "Judge.")""",
}


@pytest.mark.parametrize("turns", ["", "max_turns=2", "max_turns=5"])
@pytest.mark.parametrize("shape", SHAPES)
def test_bound_holds_and_is_tight(shape, turns, model, execute):
    model.script = never_stops
    with suppress(MaxTurnsExceeded):
        execute(f'{HEAD}\n{SHAPES[shape]}\nRunner.run_sync(agent, "Hi", {turns})\n')
    report = lint_paths(["main.py"])
    assert not report.failures
    [pipeline] = report.pipelines
    grade = compute_grade(pipeline.term)
    assert model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens
