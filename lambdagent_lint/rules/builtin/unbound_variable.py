from collections.abc import Iterator

from ...analysis.dataflow import unmet_reads
from ...findings import Level
from ...model import Template, Term
from ...suggest import listing, near_match
from ..api import Problem, level_of, rule, with_consequence


@rule("VAR", "unbound-variable", severity="error", meaning="free variable in a prompt")
def check(subject: Template | Term) -> Iterator[Problem]:
    """A prompt placeholder has no input, or a placeholder that the framework needs is missing.

    The framework raises, or the model is sent the placeholder in place of the value.

    Bad:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    task = Task(description="Summarize {topic}.", expected_output="A page", agent=writer)
    Crew(agents=[writer], tasks=[task]).kickoff(inputs={"subject": "tides"})
    ```

    Good:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    task = Task(description="Summarize {topic}.", expected_output="A page", agent=writer)
    Crew(agents=[writer], tasks=[task]).kickoff(inputs={"topic": "tides"})
    ```
    """
    return _in_template(subject) if isinstance(subject, Template) else _in_store(subject)


def _in_store(owner: Term) -> Iterator[Problem]:
    for unmet in unmet_reads(owner):
        use = unmet.read
        if unmet.why == "unwritten" and use.access.placeholder:
            near = near_match(use.access.key, unmet.keys) if not use.access.label else None
            yield Problem(
                f"{use.term.title} uses `{{{use.name}}}`, which no input and no step before it supplies",
                at=use.access.span,
                help=f"did you mean `{{{near}}}`?"
                if near
                else f"set `{use.name}` before this step, or remove the placeholder",
                related=[(owner.store.initial.span if owner.store else None, "the inputs")],
                level=None if unmet.raises else Level.WARN,
                cause=use.name,
            )


def _in_template(template: Template) -> Iterator[Problem]:
    names = {placeholder.value for placeholder in template.placeholders}
    lack = "one of its runs is not given" if template.supplied_elsewhere else "no input supplies"
    for placeholder in template.placeholders if template.supplied.complete else ():
        if (name := placeholder.value) is not None and name not in template.supplied:
            near = near_match(name, set(template.supplied) - names)
            yield Problem(
                with_consequence(f"{template.owner} uses `{{{name}}}`, which {lack}", template),
                at=placeholder.span or template.span,
                help=f"did you mean `{{{near}}}`?"
                if near
                else template.remedy or f"pass `{name}`, or remove the placeholder",
                related=[(template.supplied.span, "the inputs")],
                level=level_of(template),
                cause=name,
            )
    if template.placeholders.complete and (lacking := [n for n in template.demanded if n not in names]):
        wanted = listing(f"{{{name}}}" for name in lacking)
        yield Problem(
            with_consequence(f"the prompt of {template.owner} lacks {wanted}", template),
            at=template.span,
            help=template.remedy or f"add {wanted} to the prompt",
            level=level_of(template),
        )
