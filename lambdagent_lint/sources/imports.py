"""Who imports whom, judged from the text alone, so that unrelated files are never parsed."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from weakref import WeakKeyDictionary

from .files import File
from .workspace import ancestors

# In a notebook a line of code starts after a quote or an escaped line end.
_IMPORT = re.compile(r"import\b[ \t]*(\([^()]*\)|[^\n\"#;]*)")
_FROM = re.compile(r"from[ \t]+([\w.]+)[ \t]+(?:\\\s*)?$")
_DOTTED = re.compile(r"[\w.]+")
_IMPORTS: WeakKeyDictionary[File, frozenset[str]] = WeakKeyDictionary()


def imported_names(file: File) -> frozenset[str]:
    """The dotted names that a file imports; a relative one starts with a dot. It errs on the side of more."""
    if (known := _IMPORTS.get(file)) is None:
        names: set[str] = set()
        text = file.text.replace("\\n" if file.path.endswith(".ipynb") else "\r", "\n")
        for match in _IMPORT.finditer(text):
            before = text[max(0, match.start() - 200) : match.start()].rpartition("\n")[2]
            if source := _FROM.search(before):
                names.add(source[1])
                names.update(f"{source[1]}.{name}" for name in _DOTTED.findall(match[1]))
            elif before.strip()[-1:] in ("", '"', ";", ":"):
                names.update(_DOTTED.findall(match[1]))
        known = _IMPORTS[file] = frozenset(names)
    return known


@lru_cache(maxsize=16_384)
def in_package(name: str, pattern: str) -> bool:
    """Whether a dotted name lies in a package. `acme_*` stands for every package with that prefix."""
    if pattern.endswith("*"):
        return name.startswith(pattern[:-1])
    return name.startswith(pattern) and name[len(pattern) : len(pattern) + 1] in ("", ".")


def module_name(file: File) -> str:
    """The last part of the name that a file is imported by."""
    return os.path.basename(file.folder) if file.name == "__init__.py" else file.name.rpartition(".")[0]


def _stem(file: File) -> str:
    return file.folder if file.name == "__init__.py" else file.path.removesuffix(".py")


def _tails(name: str, word: str) -> Iterator[tuple[str, bool]]:
    """The path that an import gives for each module called `word`, and whether the import is relative."""
    parts = name.lstrip(".").split(".")
    for count in (count for count, part in enumerate(parts, 1) if part == word):
        yield os.sep + os.sep.join(parts[:count]), name[0] == "."


class ImportIndex:
    def __init__(self, files: Sequence[File]) -> None:
        self.files = files
        self._importers: dict[str, dict[File, list[File]]] = {}
        self._users: dict[tuple[str, ...], dict[File, None]] = {}

    @cached_property
    def _by_part(self) -> dict[str, list[File]]:
        """The files whose imports hold each word."""
        index: dict[str, list[File]] = defaultdict(list)
        for file in self.files:
            for part in {part for name in imported_names(file) for part in name.split(".")}:
                index[part].append(file)
        return index

    @cached_property
    def by_module_name(self) -> dict[str, list[File]]:
        index: dict[str, list[File]] = defaultdict(list)
        for file in self.files:
            if file.path.endswith(".py"):
                index[module_name(file)].append(file)
        return index

    def using(self, packages: Iterable[str]) -> dict[File, None]:
        """The files that import from any of the packages, in order."""
        if (patterns := tuple(packages)) not in self._users:
            starts = tuple(pattern.partition(".")[0].rstrip("*") for pattern in patterns)
            candidates = {
                f for word, files in self._by_part.items() if word.startswith(starts) for f in files
            }
            self._users[patterns] = {
                file: None
                for file in self.files
                if file in candidates
                and any(
                    in_package(n, p) for n in imported_names(file) if n.startswith(starts) for p in patterns
                )
            }
        return self._users[patterns]

    def importers(self, file: File) -> list[File]:
        """The files that may import a file directly."""
        word = module_name(file)
        if word not in self._importers:
            self._importers[word] = self._importers_of_namesakes(word)
        return self._importers[word].get(file, [])

    def _importers_of_namesakes(self, word: str) -> dict[File, list[File]]:
        """A module is found from a folder above the import, or else as the only one of its dotted name."""
        by_stem = {_stem(file): file for file in self.by_module_name.get(word, ())}
        ending_in = cache(lambda tail: [file for stem, file in by_stem.items() if stem.endswith(tail)])
        importers: dict[File, list[File]] = defaultdict(list)
        for user in self._by_part.get(word, ()) if by_stem else ():
            found: dict[File | None, None] = {}
            for tail, is_relative in {
                pair for name in imported_names(user) if word in name for pair in _tails(name, word)
            }:
                if len(matches := ending_in(tail)) == 1 and not is_relative:
                    found[matches[0]] = None
                elif matches:
                    tops = (top + inner for top in ancestors(user.folder) for inner in ("", f"{os.sep}src"))
                    found |= dict.fromkeys(by_stem.get(top + tail) for top in tops)
            for file in filter(None, found):
                importers[file].append(user)
        return importers

    def loaded_with(
        self, groups: Mapping[str, Iterable[File]], among: Iterable[File]
    ) -> dict[str, set[File]]:
        """For each group, those of `among` that one program may load together with one of its files."""
        imports: dict[File, list[File]] = defaultdict(list)
        for file in among if groups else ():
            for user in self.importers(file):
                imports[user].append(file)
        return {key: _closure(self.reaching(files), imports.__getitem__) for key, files in groups.items()}

    def reaching(self, files: Iterable[File]) -> set[File]:
        """The files, and all that may import one of them, directly or not."""
        return _closure(files, self.importers)


def _closure(files: Iterable[File], linked: Callable[[File], list[File]]) -> set[File]:
    found = set(files)
    queue = list(found)
    while queue:
        new = [file for file in linked(queue.pop()) if file not in found]
        queue += new
        found.update(new)
    return found
