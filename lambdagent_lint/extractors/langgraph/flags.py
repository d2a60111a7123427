"""Decisions that a node makes, and that the router after it only carries out."""

from collections.abc import Iterator

from ...sources.nodes import Node, Scalar
from ..code import Path
from ..code.counters import Decision, key_read
from .actions import Action
from .state import State
from .values import cases_of, is_state, possible, subjects_of


def made_by_source(state: State, source: Action, decision: Decision) -> Iterator[Decision]:
    """A router's decision in the terms of its node, where one way through that sets the flag for it."""
    flags = {key_read(subject, is_state): subject for subject in subjects_of(decision.conditions)}
    for key, flag in flags.items():
        if not key or state.reducer(key) or not all(key in way.updates for way in source.ways):
            continue
        causes = [
            (way, path)
            for way in source.ways
            for value, path in _cases(way.updates[key].value)
            if not isinstance(value, Scalar) or any(possible([value.value], flag, decision.conditions))
        ]
        if causes and all(way is causes[0][0] for way, _ in causes):
            way, path = causes[0]
            shared = (condition for condition in path if all(condition in other for _, other in causes))
            if (changes := state.changes(source, way)) is not None:
                yield decision._replace(conditions=(*way.conditions, *shared), changes=changes)


def _cases(value: Node) -> Iterator[tuple[Node, Path]]:
    """A value that is set first holds only where the `if` that overrides it is not taken."""
    cases = cases_of(value)
    for place, (option, path) in enumerate(cases, 1):
        later = ([c for c in other if c not in path] for _, other in cases[place:])
        unless = (own[0]._replace(holds=not own[0].holds) for own in later if len(own) == 1)
        yield option, (*path, *unless)
