"""Which configuration applies to a file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ..errors import ConfigError, UsageError
from ..plugins import Registry
from ..rules import Rule
from ..sources.discovery import project_root, repository_root
from ..sources.files import File
from ..sources.workspace import Workspace, ancestors
from .documents import Document, has_table, read_document
from .naming import RuleIndex
from .settings import Config, Layer, RuleSetting

FILE_NAMES = (".lambdagentrc", ".lambdagentrc.yml", ".lambdagentrc.yaml", ".lambdagentrc.json")
RULE_FOLDER = "rules.d"
ConfigSource = Config | str | os.PathLike[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class Choices:
    """What the command line says about rules. It wins over every configuration."""

    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    cost_threshold: float | None = None

    def apply(self, config: Config, index: RuleIndex) -> Config:
        selected = {rule.id for word in self.select for rule in index.find(word)}
        off = {rule.id for word in self.ignore for rule in index.find(word)}
        if self.select:  # PARSE stays: a file that cannot be read must not pass for the selected rules
            off |= {rule.id for rule in index.rules} - selected - {"PARSE"}
        rules = dict(config.rules)
        if self.cost_threshold is not None:
            threshold = RuleSetting(None, None, {"threshold": self.cost_threshold})
            rules["COST"] = rules["COST"].then(threshold) if "COST" in rules else threshold
        # Selecting a rule turns it on, except in the files for which an override turns it off.
        layers = [layer if layer.files else _turned_on(layer, selected) for layer in config.layers]
        return replace(config, rules=rules | dict.fromkeys(off, RuleSetting(False)), layers=tuple(layers))


def _turned_on(layer: Layer, ids: set[str]) -> Layer:
    return Layer({id: replace(s, enabled=True) if id in ids else s for id, s in layer.rules.items()})


class Configs:
    """The `given` configuration for every file, or else for each file the nearest one above it."""

    def __init__(
        self,
        workspace: Workspace,
        registry: Registry,
        given: ConfigSource = None,
        choices: Choices | None = None,
    ) -> None:
        self.workspace = workspace
        self.registry = registry
        self._given = given
        self._choices = choices or Choices()
        self.file_in, self._nearest = cache(self._file_in), cache(self._file_above)
        self._loaded: dict[tuple[str | None, str | None], Config] = {}

    def of(self, path: str, root: str | None = None) -> Config:
        """The configuration of a file or folder, in the project at `root`."""
        if isinstance(self._given, str | os.PathLike):
            file: File | None = self._named(os.fspath(self._given))
        elif self._given is None:
            file = self._nearest(os.path.dirname(path) if self.workspace.is_file(path) else path)
        else:
            file = None
        # A configuration that was found marks its own project; any other has its rules in the linted one.
        root = None if file and self._given is None else root or project_root(self.workspace, path)
        if (key := (file.path if file else None, root)) not in self._loaded:
            config = self._given if isinstance(self._given, Config) else self._load(file, root)
            config = replace(config, bases=(*config.bases, self.workspace.base))
            self._loaded[key] = self._choices.apply(config, self.index(config))
        return self._loaded[key]

    def index(self, config: Config) -> RuleIndex:
        return RuleIndex([*self.registry.rules.values(), *config.own_rules])

    def check_choices(self) -> None:
        """Refuse a rule on the command line that no configuration of the run knows."""
        own = (rule for config in self._loaded.values() for rule in config.own_rules)
        index = RuleIndex([*self.registry.rules.values(), *own])
        for word in (*self._choices.select, *self._choices.ignore):
            index.require(word)

    def rules_in_use(self) -> list[Rule]:
        """The rules that some configuration of the run has on."""
        configs = self._loaded.values()
        return list({r.id: r for c in configs for r in self.index(c).rules if c.may_run(r)}.values())

    def _file_above(self, folder: str) -> File | None:
        return next(filter(None, map(self.file_in, ancestors(folder))), None)

    def _file_in(self, folder: str) -> File | None:
        """The configuration file that lies in a folder."""
        listing = self.workspace.listing(folder)
        paths = [os.path.join(folder, name) for name in FILE_NAMES if listing.get(name) is False]
        if len(paths) > 1:
            first, second, *_ = map(self.workspace.relative, paths)
            raise ConfigError(f"{first} and {second} are both configurations; keep one")
        if paths:
            return self.workspace.file(paths[0])
        pyproject = self.workspace.file(os.path.join(folder, "pyproject.toml"))
        return pyproject if pyproject and has_table(pyproject) else None

    def _named(self, path: str) -> File:
        if file := self.workspace.file(path):
            return file
        where = "" if self.workspace.disk else " among the files; `load_config` reads one from disk"
        raise UsageError(f"{path}: no such configuration file{where}")

    def _has_rules(self, folder: str) -> bool:
        """Whether a folder has a rules.d that its own configuration does not set aside."""
        if not self.workspace.listing(folder).get(RULE_FOLDER):
            return False
        data = read_document(self.workspace, own).data if (own := self.file_in(folder)) else {}
        return not isinstance(data, dict) or data.get("rule-dirs") is None

    def _load(self, file: File | None, root: str | None) -> Config:
        homes = [file and file.folder, root, root and repository_root(self.workspace, root)]
        rule_dirs = [os.path.join(home, RULE_FOLDER) for home in homes if home and self._has_rules(home)]
        if not file and not self._given and not rule_dirs:
            return Config()
        from .loading import Loader

        if file:
            document = read_document(self.workspace, file)
        else:
            data = dict(self._given) if isinstance(self._given, Mapping) else {}
            document = Document("config", data, self.workspace.base)
        return Loader(self.workspace, self.registry).load(document, file.path if file else None, rule_dirs)
