from collections.abc import Iterator

from ...analysis.wiring import islands, stuck_joins
from ...findings import Level
from ...model import Graph, Trigger
from ...suggest import listing
from ..api import Problem, level_of, rule, with_consequence


@rule("DEAD", "unreachable", severity="warn", meaning="dead term")
def check(subject: Trigger | Graph) -> Iterator[Problem]:
    """No run can reach this step, route, join or guardrail.

    The run succeeds without it, so its work is skipped in silence. It is an error where the framework
    refuses the graph.

    Bad:

    ```python
    from langgraph.graph import END, START, StateGraph

    def write(state): return {"text": "a draft"}
    def publish(state): print(state["text"])

    graph = StateGraph(dict)
    graph.add_node("write", write)
    graph.add_node("publish", publish)
    graph.add_edge(START, "write")
    graph.add_edge("publish", END)
    app = graph.compile()
    ```

    Good:

    ```python
    from langgraph.graph import END, START, StateGraph

    def write(state): return {"text": "a draft"}
    def publish(state): print(state["text"])

    graph = StateGraph(dict)
    graph.add_node("write", write)
    graph.add_node("publish", publish)
    graph.add_edge(START, "write")
    graph.add_edge("write", "publish")
    graph.add_edge("publish", END)
    app = graph.compile()
    ```
    """
    return _in_graph(subject) if isinstance(subject, Graph) else _untriggered(subject)


def _in_graph(graph: Graph) -> Iterator[Problem]:
    for island in islands(graph):
        if not (written := [node for node in (*island.nodes, *island.stranded) if not node.implicit]):
            continue
        first, *rest = written
        message = f"{first.title} never runs: no path from the start leads to it"
        if rest:
            message += f", nor to {listing((node.name for node in rest), 'or')} after it"
        if graph.unreachable_raises:
            message += "; the framework refuses the graph"
        elif island.blocked:
            waiting = listing(node.name for node in island.blocked)
            message += f"; the run waits for it at {waiting} and ends there, with no error"
        yield Problem(
            message,
            at=first.span,
            help="connect it, or remove it",
            related=[(node.span, "waits for it in vain") for node in island.blocked[:8]],
            level=Level.ERROR if graph.unreachable_raises else None,
            cause=first.id,
        )
    for join in stuck_joins(graph):
        sources, branch = listing(node.name for node in join.sources), join.parted_by
        reason = (
            f"but `{branch.name}` never lets one run reach them all"
            if branch
            else "which can only run after it"
        )
        yield Problem(
            f"the join before {join.target.title} never fires: it waits for {sources}, {reason}",
            at=join.edge.span,
            help=f"let any one of its sources start `{join.target.name}`",
            related=[(branch.span, "takes one way only")] if branch else [],
            cause=join.target.id,
        )


def _untriggered(trigger: Trigger) -> Iterator[Problem]:
    if not trigger.can_fire:
        yield Problem(
            with_consequence(f"{trigger.owner} never runs: {trigger.reason}", trigger),
            at=trigger.at,
            help=trigger.remedy or "connect it, or remove it",
            related=trigger.related,
            level=level_of(trigger),
        )
