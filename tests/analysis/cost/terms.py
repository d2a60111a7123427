"""Short ways to build terms."""

from lambdagent_lint.model import (
    START,
    Agent,
    Bound,
    Branch,
    Chain,
    Edge,
    Graph,
    Guard,
    Items,
    Loop,
    Model,
    Node,
    Outcome,
    Span,
    Target,
    Tool,
    Value,
    written,
)

AT = Span("agent.py")
# A dollar for a thousand tokens in, and two for a thousand out.
COST = {"prices": {"m": {"input": 1000, "output": 2000, "context_window": 100_000}}}


def make(kind, name="x", **fields):
    fields = {
        k: Items(v) if type(v) is list and k not in ("bounds", "guards") else v for k, v in fields.items()
    }
    return kind(name=name, framework="test", span=AT, **fields)


def value(n):
    return n if isinstance(n, Value) else written(n, AT)


def bound(limit, unit="rounds", **fields):
    return Bound("limit", value(limit), unit, **fields)


def call(name="call", model="m", **fields):
    return make(Agent, name, model=Model(written(model)), **fields)


def tool(runs=None, **fields):
    return Tool("tool", AT, runs, **fields)


def agent(rounds, runs=None, name="agent", **fields):
    bounds = rounds if isinstance(rounds, list) else [rounds if isinstance(rounds, Bound) else bound(rounds)]
    return call(name, loops=True, tools=[tool(runs)], bounds=bounds, **fields)


def chain(*steps, **fields):
    return make(Chain, "chain", steps=list(steps), **fields)


def loop(passes, body, **fields):
    return make(Loop, "loop", body=body, bounds=[bound(passes)], **fields)


def retry(retries, **fields):
    return Guard("retries", AT, value(retries), **fields)


def outcome(*targets, at_most=None):
    return Outcome("", AT, tuple(Target(t) if isinstance(t, str) else t for t in targets), at_most)


def send(node, copies):
    return Target(node, value(copies), private_input=True)


def graph(nodes, edges, routes=None, limit=None, deferred=(), **fields):
    """`edges` is like "^>a a>b a,b>c". `nodes` maps names to bodies, and `routes` names to outcomes."""
    pairs = [edge.replace("^", START).split(">") for edge in edges.split()]
    fields.setdefault("bounds", [] if limit is None else [bound(limit)])
    return make(
        Graph,
        "graph",
        nodes=[make(Node, n, id=n, body=body, deferred=n in deferred) for n, body in nodes.items()],
        edges=[Edge(tuple(sources.split(",")), target, AT) for sources, target in pairs],
        branches=[
            Branch(source, "", AT, each if isinstance(each, Items) else Items(each))
            for source, each in (routes or {}).items()
        ],
        **fields,
    )
