"""Short ways to build terms."""

from itertools import count

from lambdagent_lint.model import (
    END,
    START,
    Access,
    Branch,
    Chain,
    Channel,
    Edge,
    Graph,
    Items,
    Loop,
    Node,
    Outcome,
    Parallel,
    Route,
    Router,
    Span,
    Step,
    Store,
    Target,
    written,
)

_lines = count(1)
_ENDS = {"S": START, "E": END}


def here():
    return Span("agent.py", next(_lines))


def term(cls, name, **fields):
    return cls(name=name, framework="test", span=here(), **fields)


def uses(keys, **flags):
    return Items(Access(key, here(), **flags) for key in keys.split())


def step(name, reads="", writes="", **fields):
    return term(Step, name, reads=uses(reads, required=True), writes=uses(writes), **fields)


def chain(*steps, **fields):
    return term(Chain, "chain", steps=Items(steps), **fields)


def parallel(*branches, **fields):
    return term(Parallel, "parallel", branches=Items(branches), **fields)


def router(*targets, **fields):
    return term(Router, "router", routes=Items(Route(t.name, here(), t) for t in targets), **fields)


def loop(body, **fields):
    return term(Loop, "loop", body=body, **fields)


def store(channels=None, initial="", **fields):
    declared = Items((Channel(name, here()) for name in (channels or "").split()), channels is not None)
    return Store(declared, Items(initial.split()), **fields)


def graph(wires, reads=None, writes=None, deferred="", **fields):
    """`S>a` is an edge, `a+b>c` a join, `a?b|c,d|E` a branch, and `a?b*3` a fan-out."""
    made = term(Graph, "graph", **fields)
    names = {}

    def named(name):
        if name not in _ENDS:
            names[name] = None
        return _ENDS.get(name, name)

    def target(text):
        name, _, copies = text.partition("*")
        return Target(named(name), written(int(copies)), True) if copies else Target(named(name))

    for wire in wires.split():
        if ">" in wire:
            sources, to = wire.split(">")
            made.edges.append(Edge(tuple(map(named, sources.split("+"))), named(to), here()))
        elif "?" in wire:
            source, ways = wire.split("?")
            outcomes = Items(Outcome(w, here(), tuple(map(target, w.split(",")))) for w in ways.split("|"))
            made.branches.append(Branch(named(source), f"after_{source}", here(), outcomes))
        else:
            named(wire)
    made.nodes += (
        term(
            Node,
            name,
            id=name,
            reads=uses((reads or {}).get(name, ""), required=True),
            writes=uses((writes or {}).get(name, "")),
            deferred=name in deferred.split(),
        )
        for name in names
    )
    return made


def node(wired, name):
    return next(one for one in wired.nodes if one.id == name)
