"""Splits a selection into parts that are linted apart, so that a large tree is never in memory at once."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..sources.files import File
from ..sources.imports import module_name
from ..sources.workspace import ancestors
from .api import Extractor
from .selection import Selection, entrypoint_modules

PART_CHARACTERS = 600_000  # of Python code
_TEST = re.compile(r"test_.*\.py|.*_test\.py|conftest\.py")
_DATA_SUFFIX = re.compile(r"\.(?:ya?ml|jsonc?)\b")
_NAME_BEFORE = re.compile(r"[\w.-]+$")


def split(whole: Selection, extractors: Sequence[Extractor]) -> list[Selection]:
    """The product, then its tests: how a test starts an agent says nothing about how the product does."""
    tests = {file for file in whole.code if _is_test(file, whole)}
    product = _keeping(whole, set(whole.targets + whole.data + whole.code) - tests)
    product.tests = {file.path for file in tests}
    parts = [product]
    if _size(product.code) > PART_CHARACTERS:
        parts = [_keeping(product, files) for files in _batches(_independent_groups(product), product.code)]
    signs = {file: _signs(file, whole, extractors) for file in whole.targets if file in tests}
    defining = [file for file, own in signs.items() if any(map(file.mentions, own))]
    for batch in _batches(([file] for file in defining), defining):
        part = _keeping(whole, batch)
        part.tests, part.only_tests = {file.path for file in batch}, True
        part.signs = tuple({sign for file in batch for sign in signs[file]})
        parts.append(part)
    return parts


def _is_test(file: File, whole: Selection) -> bool:
    """A script that is only named like a test, or that the product imports, is part of the product."""
    if not _TEST.fullmatch(file.name) or not (file.name == "conftest.py" or file.mentions("def test")):
        return False
    return all(_TEST.fullmatch(user.name) for user in whole.imports.importers(file))


def _signs(file: File, whole: Selection, extractors: Sequence[Extractor]) -> list[str]:
    used = (extractor for extractor in extractors if file in whole.imports.using(extractor.modules))
    return [sign for extractor in used for sign in extractor.constructors]


def _keeping(whole: Selection, files: set[File]) -> Selection:
    targets, data, code = (
        [f for f in listed if f in files] for listed in (whole.targets, whole.data, whole.code)
    )
    return replace(whole, targets=targets, data=data, code=code)


def weight(part: Selection) -> int:
    """Roughly how long a part takes. Most of a test file is never evaluated."""
    return _size(part.code + part.data) // (4 if part.only_tests else 1)


def _size(files: Iterable[File]) -> int:
    # A notebook is mostly output and prose.
    return sum(len(file.text) // (8 if file.name.endswith(".ipynb") else 1) for file in files)


def _batches(groups: Iterable[list[File]], code: list[File]) -> Iterator[set[File]]:
    counted = set(code)
    batch: set[File] = set()
    size = 0
    for group in groups:
        batch.update(group)
        size += _size(file for file in group if file in counted)
        if size > PART_CHARACTERS:
            yield batch
            batch, size = set(), 0
    if batch:
        yield batch


def _independent_groups(whole: Selection) -> list[list[File]]:
    """Folders belong together if a file in one imports or names a file in the other."""
    links: dict[str, set[str]] = defaultdict(set)
    for first, second in _links(whole):
        links[first].add(second)
        links[second].add(first)
    by_folder: dict[str, list[File]] = defaultdict(list)
    for file in dict.fromkeys(whole.targets + whole.data + whole.code):
        by_folder[file.folder].append(file)
    groups, seen = [], set[str]()
    for start in sorted(by_folder):
        folders = [] if start in seen else [start]
        seen.add(start)
        for folder in folders:
            folders += links[folder] - seen
            seen |= links[folder]
        groups.append([file for folder in folders for file in by_folder.get(folder, ())])
    return groups


def _links(whole: Selection) -> Iterator[tuple[str, str]]:
    involved = set(whole.code)
    folders_of: dict[str, list[str]] = defaultdict(list)
    for file in whole.code:
        folders_of[module_name(file)].append(file.folder)
        yield from ((file.folder, user.folder) for user in whole.imports.importers(file) if user in involved)
    for file in whole.data:
        folders_of[file.name].append(file.folder)
    used = {file.folder for file in whole.data + whole.code}
    yield from (
        (file.folder, above) for file in whole.data if (above := os.path.dirname(file.folder)) in used
    )
    for file in whole.data + whole.code:
        for name in {*_data_names(file.text), *(() if file.is_code else entrypoint_modules(file))}:
            # Of several files with that name, the nearest are meant.
            for top in ancestors(file.folder) if name in folders_of else ():
                if near := [
                    folder
                    for folder in folders_of[name]
                    if f"{folder}{os.sep}".startswith(os.path.join(top, ""))
                ]:
                    yield from ((file.folder, folder) for folder in near)
                    break


def _data_names(text: str) -> Iterator[str]:
    for suffix in _DATA_SUFFIX.finditer(text):
        if stem := _NAME_BEFORE.search(text, max(0, suffix.start() - 80), suffix.start()):
            yield stem[0] + suffix[0]
