"""Where a router or a `goto` can lead."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import prod

from ...model import END, Branch, Fact, Items, Outcome, Reference, Span, Target, Value, unknown, written
from ...sources.nodes import Node, Scalar, Seq, text_of
from ..code import Call, Condition, Op, Part, options_of
from ..code.counters import Change, Decision
from .blueprint import Routes
from .values import cases_of, is_call_of, mentions, possible, subjects_of

Path = tuple[Condition, ...]
_MOST_SPLITS = 4
_COMMAND = "Command(...)"
_SILENT = "that branch ends there, and the run succeeds without it"


@dataclass
class Labels:
    """The values that an expression can have. A model picks among them, unless they are `coded`."""

    values: Sequence[object]
    coded: bool = False


@dataclass
class Decider:
    """Builds one branch from the values that its code returns."""

    branch: Branch
    owner: str
    nodes: Items[str]
    labels_of: Callable[[Node], Labels | None]
    size_of: Callable[[Node], int | None]  # the most items that a value can have
    routes: Routes | None = None  # every label goes through these
    hints: Routes | None = None  # where it is said to lead
    elsewhere: Collection[object] = ()  # the labels that its function has routes for after other nodes
    facts: list[Fact] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    sends: list[Call] = field(default_factory=list)
    returned: set[object] = field(default_factory=set)
    doubted: set[str] = field(default_factory=set)  # listed as starting together, though they may never
    guessed: bool = False  # some value was not read, so it may be a `Send`

    def take(
        self, value: Node, conditions: Path, span: Span, changes: Mapping[str, Change] | None = None
    ) -> None:
        """One way for the code to decide."""
        for option, path in cases_of(value):
            path = conditions + path
            for outcome in self._outcomes(option, path, span):
                self.branch.outcomes.append(outcome)
                gives = Condition("if", Op("==", [option, Scalar(outcome.label, span)], span))
                tests = (*path, gives) if self.labels_of(option) else path
                self.decisions.append(Decision(self.branch.source, outcome, tests, changes))

    def stay(self, span: Span) -> None:
        self.branch.outcomes.append(Outcome(END, span))

    def misuses_command(self, span: Span) -> None:
        self.branch.outcomes.complete = False
        if _COMMAND in self.returned:
            return
        self.returned.add(_COMMAND)
        consequence = "a router cannot return one: " + ("LangGraph raises" if self.routes else _SILENT)
        remedy = "return the node's name; only a node or a tool can return a `Command`"
        self._unrouted(_COMMAND, span, "route", consequence, remedy)

    def falls_through(self, conditions: Path, span: Span) -> None:
        """A router returns None. After tests that cover every case, which is usual, no run gets there."""
        tests = [condition.test for condition in conditions if condition.kind == "if"]
        if len(tests) < len(conditions):
            return
        raises = f"LangGraph raises {'KeyError' if self.routes else 'ValueError'}"
        subjects = subjects_of(conditions)
        for subject in subjects:
            if labels := self.labels_of(subject):
                for label, sure in possible(labels.values, subject, conditions):
                    if sure and all(mentions(test, subject) for test in tests):
                        self._unrouted(label, span, "choice", f"it then returns None, and {raises}")
                return
        remedy = "end it with a `return` for every other case, such as `return END`"
        unused = self.routes and self.routes.targets.keys() - self.returned
        if len(tests) < 2 or conditions[-1].holds:
            self._unrouted(None, span, "route", raises, remedy)
        elif unused or any(map(_is_free_text, subjects)):
            self._unrouted(None, span, "choice", raises, remedy)

    def _outcomes(self, value: Node, conditions: Path, span: Span) -> Iterator[Outcome]:
        if isinstance(value, Seq) and not _is_doubtful(value):
            items = [option for item in value.items for option in options_of(item)]
            for group in _alternatives(items):
                targets = tuple(target for item in group for target in self._targets(item, conditions))
                if len(items) > len(value.items) or not all(_is_sure(item, conditions) for item in group):
                    self.doubted.update(target.node for target in targets)
                yield Outcome(", ".join(dict.fromkeys(t.node for t in targets)) or END, span, targets)
        elif is_call_of(value, "Send") or (isinstance(value, Scalar) and not value.assumed):
            sent = tuple(self._targets(value, conditions))
            yield Outcome(str(value.value) if isinstance(value, Scalar) else "Send", span, sent)
        elif labels := self.labels_of(value):
            for label, sure in possible(labels.values, value, conditions):
                # Another test may stand for this one, as a flag that is set beside the label does.
                checked = sure and not (
                    labels.coded and any(c.kind == "if" and not mentions(c.test, value) for c in conditions)
                )
                at = self.routes.span if self.routes and not labels.coded else span
                found = self._lead(
                    label, written(str(label), at), "route" if labels.coded else "choice", checked
                )
                self.branch.proven &= sure
                yield Outcome(str(label), span, tuple(found))
        else:
            yield from self._anything(span, together=isinstance(value, Seq))

    def _anything(self, span: Span, together: bool) -> Iterator[Outcome]:
        """The outcomes of a value that was not read."""
        self.guessed, self.branch.proven = True, False
        routes = self.routes or self.hints
        names = list(dict.fromkeys(name.value for name in routes.targets.values())) if routes else [None]
        self.branch.outcomes.complete &= routes is not None and routes.complete and None not in names
        self.returned.update(routes.targets if routes else ())
        known = [name for name in names if name is not None]
        yield from (Outcome(name, span, (Target(name),)) for name in known)
        if together:
            self.doubted.update(known)
            yield Outcome(END, span)
            yield Outcome(", ".join(known), span, tuple(map(Target, known)))

    def _targets(self, value: Node, conditions: Path) -> Iterator[Target]:
        if isinstance(value, Scalar) and not value.assumed:
            checked = value.value not in self.elsewhere or self._is_proven(conditions)
            label = written(str(value.value), value.span, value.literal)
            yield from self._lead(value.value, label, "route", checked)
        elif isinstance(value, Call) and is_call_of(value, "Send"):
            self.sends.append(value)
            names = options_of(value.argument(0, "node") or value)
            self.doubted.update(text_of(name) or "" for name in names if len(names) > 1)
            for name in names:
                if isinstance(name, Scalar) and not name.assumed:
                    self._refer(written(str(name.value), name.span, name.literal), "route")
                    yield Target(str(name.value), self._copies(value, conditions), private_input=True)
                else:
                    yield from self._any_of(self._copies(value, conditions))
        else:
            yield from self._any_of(None)

    def _is_proven(self, conditions: Path) -> bool:
        """Whether what the node before has written meets the conditions."""
        for subject in subjects_of(conditions):
            labels = self.labels_of(subject)
            if (
                labels
                and labels.coded
                and all(mentions(c.test, subject) for c in conditions if c.kind == "if")
            ):
                return any(sure for _, sure in possible(labels.values, subject, conditions))
        return all(condition.kind != "if" for condition in conditions)

    def _copies(self, send: Call, conditions: Path) -> Value[int]:
        loops = [c for c in send.conditions if c.kind == "loop" and c not in conditions]
        passes = [self._passes(loop) for loop in loops]
        if None in passes:
            return unknown(send.span, "the number of `Send`s is not fixed in the code")
        return written(prod(filter(None, passes)), send.span)

    def _passes(self, loop: Condition) -> int | None:
        over = loop.test.base if isinstance(loop.test, Part) and loop.test.name is None else None
        return self.size_of(over) if over and loop.times is None else loop.times

    def _any_of(self, copies: Value[int] | None) -> Iterator[Target]:
        for outcome in self._anything(self.branch.span, together=False):
            self.doubted.add(outcome.label)
            yield Target(outcome.label, copies, True) if copies else outcome.targets[0]

    def _lead(self, label: object, name: Value[str], role: str, checked: bool = True) -> Iterator[Target]:
        """The node that a label leads to. One that leads nowhere is kept, to mark the wiring as broken."""
        # A test that has no route for one answer has none for the other, which is the same fault.
        twin = isinstance(label, bool) and any(
            isinstance(fact, Reference) and fact.name.span == name.span for fact in self.facts
        )
        self.returned.add(label)
        if not self.routes:
            if label != END and checked and not twin:
                self._refer(name, role)
            yield from [Target(str(label))] if checked or label in self.nodes else []
        elif label in self.routes.targets:
            target = self.routes.targets[label].value
            self.branch.outcomes.complete &= target is not None
            yield from [Target(target)] if target else []
        elif not self.routes.complete or (label == END and self.routes.misspells_end):
            self.branch.outcomes.complete = False
        elif checked:
            if not twin:
                at = name.span or self.branch.span
                self._unrouted(label, at, role, "LangGraph raises KeyError", literal=name.literal)
            yield from [Target(str(label))] if role == "route" else []

    def _refer(self, name: Value[str], role: str) -> None:
        ending = str(name.value).strip("_").lower() == "end"
        self.facts.append(
            Reference(
                owner=self.owner,
                name=name,
                kind="node",
                candidates=self.nodes,
                role="route" if role == "route" else "choice",
                fatal=not ending,  # the run does what was meant
                consequence=_SILENT,
                remedy="use the constant `END`" if ending else "",
            )
        )

    def _unrouted(
        self,
        label: object,
        at: Span,
        role: str,
        consequence: str,
        remedy: str = "",
        literal: Span | None = None,
    ) -> None:
        known = self.routes.targets if self.routes else self.nodes
        labels = [str(other) for other in known if str(other) != str(label)]
        self.facts.append(
            Reference(
                owner=self.owner,
                name=written("END" if label == END and "END" not in labels else str(label), at, literal),
                kind="route",
                candidates=Items(labels, span=self.routes.span if self.routes else None),
                role="route" if role == "route" else "choice",
                consequence=consequence,
                remedy=remedy or ("add `END` to its routes: it is not implied" if label == END else ""),
            )
        )


def _is_doubtful(listed: Seq) -> bool:
    """Whether a list may hold what was not read. One that a loop fills with `Send`s is taken as read."""
    sends = (is_call_of(option, "Send") for item in listed.items for option in options_of(item))
    return not listed.complete and not (listed.items and all(sends))


def _is_sure(item: Node, conditions: Path) -> bool:
    """Whether an item is in its list whenever the list is returned, if only zero times."""
    return not isinstance(item, Call) or all(c.kind == "loop" or c in conditions for c in item.conditions)


def _alternatives(items: list[Node], splits: int = _MOST_SPLITS) -> list[list[Node]]:
    """The lists that can be made of these items: `Send`s on the two sides of an `if` are never in one."""
    paths = [item.conditions if isinstance(item, Call) else () for item in items]
    tests = dict.fromkeys(c for path in paths for c in takewhile(lambda c: c.kind != "loop", path))
    for test in tests if splits else ():
        if (other := test._replace(holds=not test.holds)) in tests:
            sides = (
                [i for i, path in zip(items, paths, strict=True) if c not in path] for c in (other, test)
            )
            return [group for side in sides for group in _alternatives(side, splits - 1)]
    return [items]


def _is_free_text(value: Node) -> bool:
    while isinstance(value, Call) and value.receiver:
        value = value.receiver
    return isinstance(value, Part) and value.name == "content"
