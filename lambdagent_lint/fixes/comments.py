"""The comment that suppresses a finding."""

import ast
import re

from ..findings import Finding, Report
from ..model import Span
from ..sources.files import File
from ..sources.nodes import plain
from ..sources.text import Source
from ..suppressions import read_suppressions
from .documents import YamlDocument, is_json
from .edits import Edit, Fix, apply_edits, line_end

_INDENT = re.compile(r"[ \t]*")
_INDENT_IN_NOTEBOOK = re.compile(r'[ \t]*"(?: |\\t)*(?!%%)')


def suppression_for(report: Report, finding: Finding) -> Fix | None:
    """A comment above the finding's line; None where none can stand, as in strict JSON."""
    file = report.workspace.file(finding.path)
    if not file or not (source := file.source) or file.failure() or finding.line > len(source.lines):
        return None
    in_json, in_notebook = not file.is_code and is_json(file), file.name.endswith(".ipynb")
    if in_json and not file.name.endswith(".jsonc"):
        return None
    line = finding.line
    for string in sorted([] if in_json else _strings(file, source), reverse=True):
        if string.line < line and (line, 1) < string[3:]:
            line = string.line
    if not (indent := (_INDENT_IN_NOTEBOOK if in_notebook else _INDENT).match(source.lines[line - 1])):
        return None
    comment = f"{indent[0]}{'//' if in_json else '#'} lambdagent: ignore[{finding.rule}]"
    comment += '\\n",' if in_notebook else ""
    edit = Edit(Span(finding.path, line, 1, line, 1), comment + line_end(source, line))
    edited = File(file.path, apply_edits(source, [edit]))
    covers = any(
        found.word == finding.rule and found.lines and finding.line + 1 in found.lines
        for found in read_suppressions(edited)
    )
    if not covers or _content(edited) != _content(file):
        return None
    return Fix(f"Suppress {finding.rule} on this line", (edit,), safe=True)


def _strings(file: File, source: Source) -> list[Span]:
    if not (syntax := file.syntax):
        return [source.span(shape.start, shape.end) for shape in YamlDocument(source).strings]
    nodes = (node for statement in syntax.body for node in ast.walk(statement))
    return [syntax.span(node) for node in nodes if isinstance(node, ast.Constant | ast.JoinedStr)]


def _content(file: File) -> str:
    """What a file means, whatever its comments."""
    return repr(list(map(ast.dump, file.syntax.body)) if file.syntax else list(map(plain, file.roots)))
