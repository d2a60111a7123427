"""The hooks. A plugin needs only those that it has a use for."""

from typing import Any

from lambdagent_lint import hookimpl
from lambdagent_lint.extractors import Extractor
from lambdagent_lint.formatters import Formatter
from lambdagent_lint.rules import Rule

from .extractor import BotLowering
from .formatter import render_csv
from .rules import too_many_tools


@hookimpl
def lambdagent_rules() -> list[Rule]:
    return [too_many_tools]


@hookimpl
def lambdagent_presets() -> dict[str, Any]:
    return {"acme": {"extends": "recommended", "rules": {"ACME100": ["error", {"max": 5}], "L010": "error"}}}


@hookimpl
def lambdagent_formatters() -> list[Formatter]:
    return [Formatter("csv", render_csv)]


@hookimpl
def lambdagent_extractors() -> list[Extractor]:
    return [Extractor("acme", BotLowering, markers=("acme_bot",))]
