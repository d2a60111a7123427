"""Which release of a framework a project uses."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from .files import File
from .workspace import Workspace, ancestors

T = TypeVar("T")
_Number = tuple[int, ...]
_LOCKS = ("uv.lock", "poetry.lock", "pdm.lock")
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([^;#)\\@]*)")
_CLAUSE = re.compile(r"(===|==|~=|>=|<=|!=|<|>|\^|~)?\s*v?(\d{1,20}(?:\.\d{1,20})*)(\.\*)?")
_PIP_INSTALL = re.compile(r"pip3? install ([^\n]*)")


def _number(version: str) -> _Number:
    return (*map(int, version.split(".")), 0, 0)[:3]


def _after(version: str, places: int) -> _Number:
    """The first release that differs from `version` in its first `places` numbers."""
    head = _number(version)[: max(1, min(places, 3))]
    return (*head[:-1], head[-1] + 1, 0, 0)[:3]


@dataclass(frozen=True, slots=True)
class Release:
    """The releases that a project may be using. With no pin, that is the newest one."""

    lowest: _Number | None = None
    below: _Number | None = None
    pin: str = ""  # as the project spells it: "crewai==0.30.11"

    def may_precede(self, version: str) -> bool:
        """Whether the project may be on a release older than `version`."""
        return bool(self.pin) and (self.lowest is None or self.lowest < _number(version))

    def may_reach(self, version: str) -> bool:
        """Whether the project may be on `version` or a later release."""
        return self.below is None or self.below > _number(version)

    def pick(self, since: Mapping[str, T]) -> T:
        """From `{first release: value}`, oldest first, the value in the newest release that is allowed."""
        allowed = [value for version, value in since.items() if self.may_reach(version)]
        return allowed[-1] if allowed else next(iter(since.values()))


def parse_release(name: str, specifier: str) -> Release:
    lows: list[_Number] = []
    highs: list[_Number] = []
    for operator, version, wildcard in _CLAUSE.findall(re.sub(r"(?<=\d)\.?[a-z]+\d*", "", specifier)):
        places = version.count(".") + 1
        if operator not in ("<", "<=", "!="):
            lows.append(_number(version))
        if operator == "<":
            highs.append(_number(version))
        elif operator in ("", "==", "===", "<="):
            highs.append(_after(version, places if wildcard else 3))
        elif operator in ("~=", "~"):
            highs.append(_after(version, places - 1 if operator == "~=" else min(places, 2)))
        elif operator == "^":
            highs.append(_after(version, next((i for i, n in enumerate(_number(version), 1) if n), places)))
    if not lows and not highs:
        return Release()
    specifier = specifier.strip()
    pin = name + ("==" if specifier[0].isdigit() else "") + specifier
    return Release(max(lows, default=None), min(highs, default=None), pin)


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


class Pins:
    """Reads lock files, `pyproject.toml`, `requirements*.txt` and a notebook's `pip install` lines."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._read_toml = cache(read_toml)
        self._folders: dict[str, dict[str, str]] = {}

    def release(self, path: str, *distributions: str) -> Release:
        """What the nearest declaration of any of `distributions` allows for the file at `path`."""
        for pins in self._declarations(path):
            for name in distributions:
                if (specifier := pins.get(_canonical(name))) is not None:
                    return parse_release(name, specifier)
        return Release()

    def project_name(self, folder: str) -> str:
        """The distribution that the `pyproject.toml` in `folder` builds."""
        name = _at(self._toml(folder, "pyproject.toml"), "project", "name")
        return _canonical(name) if isinstance(name, str) else ""

    def _declarations(self, path: str) -> Iterator[dict[str, str]]:
        if path.endswith(".ipynb") and (notebook := self._workspace.file(path)):
            words = " ".join(_PIP_INSTALL.findall(notebook.text)).replace("\\n", " ")
            yield {name: pin for name, pin in _requirements(re.split(r"[\s\"'\\]+", words)) if pin}
        for folder in ancestors(os.path.dirname(path)):
            if folder not in self._folders:
                self._folders[folder] = self._read_folder(folder)
            yield self._folders[folder]
            if ".git" in self._workspace.listing(folder):
                return

    def _read_folder(self, folder: str) -> dict[str, str]:
        pins: dict[str, str] = {}
        for name, specifier in self._declared(folder):
            pins[name] = pins.get(name) or specifier
        return pins

    def _declared(self, folder: str) -> Iterator[tuple[str, str]]:
        """Names and specifiers, the most exact source first."""
        for lock in _LOCKS:
            if file := self._file(folder, lock):
                for name, version in re.findall(r'^name = "(.+)"\r?\nversion = "(.+)"', file.text, re.M):
                    yield _canonical(name), version
        pyproject = self._toml(folder, "pyproject.toml")
        for group in (("project", "optional-dependencies"), ("dependency-groups",)):
            extras = _at(pyproject, *group)
            lists = [
                _at(pyproject, "project", "dependencies"),
                *(extras.values() if isinstance(extras, dict) else ()),
            ]
            yield from _requirements([line for one in lists if isinstance(one, list) for line in one])
        for table in (
            _at(pyproject, "tool", "poetry", "dependencies"),
            _at(self._toml(folder, "Pipfile"), "packages"),
        ):
            for name, wanted in table.items() if isinstance(table, dict) else ():
                yield _canonical(name), str(wanted.get("version", "") if isinstance(wanted, dict) else wanted)
        for name in sorted(self._workspace.listing(folder), key=len):
            if (
                name.startswith("requirements")
                and name.endswith(".txt")
                and (file := self._file(folder, name))
            ):
                yield from _requirements(list(file.text.splitlines()))

    def _file(self, folder: str, name: str) -> File | None:
        return self._workspace.file(os.path.join(folder, name))

    def _toml(self, folder: str, name: str) -> dict[str, Any]:
        return self._read_toml(self._file(folder, name))


def read_toml(file: File | None) -> dict[str, Any]:
    """A TOML file as data; empty if it is missing or broken."""
    if file is None:
        return {}
    import tomllib

    try:
        return tomllib.loads(file.text)
    except (ValueError, RecursionError):
        return {}


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _requirements(lines: list[Any]) -> Iterator[tuple[str, str]]:
    for line in lines:
        if isinstance(line, str) and (match := _REQUIREMENT.match(line)):
            specifier = match[2].strip()
            yield _canonical(match[1]), specifier if specifier[:1] in "<>=~!" else ""
