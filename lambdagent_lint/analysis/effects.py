"""What each term reads and writes, with all that is inside it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..model import Access, Chain, Graph, Node, Parallel, Router, Team, Term
from .graphs import forward_order


@dataclass(frozen=True, eq=False, slots=True)
class Use:
    term: Term
    access: Access

    @property
    def name(self) -> str:
        return self.access.label or self.access.key

    @property
    def reader(self) -> str:
        routes = self.access.late and isinstance(self.term, Node)
        return f"the router after {self.term.title}" if routes else self.term.title


@dataclass(slots=True)
class Effects:
    reads: list[Use] = field(default_factory=list)
    writes: list[Use] = field(default_factory=list)
    reads_known: bool = True
    writes_known: bool = True


_UNKNOWN = Effects(reads_known=False, writes_known=False)


def _inside_out(root: Term, other_stores: bool) -> list[Term]:
    """Every term after those inside it, except where a term stands inside itself."""
    links: dict[Term, list[Term]] = {}
    queue = [root]
    for term in queue:
        if term not in links:
            links[term] = list(term.children()) if other_stores or term is root or not term.store else []
            queue += links[term]
    return forward_order(links)[::-1]


def parts_known(term: Term) -> bool:
    match term:
        case Graph():
            return term.nodes.complete
        case Chain(steps=parts) | Parallel(branches=parts) | Team(members=parts):
            return parts.complete
        case Router():
            return term.routes.complete
    return True


def state(uses: Iterable[Use]) -> Iterator[Use]:
    return (use for use in uses if use.access.kind == "state")


class EffectTable:
    """The effects of `root` and of every term under it; without `other_stores`, down to the next store."""

    def __init__(self, root: Term, other_stores: bool = True) -> None:
        self.terms = _inside_out(root, other_stores)
        self.own: dict[Term, Effects] = {}
        self._outer: dict[Term, Effects] = {}
        for term in self.terms:
            self.own[term] = own = Effects(
                [Use(term, access) for access in term.reads],
                [Use(term, access) for access in term.writes],
                term.reads.complete,
                term.writes.complete,
            )
            inner = self.inside(term)
            if term.store:
                inner = Effects(
                    [use for use in inner.reads if use.access.kind != "state"],
                    [use for use in inner.writes if use.access.kind != "state"],
                )
            self._outer[term] = _merged([own, inner])

    def of(self, term: Term) -> Effects:
        """What the steps around `term` can notice of it."""
        return self._outer.get(term, _UNKNOWN)

    def inside(self, term: Term) -> Effects:
        """What the parts of `term` do."""
        return _merged([*map(self.of, term.children()), *([] if parts_known(term) else [_UNKNOWN])])


def _merged(parts: list[Effects]) -> Effects:
    if len(parts) < 2:
        return parts[0] if parts else Effects()
    return Effects(
        list(dict.fromkeys(use for part in parts for use in part.reads)),
        list(dict.fromkeys(use for part in parts for use in part.writes)),
        all(part.reads_known for part in parts),
        all(part.writes_known for part in parts),
    )
