"""Runs the extractors on a project, and adds the facts that hold for a definition in any framework."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..analysis.credentials import SIGN
from ..model import Definition, Fact, Namespace, Setting, Span, Term, Unparsable, walk, written
from ..sources.files import File
from ..sources.nodes import Map, Node, Scalar, Seq, text_of
from ..sources.text import SourceError
from .api import Extractor
from .project import Project


@dataclass
class Extraction:
    terms: list[Term] = field(default_factory=list)
    facts: list[tuple[str, Fact]] = field(default_factory=list)  # those of no term, with their framework
    files: dict[str, str] = field(default_factory=dict)
    unread: list[SourceError] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def extract(project: Project, extractors: Sequence[Extractor]) -> Extraction:
    found = Extraction(files=project.claimed)
    for extractor in sorted(extractors, key=lambda e: e.fallback):
        try:
            items = list(project.lowering(extractor).extract()) if project.uses(extractor) else []
            _record(found, extractor.name, items)
        except Exception as error:
            span = _last_read(error)
            if isinstance(error, RecursionError) and span:
                found.unread.append(
                    SourceError("refusal", "it passes the limit of Python's own nesting", span)
                )
            else:
                where = (
                    f"on {project.workspace.relative(span.path)}:{span.line}"
                    if span
                    else f"in {project.root}"
                )
                found.failures.append(f"the {extractor.name} extractor failed {where}: {error!r}")
    wanted = {extractor.name for extractor in extractors}
    for file in project.code_files:
        if (framework := project.framework_of(file)) in wanted and (failure := file.failure()):
            if failure.kind == "syntax":
                _record(found, str(framework), list(project.definition(file)))
            else:
                found.unread.append(failure)
    for path, framework in found.files.items():
        if defining := project.file(path):
            found.facts += [(framework, fact) for fact in _survey(defining)]
            if defining.error and defining.error.kind != "syntax" and defining.error not in found.unread:
                found.unread.append(defining.error)
    found.unread += [
        f.error for f in project.targets if f.error and not f.text and f.error not in found.unread
    ]
    if project.code_files and "python" in vars(project):
        found.unread += project.python.refusals
    return found


def _last_read(error: Exception) -> Span | None:
    """The place of the last of the user's values that was at hand when an extractor raised."""
    from traceback import walk_tb

    values = (value for frame, _ in walk_tb(error.__traceback__) for value in frame.f_locals.values())
    spans = [value.span for value in values if isinstance(value, Node | Term) and value.span.path]
    return spans[-1] if spans else None


def _record(found: Extraction, framework: str, items: list[Term | Fact]) -> None:
    terms = [item for item in items if isinstance(item, Term)]
    found.terms += terms
    for term in walk(*terms):
        if term.span.path and not term.implicit:
            found.files.setdefault(term.span.path, term.framework)
    for fact in (item for item in items if isinstance(item, Fact)):
        found.facts.append((framework, fact))
        if isinstance(fact, Definition | Unparsable):
            found.files.setdefault(fact.path if isinstance(fact, Definition) else fact.at.path, framework)


def _survey(file: File) -> Iterator[Fact]:
    if not file.is_code:
        seen: set[int] = set()
        for root in file.roots:
            yield from _survey_node("", root, seen)
    elif file.syntax:
        from ..sources.python.strings import named_strings

        yield from (_setting(key, scalar) for key, scalar in named_strings(file.syntax, SIGN))


def _survey_node(key: str, node: Node, seen: set[int]) -> Iterator[Fact]:
    if id(node) in seen:  # an alias
        return
    seen.add(id(node))
    if isinstance(node, Scalar) and isinstance(node.value, str):
        yield _setting(key, node)
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _survey_node(key, item, seen)
    elif isinstance(node, Map):
        for pair in node.repeated:
            names = [written(str(repeat.value), repeat.span) for repeat in pair]
            yield Namespace(
                kind="key", names=names, owner="this mapping", consequence="only the last one counts"
            )
        for name, entry in node.entries.items():
            # In a list of variables, `{name: API_KEY, value: ...}` is a key and its value.
            label = text_of(node.get("name") or node.get("key")) or key if name == "value" else str(name)
            yield from _survey_node(label, entry.value, seen)


def _setting(key: str, scalar: Scalar) -> Setting:
    return Setting(key=key, value=written(scalar.value, scalar.literal or scalar.span))
