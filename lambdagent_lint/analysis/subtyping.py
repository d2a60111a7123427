"""Structural subtyping. What is unknown fits everything, both ways."""

import json
from dataclasses import dataclass, replace

from ..model import Type

_NUMBERS = ("bool", "int", "float")  # each is a subtype of the next
_MAX_DEPTH = 40
_MAX_WORK = 20_000


@dataclass(frozen=True)
class Difference:
    """Where two types part: `offered` is None for a field that is missing."""

    offered: Type | None
    wanted: Type
    field: str = ""  # such as "results[].score"; empty for the value as a whole
    beside: tuple[str, ...] = ()  # the fields that are there in place of a missing one


def difference(offered: Type, wanted: Type) -> Difference | None:
    """Why `offered` is not a subtype of `wanted`, or None."""
    return _Comparison().of(offered, wanted, 0)


def is_subtype(offered: Type, wanted: Type) -> bool:
    return difference(offered, wanted) is None


class _Comparison:
    def __init__(self) -> None:
        self.done: dict[tuple[int, int], tuple[Difference | None, Type]] = {}

    def of(self, offered: Type, wanted: Type, depth: int) -> Difference | None:
        if depth > _MAX_DEPTH or len(self.done) > _MAX_WORK or offered is wanted:
            return None
        if (key := (id(offered), id(wanted))) not in self.done:
            self.done[key] = self._compare(offered, wanted, depth + 1), offered  # kept, so its id is too
        return self.done[key][0]

    def _compare(self, offered: Type, wanted: Type, depth: int) -> Difference | None:
        whole = Difference(offered, wanted)
        if "unknown" in (offered.kind, wanted.kind) or wanted.kind == "any":
            return None
        if offered.kind == "union":
            return next(filter(None, (self.of(member, wanted, depth) for member in offered.members)), None)
        if wanted.kind == "union":
            if len(offered.choices) > 1:
                options = (replace(offered, choices=(choice,)) for choice in offered.choices)
                return whole if any(self.of(option, wanted, depth) for option in options) else None
            if not all(self.of(offered, member, depth) for member in wanted.members):
                return None
            alike = [member for member in wanted.members if member.kind == offered.kind]
            return self.of(offered, alike[0], depth) if len(alike) == 1 else whole
        if wanted.kind == "json":
            return whole if offered.kind in ("any", "named") else None
        if offered.kind == wanted.kind == "object":
            for name, needed in wanted.fields.items():
                if name in offered.fields and (found := self.of(offered.fields[name], needed, depth)):
                    return _under(name, found)
            missing = [] if offered.open else sorted(wanted.required - set(offered.fields))
            if missing:
                return Difference(None, wanted, missing[0], tuple(offered.fields))
            return None
        if offered.kind in ("array", "tuple") and wanted.kind == "array":
            items = [("[]", member, element) for member in offered.members for element in wanted.members]
        elif offered.kind == wanted.kind == "tuple" and len(offered.members) == len(wanted.members):
            items = [(f"[{i}]", member, wanted.members[i]) for i, member in enumerate(offered.members)]
        else:
            return None if _scalar_fits(offered, wanted) else whole
        return next((_under(at, found) for at, a, b in items if (found := self.of(a, b, depth))), None)


def _scalar_fits(offered: Type, wanted: Type) -> bool:
    if wanted.choices and not all(choice in wanted.choices for choice in offered.choices):
        return False
    if offered.kind in _NUMBERS and wanted.kind in _NUMBERS:
        return _NUMBERS.index(offered.kind) <= _NUMBERS.index(wanted.kind)
    return offered.kind == wanted.kind != "tuple" and (offered.kind != "named" or offered.name == wanted.name)


def _under(step: str, found: Difference) -> Difference:
    return replace(found, field=step + ("." if found.field and found.field[0] != "[" else "") + found.field)


def show(shown: Type, depth: int = 3) -> str:
    """A type as a message prints it: `Json({results: [Str], note?: Str})`."""
    return (
        f"Json({_shape(shown, depth)})" if shown.kind == "object" and not shown.name else _shape(shown, depth)
    )


def _shape(shown: Type, depth: int) -> str:
    def some(parts: list[str], total: int, between: str = ", ") -> str:
        return between.join(parts + ["…"] * (total > len(parts)))

    most = 6 if depth else 0
    if shown.name and shown.kind in ("named", "object"):
        return shown.name
    if shown.choices:
        texts = [json.dumps(choice, ensure_ascii=False, default=str) for choice in shown.choices[:6]]
        return some(texts, len(shown.choices), " | ")
    if shown.kind == "object":
        fields = [
            f"{name}{'' if name in shown.required else '?'}: {_shape(inner, depth - 1)}"
            for name, inner in list(shown.fields.items())[:most]
        ]
        return f"{{{some(fields, len(shown.fields) + shown.open)}}}"
    if shown.kind in ("array", "tuple", "union"):
        members = [_shape(member, depth - 1) for member in shown.members[:most]]
        text = some(members, len(shown.members), " | " if shown.kind == "union" else ", ")
        return {"array": f"[{text}]", "tuple": f"({text})", "union": text}[shown.kind]
    return "?" if shown.kind == "unknown" else shown.kind.capitalize()
