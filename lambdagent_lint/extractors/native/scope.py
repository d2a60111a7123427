"""What a term gets from the document and the terms around it."""

from dataclasses import dataclass, field
from typing import Any

from ...model import UNSET, Items, Model, Term, Value
from ...sources.files import File


@dataclass
class Document:
    file: File
    definitions: dict[str, Term] = field(default_factory=dict)
    labels: dict[tuple[str, str], Any] = field(default_factory=dict)


@dataclass
class Scope:
    document: Document
    nested: bool = False
    framework: str | None = None  # set in a printed model, where every key means only what it says
    model: Model = field(
        default_factory=lambda: Model(Value(note="set `model`, here or on an agent around it"))
    )
    guarded: Value[bool] = UNSET
    servers: Items[str] = field(default_factory=lambda: Items(complete=False))
