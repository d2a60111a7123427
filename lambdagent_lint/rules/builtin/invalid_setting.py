from collections.abc import Iterator

from ...changes import Replace
from ...model import Choice, Constraint
from ...suggest import listing, near_match
from ..api import Problem, level_of, rule, with_consequence
from ._spelling import is_sure, may_be_meant


@rule("VALUE", "invalid-setting", severity="error", meaning="ill-formed term")
def check(fact: Constraint | Choice) -> Iterator[Problem]:
    """The framework rejects this value, its type, or this combination of settings.

    It raises when the agent is built, or when a run first needs the setting. It is a warning where the run
    goes on without the setting.

    The fix writes the near match. It is safe where the framework raises and only one name can be meant.

    Bad:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    task = Task(description="Summarize the news.", expected_output="A page", agent=writer)
    crew = Crew(agents=[writer], tasks=[task], process="sequental")
    ```

    Good:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    task = Task(description="Summarize the news.", expected_output="A page", agent=writer)
    crew = Crew(agents=[writer], tasks=[task], process="sequential")
    ```
    """
    if isinstance(fact, Constraint):
        if not fact.holds:
            yield Problem(
                with_consequence(f"{fact.owner} {fact.demand}".strip(), fact),
                at=fact.at,
                help=fact.remedy or "change the setting",
                related=fact.related,
                level=level_of(fact),
                cause=fact.demand,
            )
    elif fact.value.is_written and not any(fact.value.value == allowed for allowed in fact.allowed):
        near = near_match(str(fact.value.value), (a for a in fact.allowed if isinstance(a, str)))
        options = listing(sorted(a for a in map(str, fact.allowed) if a != "None"), "or")
        yield Problem(
            with_consequence(f"`{fact.setting}` of {fact.owner} cannot be `{fact.value.value}`", fact),
            at=fact.value.span,
            help=fact.remedy or (f"did you mean `{near}`?" if near else f"use {options}"),
            level=level_of(fact),
            change=Replace(
                fact.value.literal,
                near,
                safe=fact.fatal and is_sure(str(fact.value.value), near, fact.allowed),
            )
            if near and fact.value.literal and may_be_meant(str(fact.value.value), near)
            else None,
        )
