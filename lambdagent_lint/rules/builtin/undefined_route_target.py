from collections.abc import Iterator

from ...model import Reference, Router
from ..api import Problem, rule
from ._references import reference_problem, unresolved


@rule("L023", "undefined-route-target", severity="error", meaning="branch is ⊥")
def check(subject: Router | Reference) -> Iterator[Problem]:
    """A route, handoff or goto leads nowhere.

    The run fails, or that path ends without doing its work.

    The fix writes the near match. It is safe where the framework raises and only one name can be meant.

    Bad:

    ```python
    from langgraph.graph import END, START, StateGraph

    graph = StateGraph(dict)
    graph.add_node("review", lambda state: state)
    graph.add_node("publish", lambda state: state)
    graph.add_edge(START, "review")
    graph.add_conditional_edges("review", lambda state: "pubilsh" if state["ok"] else END)
    app = graph.compile()
    ```

    Good:

    ```python
    from langgraph.graph import END, START, StateGraph

    graph = StateGraph(dict)
    graph.add_node("review", lambda state: state)
    graph.add_node("publish", lambda state: state)
    graph.add_edge(START, "review")
    graph.add_conditional_edges("review", lambda state: "publish" if state["ok"] else END)
    app = graph.compile()
    ```
    """
    if isinstance(subject, Reference):
        if subject.role == "route" and unresolved(subject):
            yield reference_problem(subject, "leads to")
        return
    for route in subject.routes:
        if route.target is None and not subject.implicit:
            yield Problem(
                f"the route `{route.label}` of {subject.title} is empty",
                at=route.span,
                help=f"give `{route.label}` something to run, or remove it",
            )
