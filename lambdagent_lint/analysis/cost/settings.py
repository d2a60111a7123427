"""The settings that limit a run, in one shape."""

from collections.abc import Hashable
from typing import NamedTuple

from ...model import (
    START,
    Agent,
    Bound,
    Branch,
    Edge,
    Graph,
    Guard,
    Items,
    Node,
    Outcome,
    Target,
    Team,
    Term,
    walk,
)


class Setting(NamedTuple):
    key: Hashable
    bound: Bound
    term: Term


def setting_key(bound: Bound) -> Hashable:
    """The same for all bounds that one edit changes."""
    return id(bound.limit), None if bound.limit.is_written else bound.home


def retry_bound(guard: Guard) -> Bound:
    return Bound(guard.setting, guard.retries, least=0)


def handoff_graph(team: Team) -> Graph:
    """A team that takes turns by handoff, as a graph in which a turn is a superstep."""
    names = [member.name for member in team.members]
    nodes = [Node(id=m.name, name=m.name, framework=m.framework, span=m.span, body=m) for m in team.members]
    branches = []
    for member in team.members:
        agent = next((part for part in walk(member) if isinstance(part, Agent)), None)
        peers = [*agent.handoffs] if agent and agent.handoffs.complete else [*names]
        peers += [member.name] if member.name in team.stays else []
        outcomes = Items(Outcome(peer, member.span, (Target(peer),)) for peer in peers)
        branches.append(Branch(member.name, "", member.span, outcomes))
    return Graph(
        name=team.name,
        framework=team.framework,
        span=team.span,
        nodes=Items(nodes),
        edges=Items([Edge((START,), names[0], team.span)]),
        branches=Items(branches),
    )
