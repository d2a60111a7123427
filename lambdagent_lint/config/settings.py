"""A loaded configuration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..findings import Level
from ..rules import Rule


@dataclass(frozen=True)
class RuleSetting:
    enabled: bool = True
    level: Level | None = None  # None leaves the level to the rule
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Config:
    rules: Mapping[str, RuleSetting] = field(default_factory=dict)  # by rule id
    cost: Mapping[str, Any] = field(default_factory=dict)

    def setting(self, rule: Rule, path: str) -> RuleSetting:
        """How a rule is set for the file at an absolute path."""
        return self.rules.get(rule.id, RuleSetting())

    def includes(self, path: str) -> bool:
        return True
