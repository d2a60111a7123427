from collections.abc import Iterator

from ...model import Reference
from ..api import Problem, rule
from ._references import reference_problem, unresolved


@rule("REF", "undefined-reference", severity="error", meaning="free variable")
def check(reference: Reference) -> Iterator[Problem]:
    """A name leads nowhere.

    No agent, task, node, tool, key, variable or file has that name. It is a warning where the run goes on
    without it.

    The fix writes the near match. It is safe where the framework raises and only one name can be meant.

    Bad:

    ```python
    from langgraph.graph import END, START, StateGraph
    from steps import State, publish, write

    graph = StateGraph(State)
    graph.add_node("write", write)
    graph.add_node("publish", publish)
    graph.add_edge(START, "write")
    graph.add_edge("write", "pubilsh")
    graph.add_edge("publish", END)
    app = graph.compile()
    ```

    Good:

    ```python
    from langgraph.graph import END, START, StateGraph
    from steps import State, publish, write

    graph = StateGraph(State)
    graph.add_node("write", write)
    graph.add_node("publish", publish)
    graph.add_edge(START, "write")
    graph.add_edge("write", "publish")
    graph.add_edge("publish", END)
    app = graph.compile()
    ```
    """
    if reference.role == "name" and unresolved(reference):
        yield reference_problem(reference, "names")
