"""Rule files to rules."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from ...findings import Level
from ...model import Pipeline, Span, Term
from ...model.printing.layout import TERMS
from ...sources.files import JSON_SUFFIXES, YAML_SUFFIXES
from ...sources.nodes import Map, Node, is_null, plain
from ...sources.text import SourceError
from ...sources.workspace import Workspace
from ...suggest import listing, near_match
from ..api import Problem, Rule
from .evaluation import Expression, Undecided, View
from .expressions import compile_expression

_QUOTE = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_QUOTING = "put the whole value in double quotes, or after `>-` on a line of its own"


def load_rule_files(workspace: Workspace, folders: Iterable[str]) -> list[Rule]:
    """The rules in the YAML and JSON files of some folders, one a document. A mistake raises SourceError."""
    rules: list[Rule] = []
    owners: dict[str, Span] = {}
    for root in _documents(workspace, folders):
        document = _validated(root)
        for key in ("id", "name"):
            word, site = plain(document.get(key)), document.entries[key].site
            if (first := owners.setdefault(word.casefold(), document.span)) != document.span:
                where = f"{workspace.relative(first.path)}:{first.line}"
                raise SourceError("syntax", f"two rules are called `{word}`; the other is at {where}", site)
        rules.append(_rule(document))
    return rules


def _documents(workspace: Workspace, folders: Iterable[str]) -> Iterator[Node]:
    for folder in dict.fromkeys(map(workspace.absolute, folders)):
        for name in sorted(workspace.listing(folder)):
            file = workspace.file(os.path.join(folder, name))
            if file and name.endswith(YAML_SUFFIXES + JSON_SUFFIXES) and not name.startswith("."):
                if failure := file.failure():
                    line = file.source.lines[failure.span.line - 1] if file.source else ""
                    hint = f"; {_QUOTING}" if re.match(r"(when|at|message|fix): ", line) else ""
                    raise SourceError(failure.kind, failure.reason + hint, failure.span)
                yield from (root for root in file.roots if not is_null(root))


@cache
def _schema() -> Any:
    return json.loads(files("lambdagent_lint").joinpath("schemas/rule.json").read_text(encoding="utf-8"))


def _validated(root: Node) -> Map:
    from jsonschema import Draft202012Validator

    if not isinstance(root, Map):
        raise SourceError("syntax", "a rule is a mapping; separate several rules with `---`", root.span)
    for first, again in root.repeated:
        raise SourceError("syntax", f"`{again.value}` is already set on line {first.span.line}", again.span)
    data, known = plain(root), _schema()["properties"]
    for name, (key, value, _) in root.entries.items():
        if name not in known:
            raise SourceError("syntax", f"`{name}` is not a key of a rule; {_advice(name, known)}", key.span)
        if type(value) is Node:
            raise SourceError("syntax", f"YAML reads a leading `!` as a tag; {_QUOTING}", value.span)
    for error in Draft202012Validator(_schema()).iter_errors(data):
        if not error.path:
            missing = listing(key for key in _schema()["required"] if key not in data)
            raise SourceError("syntax", f"the rule needs {missing}", root.span)
        name = error.path[0]
        if choices := known[name].get("enum"):
            reason = f"cannot be `{data[name]}`; {_advice(data[name], choices)}"
        elif error.validator == "type":
            reason = f"must be a text; {_QUOTING}"
        else:
            reason = f"is not valid: {known[name]['description']}"
        raise SourceError("syntax", f"`{name}` {reason}", root.entries[name].site)
    return root


def _advice(word: object, known: Iterable[object]) -> str:
    names = [str(name) for name in known if name != "$schema"]
    near = near_match(str(word), names)
    return f"did you mean `{near}`?" if near else f"use {listing(names, 'or', 12)}"


def _rule(document: Map) -> Rule:
    data = plain(document)
    kind = data["for"]
    records = [r for r in TERMS.values() if kind in ("term", "pipeline", vars(r.cls).get("kind", "step"))]

    def compiled(key: str, text: str) -> Expression:
        try:
            return compile_expression(text, records)
        except ValueError as error:
            place = f"`{key}`" if text == data[key] else f"`{{{text}}}` in `{key}`"
            raise SourceError(
                "syntax", f"{place} cannot be used: {error}", document.entries[key].site
            ) from None

    when = compiled("when", data["when"])
    at = compiled("at", data["at"]) if "at" in data else None
    quoted = {
        text: compiled(key, text)
        for key in ("message", "fix")
        for text in _QUOTE.findall(data.get(key, ""))
        if text
    }

    def check(subject: Term | Pipeline) -> Iterator[Problem]:
        term = subject.term if isinstance(subject, Pipeline) else subject
        if kind not in ("term", "pipeline", term.kind):
            return
        view = View(term)
        try:
            if not view.holds(when):
                return
        except Undecided:
            return
        span, is_written = view.locate(at) if at else (None, False)
        if term.implicit and kind != "pipeline" and not is_written:
            return  # the user wrote nothing that they could change

        def filled(text: str) -> str:
            return _QUOTE.sub(lambda m: _worded(view, quoted[m[1]]) if m[1] else m[0][0], text).strip()

        yield Problem(filled(data["message"]), span, filled(data.get("fix", "")))

    return Rule(
        id=data["id"],
        name=data["name"],
        severity=Level(data.get("severity", "warn").upper()),
        meaning=data.get("meaning", "project policy"),
        check=check,
        subject=Pipeline if kind == "pipeline" else Term,
        docs=data.get("docs", f"{data['message'].strip()}\n\nIt fires when: {data['when']}").strip(),
    )


def _worded(view: View, expression: Expression) -> str:
    try:
        value = view.whole(view.value(expression))
    except Undecided:
        return "unknown"
    items = value if isinstance(value, list) else [] if value is None else [value]
    return ", ".join(i if isinstance(i, str) else json.dumps(i, ensure_ascii=False) for i in items) or "none"
