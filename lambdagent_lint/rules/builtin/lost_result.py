from collections.abc import Iterator

from ...analysis.dataflow import lost_outputs
from ...model import Result, Term
from ...suggest import listing
from ..api import Problem, level_of, rule, with_consequence


@rule("LOST", "lost-result", severity="warn", meaning="value is discarded")
def check(subject: Result | Term) -> Iterator[Problem]:
    """Work is thrown away.

    Nothing reads a model's output, or a change to the state is made in place and not returned.

    Bad:

    ```yaml
    type: graph
    model: gpt-4o-mini
    store: {results: [answer]}
    nodes:
      - {id: plan, writes: [outline], body: {prompt: Plan the answer.}}
      - {id: write, writes: [answer], body: {prompt: Write it.}}
    edges: [{from: __start__, to: plan}, {from: plan, to: write}]
    ```

    Good:

    ```yaml
    type: graph
    model: gpt-4o-mini
    store: {results: [answer]}
    nodes:
      - {id: plan, writes: [outline], body: {prompt: Plan the answer.}}
      - {id: write, reads: [outline], writes: [answer], body: {prompt: Write it.}}
    edges: [{from: __start__, to: plan}, {from: plan, to: write}]
    ```
    """
    if isinstance(subject, Term):
        for step, writes in lost_outputs(subject):
            names = listing(dict.fromkeys(use.name for use in writes), "or", most=3)
            names = "its result" if names == f"`{step.name}`" else names
            yield Problem(
                f"{step.title} pays for a model call, but nothing reads {names}",
                at=step.span,
                help="use the result, or remove the step",
            )
    elif not subject.used:
        yield Problem(
            with_consequence(f"{subject.owner} loses {subject.what}", subject),
            at=subject.at,
            help=subject.remedy or "use the result, or remove the step",
            level=level_of(subject),
        )
