"""How a formatter is declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..findings import Report


@dataclass(frozen=True)
class FormatOptions:
    show_info: bool = False
    color: bool = False
    cost: Mapping[str, Any] = field(default_factory=dict)  # the `cost` section of the configuration


@dataclass(frozen=True)
class Formatter:
    name: str
    render: Callable[[Report, FormatOptions], str]
