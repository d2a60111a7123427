from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ...analysis.cost import Grade, compute_grade
from ...analysis.cost.advice import Advice
from ...analysis.cost.figures import counted, dollars
from ...analysis.cost.grade import DEFAULT_THRESHOLD, budget_of
from ...changes import Change, Insert, Replace
from ...model import Pipeline, Span, Step, Term, walk
from ..api import Context, Problem, rule


@rule(
    "COST",
    "cost-over-threshold",
    severity="warn",
    meaning="the grade of the term exceeds its budget",
    options={"threshold": DEFAULT_THRESHOLD},
)
def check(pipeline: Pipeline, context: Context) -> Iterator[Problem]:
    """One run can cost more than the threshold, or than the budget that its definition sets.

    The figure is the worst case: every loop runs to its bound and every retry is used. Most runs cost far
    less, but one model that does not stop is enough. `lambdagent cost` shows the stages and the assumptions.
    A budget in the definition replaces the default threshold.

    The rule is silent where something that it could not read may be what limits the loop, and about a loop
    that waits for a person. A model with no known price is reported only where its calls are unbounded or
    pass a token budget.

    The fix lowers or sets the bound that drives the cost (unsafe).

    - `threshold`: the most that one run may cost, in US dollars

    Bad:

    ```yaml
    type: react
    model: gpt-4o
    systemPrompt: Research the question.
    react: {maxSteps: 90}
    mcp: {localTools: [search, terminate]}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o
    systemPrompt: Research the question.
    react: {maxSteps: 10}
    mcp: {localTools: [search, terminate]}
    ```
    """
    root, threshold = pipeline.term, context.options["threshold"]
    budgeted = (t for t in walk(root) if t is not root and (t.cost_budget.value or t.token_budget.value))
    for term in (root, *budgeted):
        grade = compute_grade(term, context.cost)
        if problem := _problem(grade, threshold if term is root else inf):
            yield problem
            return


def _problem(grade: Grade, threshold: float) -> Problem | None:
    term, load = grade.term, grade.known
    usd, tokens = budget_of(term, threshold), max(term.token_budget.value or 0, 0) or None
    endless = next((note for note in grade.notes if note.kind == "endless"), None)
    if load.usd > usd or (endless and usd < inf and any(note.kind == "price" for note in grade.notes)):
        worst = f"cost {dollars(load.usd)}"
        budget = term.cost_budget.span if usd == term.cost_budget.value else None
        limit = f"{'its budget' if usd == term.cost_budget.value else 'the threshold'} of {dollars(usd)}"
    elif tokens and load.tokens > tokens:
        worst, limit = f"use {counted(load.tokens, 'token')}", f"its budget of {counted(tokens, 'token')}"
        budget = term.token_budget.span
    else:
        return None
    if not endless and any(n.kind == "doubt" for n in grade.notes) and grade.excess(usd, tokens) != "written":
        return None
    advice = grade.advice(usd, tokens)
    loop = advice.term if advice else endless.term if endless else None
    chosen = advice and advice.bound.limit.is_written and advice.bound.limit.value
    if loop and not chosen and any(exit.kind == "human" for exit in loop.exits):
        return None
    if endless:
        message = f"the cost of {term.title} is unbounded: {endless.text}"
    else:
        part = "the known part of " if grade.status == "unknown" else ""
        message = (
            f"one run of {part}{term.title} can {worst} ({counted(load.calls, 'model call')}), above {limit}"
        )
        message += _cause(advice, term) if advice else ""
    if not advice:
        costliest = grade.bottleneck.term if grade.bottleneck else term
        return _beside(budget, term, Problem(message, (loop or costliest).span, grade.remedy()))
    problem = Problem(
        message,
        at=advice.bound.limit.span or advice.term.span,
        help=advice.sentence,
        related=[(term.span, "the run starts here")],
        change=_change(advice) if advice.fits else None,
    )
    return _beside(budget, term, problem)


def _beside(budget: Span | None, term: Term, problem: Problem) -> Problem:
    """A budget that is passed is reported in its own file, which may be the only one that is linted."""
    if budget and problem.at == term.span and isinstance(term, Step):
        return replace(problem, at=budget)
    if not budget or not problem.at or problem.at.path == budget.path:
        return problem
    return replace(problem, at=budget, related=[(problem.at, "this drives the cost")])


def _cause(advice: Advice, root: Term) -> str:
    bound = advice.bound
    if bound.limit.value is None:
        return ""
    whose = "the default " if bound.limit.is_default else ""
    loop = "it" if advice.term is root else advice.term.title
    return f", if {loop} runs to {whose}`{bound.setting}` of {bound.limit.value:,}"


def _change(advice: Advice) -> Change | None:
    bound = advice.bound
    if bound.limit.literal:
        return Replace(bound.limit.literal, advice.value)
    return Insert(*bound.home, advice.value) if bound.home and not bound.limit.is_written else None
