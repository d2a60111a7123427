"""The load of a conversation."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from ...model import START, Agent, Branch, Edge, Graph, Items, Node, Outcome, Step, Target, Team, Term
from .load import NOTHING, Load, in_turn, worst
from .notes import Part, Scope, only_the_costliest
from .of_graphs import graph_parts

if TYPE_CHECKING:
    from .evaluation import Evaluation


def team_parts(ev: Evaluation, team: Team, scope: Scope) -> tuple[Load, list[Part]]:
    members = ev.each(ev.read(team, team.members, "members"), scope)
    loads = [part[1] for part in members]
    selector = ev.load(team.selector, scope) if team.selector else NOTHING
    if not members:
        return NOTHING, []
    if team.order == "handoff":
        load, parts = graph_parts(ev, team, _handoff_graph(team), scope)
        parts = [
            (node.body, each, runs) for node, each, runs in parts if isinstance(node, Step) and node.body
        ]
        turns = ev.rounds(team, scope, selector) if team.selector else 0
    elif team.order == "any":
        turns = ev.rounds(team, scope, worst([*loads, selector]))
        load, parts = worst(loads).repeated(turns), only_the_costliest(members, turns)
    else:
        turns = ev.rounds(team, scope, worst([*loads, selector]))
        laps, rest = (inf, 0) if turns == inf else divmod(int(turns), len(members))
        load = in_turn(loads).repeated(laps).then(in_turn(loads[:rest]))
        parts = [(member, each, laps + (i < rest)) for i, (member, each, _) in enumerate(members)]
    if team.selector:  # it is sent the conversation, and adds nothing to it
        picks = turns if team.selections is None else min(turns, team.selections)
        picking = selector._replace(growth=worst(loads).growth).repeated(picks)
        load = picking._replace(growth=0).then(load)
        parts.append((team.selector, selector, picks))
    return load, parts


def _peers(member: Term, names: list[str]) -> list[str]:
    """Whom a member can hand over to. Control does not come back out of a chain, loop or graph."""
    while isinstance(member, Step) and member.body and not member.opaque:
        member = member.body
    if isinstance(member, Agent):
        return [*(member.handoffs if member.handoffs.complete else names)]
    return [*names] if isinstance(member, Step) and member.opaque else []


def _handoff_graph(team: Team) -> Graph:
    """A team that takes turns by handoff, as a graph in which a turn is a superstep."""
    names = [member.name for member in team.members]
    nodes = [Node(id=m.name, name=m.name, framework=m.framework, span=m.span, body=m) for m in team.members]
    branches = []
    for member in team.members:
        peers = _peers(member, names)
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
