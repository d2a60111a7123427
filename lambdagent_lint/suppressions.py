"""Comments that silence a rule: `# lambdagent: ignore[RULE] reason` and `ignore-file`."""

import io
import re
import tokenize
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import yaml

from .findings import Finding
from .model import Fact, Span
from .sources.files import JSON_SUFFIXES, File
from .sources.text import Source

_DIRECTIVE = re.compile(
    r"(?:#|//)[ \t]*lambdagent:[ \t]*(?P<verb>(?:ign|disable|noqa)[\w-]*)"
    r"(?:[ \t]*\[(?P<rules>[^\]\r\n]*)\])?(?P<reason>[^#\r\n]*)"
)
_JSON_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\r\n])*"?|//[^\r\n]*')
_NOT_CODE = re.compile(r"\s*(?:#|//|$)")


@dataclass(kw_only=True, eq=False)
class Suppression(Fact):
    """One rule in one comment. `word` is empty if the comment is malformed."""

    word: str
    at: Span
    comment: Span
    covered: Span  # it silences the findings that start in here
    whole_file: bool
    has_reason: bool
    rules: set[str] = field(default_factory=set)  # the ids that `word` stands for
    advice: str = ""  # what to write instead, if it stands for none
    stale: bool = False  # its rules ran, and found nothing here

    @property
    def lines(self) -> range | None:
        """Those of `covered`; None is the whole file."""
        return None if self.whole_file else range(self.covered.line, self.covered.end_line + 1)


def silenced_by(
    comments: Iterable[Suppression], findings: Iterable[Finding]
) -> dict[Suppression, list[Finding]]:
    """The findings of one file that each of its comments silences."""
    by_rule: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=_start):
        by_rule[finding.rule].append(finding)

    def within(found: list[Finding], span: Span) -> list[Finding]:
        return found[bisect_left(found, span[1:3], key=_start) : bisect_right(found, span[3:], key=_start)]

    return {
        comment: [
            finding
            for rule in comment.rules
            for span in (comment.covered, comment.comment)
            for finding in within(by_rule[rule], span)
        ]
        for comment in comments
    }


def _start(finding: Finding) -> tuple[int, int]:
    return finding.line, finding.column


def read_suppressions(file: File) -> Iterator[Suppression]:
    if not (saved := file.source) or not file.mentions("lambdagent:"):
        return
    if file.error and file.error.kind == "refusal":
        return
    # A notebook's comments are those of its code, whose lines need not be lines of the file.
    notebook = file.syntax if file.name.endswith(".ipynb") else None
    source = notebook.code if notebook else saved
    place = notebook.saved if notebook else lambda span: span
    strings = _strings(source, is_python=bool(notebook) or file.name.endswith(".py"))
    code_lines = [number for number, line in enumerate(source.lines, 1) if not _NOT_CODE.match(line)]
    code_lines.append(len(source.lines))
    offset = 0
    while match := _DIRECTIVE.search(source.text, offset):
        comment = source.span(match.start(), match.start() + len(match[0].rstrip()))
        before = bisect_right(strings, comment[1:3], key=lambda string: string[1:3])
        if before and comment[1:3] < strings[before - 1][3:]:
            offset = match.start() + 1
            continue
        offset = match.start("reason")
        own = _covered(code_lines[bisect_left(code_lines, comment.line)], strings)  # below a lone comment
        covered = place(Span(file.path, own[0], 1, own[-1], len(source.lines[own[-1] - 1]) + 1))
        if whole_file := match["verb"] == "ignore-file":
            covered = saved.span(0, len(saved.text))
        has_reason = bool(re.search(r"\w", match["reason"]))
        well_formed = match["verb"] in ("ignore", "ignore-file") and match["rules"] is not None
        words = re.compile(r"[^\s,]+").finditer(source.text, *match.span("rules")) if well_formed else ()
        for word, at in [(w[0], source.span(*w.span())) for w in words] or [("", comment)]:
            yield Suppression(
                word=word,
                at=place(at),
                comment=place(comment),
                covered=covered,
                whole_file=whole_file,
                has_reason=has_reason,
            )


def _covered(line: int, strings: list[Span]) -> range:
    """A line, and the rest of a string that is partly on it. The strings are in order."""
    first = last = line
    while (at := bisect_right(strings, last, key=lambda s: s.line)) and strings[at - 1].end_line > last:
        last = strings[at - 1].end_line
    while (at := bisect_left(strings, first, key=lambda s: s.line)) and strings[at - 1].end_line >= first:
        first = strings[at - 1].line
    return range(first, last + 1)


def _strings(source: Source, is_python: bool) -> list[Span]:
    """Where a `#` starts no comment. In a file that does not parse, those before the mistake."""
    if not is_python and (source.path.endswith(JSON_SUFFIXES) or source.text.lstrip().startswith("{")):
        found = _JSON_STRING_OR_COMMENT.finditer(source.text)
        return [source.span(*match.span()) for match in found if match[0].startswith('"')]
    strings: list[Span] = []
    with suppress(tokenize.TokenError, SyntaxError, yaml.YAMLError, UnicodeError):
        for string in _python_strings(source) if is_python else _yaml_strings(source):
            strings.append(string)
    return strings


def _python_strings(source: Source) -> Iterator[Span]:
    for token in tokenize.generate_tokens(io.StringIO(source.text, newline=None).readline):
        if "STRING" in tokenize.tok_name[token.type]:
            (line, column), (end_line, end_column) = token.start, token.end
            yield Span(source.path, line, column + 1, end_line, end_column + 1)


def _yaml_strings(source: Source) -> Iterator[Span]:
    for token in yaml.scan(source.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(token, yaml.ScalarToken):
            start = token.start_mark.index
            text = source.text[start : token.end_mark.index].rstrip()
            # A comment may follow the `|` that opens a block.
            header = re.split(r"[\r\n]", text, maxsplit=1)[0] if token.style in ("|", ">") else ""
            yield source.span(start + len(header), start + len(text))
