from collections.abc import Iterator

from ...analysis.dataflow import unmet_reads
from ...findings import Level
from ...model import Dependency, Term
from ...suggest import listing
from ..api import Problem, level_of, rule, with_consequence


@rule("ORDER", "use-before-produced", severity="error", meaning="variable is used before it is bound")
def check(subject: Dependency | Term) -> Iterator[Problem]:
    """A step consumes the output of a step that cannot have run before it.

    The value is not there yet. Where only some paths skip the producer, this is a warning.

    Bad:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    facts = Task(description="Find facts.", expected_output="A list", agent=writer)
    story = Task(description="Write.", expected_output="A page", agent=writer, context=[facts])
    crew = Crew(agents=[writer], tasks=[story, facts])
    ```

    Good:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    facts = Task(description="Find facts.", expected_output="A list", agent=writer)
    story = Task(description="Write.", expected_output="A page", agent=writer, context=[facts])
    crew = Crew(agents=[writer], tasks=[facts, story])
    ```
    """
    return _in_store(subject) if isinstance(subject, Term) else _out_of_order(subject)


def _in_store(owner: Term) -> Iterator[Problem]:
    for unmet in unmet_reads(owner):
        if unmet.why == "unwritten":
            continue
        read, writes = unmet.read, unmet.writers[:8]
        others = dict.fromkeys(write.term.name for write in writes if write.term is not read.term)
        writers = listing(others, "or")
        if unmet.why == "skipped":
            fault = f"but a run can get there without {writers or 'a step that writes it'}"
            remedy = f"give `{read.name}` a value on every path, or read it only where it has one"
        elif others:
            fault = f"but {writers} cannot have written it by then"
            remedy = f"run {writers} before `{read.term.name}`, or give `{read.name}` a first value"
        else:
            fault, remedy = "which it writes only afterwards", f"give `{read.name}` a first value"
        yield Problem(
            f"{read.reader} reads `{read.name}`, {fault}",
            at=read.access.span,
            help=remedy,
            related=[(write.access.span, "written here") for write in writes],
            level=None if unmet.raises else Level.WARN,
            cause=read.access.key,
        )


def _out_of_order(fact: Dependency) -> Iterator[Problem]:
    if not fact.produced_first:
        yield Problem(
            with_consequence(f"{fact.owner} needs {fact.producer}, which does not come before it", fact),
            at=fact.at,
            help=fact.remedy or f"put {fact.producer} before {fact.owner}",
            related=[(fact.producer_span, "produced here")],
            level=level_of(fact),
            cause=fact.producer,
        )
