from collections import defaultdict
from collections.abc import Iterator

from ...analysis.dataflow import unmet_reads
from ...analysis.parallel import check_store_independence
from ...findings import Level
from ...model import Pipeline, Term, walk
from ...suggest import listing
from ..api import Problem, rule


@rule("PAR", "parallel-conflict", severity="warn", meaning="parallel branches are not store-independent")
def check(subject: Pipeline | Term) -> Iterator[Problem]:
    """Steps that can run at the same time get in each other's way.

    They write one key or file with no reducer, share one executor, or one reads what the other writes; or a
    merge keeps only one of their results. It is an error where the framework fails the run.

    Bad:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: legal, prompt: Check the law., writes: [notes]}
      - {name: finance, prompt: Check the sums., writes: [notes]}
    ```

    Good:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: legal, prompt: Check the law., writes: [legal_notes]}
      - {name: finance, prompt: Check the sums., writes: [finance_notes]}
    ```
    """
    if isinstance(subject, Term) and not subject.fragment:
        return  # checked with its pipeline, where the stores around it are known
    root = subject.term if isinstance(subject, Pipeline) else subject
    conflicts = check_store_independence(root)
    if any(conflict.kind == "read-write" for conflict in conflicts):
        early = {u.read.access.span for term in walk(root) for u in unmet_reads(term) if u.why == "early"}
        conflicts = [c for c in conflicts if c.kind != "read-write" or c.at not in early]  # ORDER has those
    # A write can stand on either side of its conflicts, and all that are linked so have one cause.
    causes: dict[object, object] = {}
    groups = defaultdict(list)
    for conflict in sorted(conflicts, key=lambda conflict: not conflict.raises):
        sides = [(conflict.kind, conflict.shared_keys, at) for at in (conflict.related[0][0], conflict.at)]
        cause = next((causes[side] for side in sides if side in causes), sides[0])
        causes |= dict.fromkeys(sides, cause)
        groups[cause].append(conflict)
    for first, *rest in groups.values():
        names = dict.fromkeys(name for c in rest for name in (c.agent_a, c.agent_b))
        others = [name for name in names if name not in (first.agent_a, first.agent_b)]
        yield Problem(
            first.risk + (f"; the same goes for {listing(others)}" if others else ""),
            at=first.at,
            help=first.fix,
            related=[*first.related, *((c.at, f"`{c.agent_b}` too") for c in rest[:8])],
            level=Level.ERROR if first.raises else None,
            cause=f"{first.kind} {first.shared_keys}",
        )
