"""Turns a configuration, and those that it extends, into a `Config`."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..errors import ConfigError
from ..findings import Level
from ..plugins import Registry
from ..rules import Rule
from ..sources.text import SourceError
from ..sources.workspace import Workspace
from .documents import Document, KeyPath, advice, config_error, read_document
from .naming import RuleIndex
from .settings import Config, Layer, Patterns, RuleSetting
from .validation import TYPE_NAMES, validate

# The built-in presets move the level that a rule gives each finding, so they cover plugins' rules too.
PRESETS: dict[str, dict[Level, Level]] = {
    "recommended": {},
    "strict": {Level.WARN: Level.ERROR},
    "all": {Level.INFO: Level.WARN},
}
_MAX_DOCUMENTS = 100
_OPTION_TYPES: dict[str, Any] = {
    "boolean": bool,
    "number": int | float,
    "string": str,
    "array": list | tuple | set | frozenset,
    "object": Mapping,
}


class Loader:
    """Loads one configuration."""

    def __init__(self, workspace: Workspace, registry: Registry) -> None:
        self.workspace = workspace
        self.registry = registry
        self._raised: dict[Level, Level] = {}
        self._count = 0

    def load(self, top: Document, path: str | None, default_rule_dirs: Sequence[str]) -> Config:
        documents = list(self._lineage(top, []))
        own_rules = self._own_rules(documents, default_rule_dirs)
        index = RuleIndex([*self.registry.rules.values(), *own_rules])
        cost: dict[str, Any] = {}
        for document in documents:
            cost = _merged(cost, document.data.get("cost") or {})
        includes = [_texts(d, "include") for d in documents if d.data.get("include") is not None]
        return Config(
            cost=cost,
            layers=tuple(layer for document in documents for layer in self._layers(document, index)),
            raised=self._raised,
            include=_patterns(includes[-1] if includes else []),
            exclude=_patterns([line for document in documents for line in _texts(document, "exclude")]),
            own_rules=own_rules,
            path=path,
            bases=(top.folder,),
        )

    def _lineage(self, document: Document, trail: list[str]) -> Iterator[Document]:
        """What a document extends, then the document."""
        validate(document)
        trail = [*trail, document.name]
        for _, at, name in _texts(document, "extends"):
            if name in PRESETS:
                self._raised |= PRESETS[name]
                continue
            parent = self._parent(document, at, name)
            self._count += 1
            if parent.name in trail:
                raise document.error(at, f"`extends` goes in a circle: {' -> '.join([*trail, parent.name])}")
            if self._count > _MAX_DOCUMENTS:
                raise document.error(at, f"`extends` passes the limit of {_MAX_DOCUMENTS} configurations")
            yield from self._lineage(parent, trail)
        yield document

    def _parent(self, document: Document, at: KeyPath, name: str) -> Document:
        if name in self.registry.presets:
            return Document(f"preset `{name}`", self.registry.presets[name], document.folder)
        if file := self.workspace.file(os.path.join(document.folder, name)):
            return read_document(self.workspace, file)
        hint = advice(name, [*PRESETS, *self.registry.presets])
        raise document.error(at, f"`{name}` is neither a preset nor a file; {self._or_plugin(hint)}")

    def _or_plugin(self, hint: str) -> str:
        """A name may be missing because its plugin is broken."""
        return "\n".join([hint, *self.registry.failures])

    def _own_rules(self, documents: Sequence[Document], default: Sequence[str]) -> dict[Rule, str]:
        folders = []
        for document, at, name in (text for d in documents for text in _texts(d, "rule-dirs")):
            folders.append(self.workspace.absolute(os.path.join(document.folder, name)))
            if not self.workspace.is_folder(folders[-1]):
                raise document.error(at, f"there is no folder `{name}`")
        if documents[-1].data.get("rule-dirs") is None:
            folders += default[:1]
        rules: dict[Rule, str] = {}
        taken = {
            word: self.registry.origins[rule.id]
            for rule in self.registry.rules.values()
            for word in (rule.id, rule.name)
        }
        for folder in dict.fromkeys(folders):
            origin = self.workspace.relative(folder)
            for rule in self._read_rules(folder):
                if word := next((word for word in (rule.id, rule.name) if word in taken), None):
                    raise ConfigError(f"two rules are called `{word}`: from {taken[word]} and from {origin}")
                taken |= {rule.id: origin, rule.name: origin}
                rules[rule] = folder
        return rules

    def _read_rules(self, folder: str) -> list[Rule]:
        from ..rules.declarative import load_rule_files

        try:
            return load_rule_files(self.workspace, [folder])
        except SourceError as error:
            raise config_error(self.workspace, error) from None

    def _layers(self, document: Document, index: RuleIndex) -> Iterator[Layer]:
        yield Layer(self._settings(document, ["rules"], document.data.get("rules"), index))
        for number, override in enumerate(document.data.get("overrides") or ()):
            files = _patterns(_listed(document, ["overrides", number, "files"], override["files"]))
            settings = self._settings(document, ["overrides", number, "rules"], override["rules"], index)
            if files:
                yield Layer(settings, files)

    def _settings(
        self, document: Document, at: KeyPath, written: Mapping[Any, Any] | None, index: RuleIndex
    ) -> dict[str, RuleSetting]:
        settings: dict[str, RuleSetting] = {}
        # A family comes first, so that `L004a` wins over `L004` wherever it stands.
        for word, value in sorted((written or {}).items(), key=lambda e: len(index.find(str(e[0]))) < 2):
            if not (rules := index.find(str(word))):
                hint = self._or_plugin(index.advice(str(word)))
                raise document.error([*at, word], f"there is no rule `{word}`; {hint}")
            setting = _setting(value)
            for rule in rules:
                _check_options(
                    document, [*at, word, *([1] if isinstance(value, list) else [])], rule, setting
                )
                settings[rule.id] = settings[rule.id].then(setting) if rule.id in settings else setting
        return settings


def _setting(value: Any) -> RuleSetting:
    if isinstance(value, Mapping):
        return RuleSetting(None, None, value)
    level = value[0] if isinstance(value, list) else value
    options = value[1] if isinstance(value, list) and len(value) > 1 else {}
    if level in ("off", "on", False, True):
        return RuleSetting(level in ("on", True), None, options)
    return RuleSetting(True, Level(level.upper()), options)


def _check_options(document: Document, at: KeyPath, rule: Rule, setting: RuleSetting) -> None:
    """An option takes the kind of value that its default has."""
    for name, value in setting.options.items():
        if name not in rule.options:
            hint = advice(name, rule.options) if rule.options else "it has no options"
            raise document.error([*at, name], f"`{name}` is not an option of {rule.id}; {hint}")
        if (kind := _kind(rule.options[name])) and _kind(value) != kind:
            raise document.error([*at, name], f"the option `{name}` of {rule.id} must be {TYPE_NAMES[kind]}")


def _kind(value: object) -> str | None:
    return next((kind for kind, types in _OPTION_TYPES.items() if isinstance(value, types)), None)


_Text = tuple[Document, KeyPath, str]


def _texts(document: Document, key: str) -> list[_Text]:
    return _listed(document, [key], document.data.get(key))


def _listed(document: Document, at: KeyPath, value: str | list[str] | None) -> list[_Text]:
    if isinstance(value, str):
        return [(document, at, value)]
    return [(document, [*at, number], text) for number, text in enumerate(value or ())]


def _patterns(lines: Sequence[_Text]) -> Patterns | None:
    for document, at, line in lines:
        try:
            Patterns([line])
        except ValueError as error:
            raise document.error(at, f"`{line}` {error}") from None
    return Patterns(line for _, _, line in lines) if lines else None


def _merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    both = (key for key in later if isinstance(later[key], Mapping) and isinstance(earlier.get(key), Mapping))
    return {**earlier, **later, **{key: _merged(earlier[key], later[key]) for key in both}}
