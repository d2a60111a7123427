"""The built-in rules, as a plugin: one file each."""

import os
from importlib import import_module

from ...hooks import hookimpl
from ..api import Rule


@hookimpl
def lambdagent_rules() -> list[Rule]:
    names = [name[:-3] for name in os.listdir(__path__[0]) if name.endswith(".py") and name[0] != "_"]
    return sorted((import_module(f"{__name__}.{name}").check for name in names), key=lambda rule: rule.id)
