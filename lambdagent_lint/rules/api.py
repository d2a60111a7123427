"""How a rule is declared."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ..changes import Change
from ..findings import Level, RuleInfo
from ..model import Fact, Span


@dataclass
class Problem:
    """What a rule yields. The host adds the rule's identity and turns it into a finding."""

    message: str
    at: Span | None  # None points at the term that is being checked
    help: str
    related: Sequence[tuple[Span | None, str]] = ()
    level: Level | None = None  # moves this one finding from the rule's usual level
    change: Change | None = None
    cause: str = ""  # problems of one rule at one span are one finding unless their causes differ


@dataclass(frozen=True)
class Context:
    """A rule's optional second parameter."""

    options: Mapping[str, Any]
    cost: Mapping[str, Any]  # the `cost` section of the configuration
    options_of: Callable[[str], Mapping[str, Any]]  # another rule's options by its id; empty if it is off


Check = Callable[..., Iterable[Problem]]


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    name: str
    severity: Level
    meaning: str
    check: Check
    subject: Any  # the class, or union of classes, of the terms, facts or pipelines that it checks
    options: Mapping[str, Any] = field(default_factory=dict)  # each option and its default
    docs: str = ""

    @property
    def info(self) -> RuleInfo:
        summary, _, explanation = self.docs.partition("\n\n")
        return RuleInfo(self.id, self.name, self.severity, self.meaning, summary or self.name, explanation)

    def run(self, subject: object, context: Context) -> Iterable[Problem]:
        return self.check(subject, context) if self.check.__code__.co_argcount > 1 else self.check(subject)


def rule(
    id: str,
    name: str,
    *,
    severity: Literal["error", "warn", "info"],
    meaning: str,
    options: Mapping[str, Any] | None = None,
) -> Callable[[Check], Rule]:
    """Make a rule of a function. Its first parameter's annotation says what it is called for."""

    def declare(check: Check) -> Rule:
        subject = inspect.get_annotations(check, eval_str=True)[check.__code__.co_varnames[0]]
        docs = inspect.cleandoc(check.__doc__ or "")
        return Rule(id, name, Level(severity.upper()), meaning, check, subject, options or {}, docs)

    return declare


def level_of(fact: Fact) -> Level:
    return Level.ERROR if fact.fatal else Level.WARN


def with_consequence(message: str, fact: Fact) -> str:
    return f"{message}; {fact.consequence}" if fact.consequence else message
