"""A loaded configuration."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..findings import Level
from ..rules import Rule
from ..sources.patterns import compile_patterns


@dataclass(frozen=True)
class RuleSetting:
    enabled: bool | None = True  # None leaves it as an earlier setting has it
    level: Level | None = None  # None leaves the level to an earlier setting, else to the rule
    options: Mapping[str, Any] = field(default_factory=dict)

    def then(self, later: "RuleSetting") -> "RuleSetting":
        enabled = self.enabled if later.enabled is None else later.enabled
        return RuleSetting(enabled, later.level or self.level, {**self.options, **later.options})


_UNTOUCHED = RuleSetting()


class Patterns:
    """Patterns as in .gitignore. A malformed one raises ValueError."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._spec = compile_patterns(line[1:] if line.startswith("./") else line for line in lines)
        self._matches: dict[str, bool] = {}

    def match(self, path: str) -> bool:
        if path not in self._matches:
            self._matches[path] = self._spec.match_file(path)
        return self._matches[path]


@dataclass(frozen=True)
class Layer:
    rules: Mapping[str, RuleSetting]  # by rule id
    files: Patterns | None = None  # None is every file


@dataclass(frozen=True)
class Config:
    """Get one from `load_config`. `Config()` is the `recommended` preset."""

    rules: Mapping[str, RuleSetting] = field(default_factory=dict)  # by rule id; these win over `layers`
    cost: Mapping[str, Any] = field(default_factory=dict)
    layers: tuple[Layer, ...] = ()  # a later one wins
    raised: Mapping[Level, Level] = field(default_factory=dict)  # for the rules that are given no level
    include: Patterns | None = None
    exclude: Patterns | None = None
    own_rules: Mapping[Rule, str] = field(default_factory=dict)  # declarative rules, each with its folder
    path: str | None = None  # the file that it was read from
    bases: tuple[str, ...] = ()  # patterns are relative to the first of these folders that holds the file

    def setting(self, rule: Rule, path: str) -> RuleSetting:
        """How a rule is set for the file at an absolute path. The path "" is outside every override."""
        setting = _UNTOUCHED
        for layer in self.layers:
            if rule.id in layer.rules and (layer.files is None or self._matches(layer.files, path)):
                setting = setting.then(layer.rules[rule.id])
        return setting.then(self.rules[rule.id]) if rule.id in self.rules else setting

    def level(self, rule: Rule, path: str, own: Level | None = None) -> Level | None:
        """The level of a finding to which the rule gave the level `own`; None if the rule is off."""
        setting, own = self.setting(rule, path), own or rule.severity
        return setting.level or self.raised.get(own, own) if setting.enabled else None

    def may_run(self, rule: Rule) -> bool:
        """Whether the rule is on for some file."""
        if (final := self.rules.get(rule.id)) and final.enabled is not None:
            return final.enabled
        overrides = (layer.rules.get(rule.id) for layer in self.layers if layer.files)
        return bool(self.setting(rule, "").enabled) or any(s and s.enabled for s in overrides)

    def includes(self, path: str) -> bool:
        if self.include and not self._matches(self.include, path):
            return False
        if self.exclude and self._matches(self.exclude, path):
            return False
        return path != self.path and os.path.dirname(path) not in self.own_rules.values()

    def _matches(self, patterns: Patterns, path: str) -> bool:
        folders = (os.path.join(base, "") for base in self.bases)
        return bool(path) and patterns.match(
            next((path[len(folder) :] for folder in folders if path.startswith(folder)), path)
        )
