"""Recognises a Dify export, and hands it to the reader for its mode."""

import re
from collections.abc import Iterator

from ...model import Choice, Fact, Step, Term
from ...sources.files import File
from ...sources.nodes import Map
from ...sources.text import Source
from ..api import Lowering
from ..fields import Fields
from . import known
from .prompt_apps import lower_prompt_app
from .reading import is_slip, text
from .workflows import lower_workflow

_READ_MODES = (*known.GRAPH_MODES, *known.PROMPT_MODES)
_MODES = (*_READ_MODES, *known.UNREAD_MODES)
_PROMPT_APP_KEYS = ("pre_prompt", "user_input_form", "agent_mode", "prompt_type", "dataset_configs")
_SIGNS = (
    r'(?m)^app:|"app"\s*:',
    rf"""\bmode"?: *["']?(?:{"|".join(_READ_MODES)})\b""",
    rf'\b(?:graph|{"|".join(_PROMPT_APP_KEYS)})"?:',
)
_TEMPLATE_LINE = r"(?m)^[ \t]*(?:\{%|\{\{-)"


class DifyLowering(Lowering):
    def extract(self) -> Iterator[Term | Fact]:
        for file in self.project.documents(known.FRAMEWORK):
            exports = [top for root in file.roots if _is_export(top := Fields(root, "the app"))]
            if exports or (file.error and _looks_like_export(file)):
                yield from self.project.definition(file)
            for top in exports:
                assert file.source
                yield _lower(top, file.source, file.name)


def _is_export(top: Fields) -> bool:
    """Many programs have an `app.mode`, so a second sign is needed. Early exports have no `kind`."""
    kind, mode = text(top, "kind"), text(top.section("app"), "mode")
    config = top.section("model_config")
    has_body = "nodes" in top.section("workflow").section("graph") or (
        any(key in config for key in _PROMPT_APP_KEYS) or "completion_params" in config.section("model")
    )
    if kind in ("app", "rag_pipeline"):
        return has_body or mode in _MODES
    return has_body and bool(mode)


def _looks_like_export(file: File) -> bool:
    """Whether a file that could not be parsed is an export, and not a template that makes one."""
    return all(re.search(sign, file.text) for sign in _SIGNS) and not re.search(_TEMPLATE_LINE, file.text)


def _lower(top: Fields, source: Source, file_name: str) -> Term:
    app = top.section("app")
    mode, name = text(app, "mode"), text(app, "name") or file_name
    top.owner = app.owner = f"app `{name}`"
    body = "workflow" if mode in known.GRAPH_MODES else "model_config"
    span = app.site("name")
    term: Term
    if mode in _READ_MODES and isinstance(top.node(body), Map):
        lower = lower_workflow if body == "workflow" else lower_prompt_app
        term = lower(top.section(body), mode, name, span, source)
    else:
        term = Step(name=name, framework=known.FRAMEWORK, span=span, noun="app", opaque=True)
    term.description = text(app, "description")
    if text(top, "kind") != "rag_pipeline":
        term.facts += _import_checks(top, app, body)
    if tuple(map(int, re.findall(r"\d{1,9}", text(top, "version")))) > known.NEWEST_DSL:
        term.facts = [fact for fact in term.facts if not isinstance(fact, Choice)]
    return term


def _import_checks(top: Fields, app: Fields, body: str) -> Iterator[Fact]:
    refused = known.NOT_IMPORTED
    mode = text(app, "mode")
    yield from top.kinds({"version": str}, consequence=refused, remedy="write it as a string, such as 0.4.0")
    yield app.demand(
        app.given("mode") is not False,
        "mode",
        "needs `app.mode`",
        consequence=refused,
        remedy="add the mode, such as `workflow` or `advanced-chat`",
    )
    if mode in _READ_MODES:
        yield from top.kinds({body: dict}, consequence=refused)
        yield app.demand(
            top.given(body) is not False,
            "mode",
            f"needs `{body}`, because its mode is `{mode}`",
            consequence=refused,
            remedy=f"add `{body}`, or change the mode",
        )
    elif is_slip(mode, _READ_MODES):  # any other may be new
        yield app.choice("mode", _MODES, consequence=refused)
