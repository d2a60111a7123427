"""Resolves what a node reads against what the workflow holds at that point."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...model import Access, Dependency, Fact, Handover, Items, Node, Reference, Span, written
from ...model.types import UNKNOWN_TYPE, Type, object_of
from . import known
from .canvas import Box, Canvas
from .reading import is_slip
from .scopes import Scope
from .variables import CHAT_SYSTEM, FILE, FILE_FIELDS, SYSTEM, Selector, Variable

ERROR_FIELDS = ("error_message", "error_type")
_KINDS = {"env": "environment variable", "conversation": "conversation variable", "sys": "system variable"}


@dataclass
class Outputs:
    variables: dict[str, Variable] = field(default_factory=dict)
    open: bool = False  # a plugin may add others
    assignable: frozenset[str] = frozenset()  # a loop's variables


@dataclass(frozen=True)
class Use:
    """How a node takes a variable."""

    if_missing: str = known.NODE_FAILS
    wanted: Type = UNKNOWN_TYPE
    strict: bool = True  # a value of another type fails the node
    remedy: str = "pick a variable of that type, or convert this one in a code node"
    certain: bool = True
    after_body: bool = False  # a container reads it at the end of a pass

    @property
    def required(self) -> bool:
        return self.if_missing == known.NODE_FAILS


@dataclass
class Pool:
    """Dify's variable pool. Nodes are lowered in the order they run, so producers come before readers."""

    canvas: Canvas
    facts: list[Fact]
    is_chat: bool
    declared: Mapping[str, tuple[Mapping[str, Variable], Items[str]]]  # `env` and `conversation`
    scopes: dict[str, Scope] = field(default_factory=dict)
    outputs: dict[Box, Outputs] = field(default_factory=dict)  # of a running container: what is seen inside

    def read(self, reader: Box, node: Node, selector: Selector, use: Use) -> Variable:
        """Record a read, and say what it gets."""
        selector = self._unprefixed(selector)
        head, name, *fields = selector.parts
        if (found := self._resolve(reader, selector, use) if self.is_live(reader) else None) is None:
            node.reads.complete = False  # what it was meant to read is not known
            return Variable()
        if access := self._access(selector):
            node.reads.append(
                replace(access, required=use.required, optional=not use.required, certain=use.certain)
            )
        path = f"{head if head in _KINDS else self.canvas.boxes[head].name}.{name}"
        for part in fields:
            found = self._field(found.type, part, f"`{path}`", reader, selector, use) or Variable()
            path += f".{part}"
        self.demand_type(f"`{path}`", found.type, reader, selector.span, use)
        return found

    def demand_type(self, title: str, offered: Type, reader: Box, at: Span, use: Use) -> None:
        if use.wanted is not UNKNOWN_TYPE:
            self.facts.append(
                Handover(
                    owner=reader.title,
                    producer=title,
                    consumer=reader.title,
                    offered=offered,
                    wanted=use.wanted,
                    at=at,
                    fatal=use.strict,
                    consequence=known.NODE_FAILS
                    if use.strict
                    else "the run goes on with a wrong or empty value",
                    remedy=use.remedy,
                )
            )

    def _resolve(self, reader: Box, selector: Selector, use: Use) -> Variable | None:
        head = selector.parts[0]
        if head in _KINDS:
            return self._global(reader, selector, use)
        if producer := self.canvas.boxes.get(head):
            return self._output(reader, producer, selector, use)
        self._undefined(reader, selector, head, "node", self.canvas.ids, use)
        return None

    def _access(self, selector: Selector) -> Access | None:
        """A variable as a key of the store. A node's outputs appear together, so they are one key."""
        head, name = selector.parts[:2]
        if head == "conversation":
            return Access(f"{head}.{name}", selector.span)
        if (box := self.canvas.boxes.get(head)) is None or head in _KINDS or box not in self.outputs:
            return None
        if name in self.outputs[box].assignable:
            return Access(f"{head}.{name}", selector.span, label=name)
        return Access(head, selector.span, label=box.name) if self.is_live(box) else None

    def is_live(self, box: Box) -> bool:
        """Whether a run may reach it. A dead node is reported once, and not again for all that it reads."""
        return all(
            b in (s := self.scopes[b.scope]).live or not s.complete for b in self.canvas.enclosing(box)
        )

    def _unprefixed(self, selector: Selector) -> Selector:
        """The start node also offers `sys.query` and its like under its own id."""
        head, *rest = selector.parts
        if (box := self.canvas.boxes.get(head)) and box.type in known.ENTRIES:
            parts = (*rest[0].split("."), *rest[1:])
            own = self.outputs.get(box, Outputs()).variables
            if len(parts) > 1 and parts[0] in _KINDS and rest[0] not in own:
                return Selector(parts, selector.span)
        return selector

    def _global(self, reader: Box, selector: Selector, use: Use) -> Variable | None:
        head, name = selector.parts[:2]
        if head == "sys":
            return self._system(reader, selector, use)
        variables, names = self.declared[head]
        if name not in variables:
            self._undefined(reader, selector, name, _KINDS[head], names, use)
        return variables.get(name)

    def _system(self, reader: Box, selector: Selector, use: Use) -> Variable | None:
        name = selector.parts[1]
        types = SYSTEM | CHAT_SYSTEM if self.is_chat else SYSTEM
        if name in types:
            return Variable(types[name])
        # Dify keeps adding names, so only a chat's own, or a slip of the pen, is surely missing.
        if name in CHAT_SYSTEM:
            remedy = f"only chat apps have `sys.{name}`; read an input of the start node"
            self._undefined(
                reader, selector, name, f"{_KINDS['sys']} in a workflow app", Items(), use, remedy
            )
        elif is_slip(name, SYSTEM | CHAT_SYSTEM):
            self._undefined(reader, selector, name, _KINDS["sys"], Items(types), use)
        return None

    def _undefined(
        self, reader: Box, at: Selector, name: str, kind: str, names: Items[str], use: Use, remedy: str = ""
    ) -> None:
        # Generated ids all look alike, so a near match among them would mislead.
        candidates = Items((n for n in names if not n.isdigit()), names.complete, names.span)
        self.facts.append(
            Reference(
                owner=reader.title,
                name=written(name, at.span),
                kind=kind,
                candidates=candidates,
                consequence=use.if_missing,
                remedy=remedy or f"pick a variable that exists in place of `{at}`",
            )
        )

    def _output(self, reader: Box, producer: Box, selector: Selector, use: Use) -> Variable | None:
        name = selector.parts[1]
        if not self._comes_first(producer, reader, selector, use) or producer not in self.outputs:
            return None
        outputs = self.outputs[producer]
        if name in outputs.variables or outputs.open:
            return outputs.variables.get(name, Variable())
        offered = object_of({key: variable.type for key, variable in outputs.variables.items()})
        self._field(offered, name, producer.title, reader, selector, use)
        return None

    def _field(
        self, whole: Type, name: str, title: str, reader: Box, selector: Selector, use: Use
    ) -> Variable | None:
        whole = object_of(FILE_FIELDS, name="file") if whole == FILE else whole
        if name in whole.fields:
            return Variable(whole.fields[name])
        if not whole.open and whole.kind not in ("unknown", "union"):
            wanted = object_of({name: UNKNOWN_TYPE}, open=True)
            self.facts.append(
                Handover(
                    owner=reader.title,
                    producer=title,
                    consumer=reader.title,
                    offered=whole,
                    wanted=wanted,
                    at=selector.span,
                    consequence=use.if_missing,
                    remedy=""
                    if whole.kind == "object"
                    else "only objects and files have fields; use a code node",
                )
            )
        return None

    def _comes_first(self, producer: Box, reader: Box, selector: Selector, use: Use) -> bool:
        around = list(self.canvas.enclosing(reader))
        if use.after_body and reader.id in (producer.id, producer.scope):
            return True
        if producer in around[1:]:
            return True
        peer = next((box for box in around if box.scope == producer.scope), None)
        if peer is None:
            container = self.canvas.boxes.get(producer.scope)
            if container and self.canvas.complete:
                remedy = f"values stay inside {container.title}; read its output or one of its variables"
                self._too_early(reader, producer.title, producer, selector, use.if_missing, remedy)
            return False
        scope = self.scopes[peer.scope]
        if not scope.is_upstream(producer, peer):
            if scope.complete:
                remedy = f"add a path from {producer.title} to {peer.title}, or read a node that has one"
                if producer is peer or scope.is_upstream(peer, producer):
                    remedy = f"read a node that comes before {peer.title}, or change their order"
                self._too_early(reader, producer.title, producer, selector, use.if_missing, remedy)
            return False
        if producer.has_fail_branch and use.required:
            self._check_outcome(producer, reader, selector, scope.handles_towards(producer, peer))
        return True

    def _check_outcome(self, producer: Box, reader: Box, selector: Selector, handles: set[str]) -> None:
        """A node with a fail branch leaves its outputs or its error, never both."""
        name = selector.parts[1]
        other, outcome = ("source", "succeeds") if name in ERROR_FIELDS else ("fail-branch", "fails")
        if other in handles and name in self.outputs.get(producer, Outputs()).variables:
            effect = f"there is no `{name}` when {producer.title} {outcome}, so {known.NODE_FAILS}"
            remedy = "read it on the other branch only, or merge the two with a variable aggregator"
            what = f"`{name}` of {producer.title}"
            self._too_early(reader, what, producer, selector, effect, remedy, fatal=handles == {other})

    def _too_early(
        self,
        reader: Box,
        what: str,
        producer: Box,
        at: Selector,
        effect: str,
        remedy: str,
        fatal: bool = True,
    ) -> None:
        self.facts.append(
            Dependency(
                owner=reader.title,
                producer=what,
                at=at.span,
                produced_first=False,
                producer_span=producer.span,
                fatal=fatal,
                consequence=effect,
                remedy=remedy,
            )
        )
