"""What a rule author needs."""

from ..changes import Insert, Rename, Replace
from ..findings import Level
from .api import Context, Problem, Rule, rule

__all__ = ["Context", "Insert", "Level", "Problem", "Rename", "Replace", "Rule", "rule"]
