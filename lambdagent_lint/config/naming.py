"""From what users write for a rule to the rule."""

import re
from collections.abc import Iterable

from .. import suggest
from ..errors import UsageError
from ..rules import Rule


class RuleIndex:
    """Finds rules by id or name, in any case. `L004` stands for L004a, L004b and so on."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = list(rules)
        self._words = {word: [rule] for rule in self.rules for word in (rule.name, rule.id)}
        families: dict[str, list[Rule]] = {}
        for rule in self.rules:
            if re.search(r"\d[a-z]$", rule.id):
                families.setdefault(rule.id[:-1], []).append(rule)
        self._words = families | self._words
        self._folded = {word.casefold(): rules for word, rules in self._words.items()}

    def find(self, word: str) -> list[Rule]:
        return self._words.get(word) or self._folded.get(word.casefold(), [])

    def advice(self, word: str) -> str:
        near = suggest.near_match(word, self._words)
        return f"did you mean `{near}`?" if near else "`lambdagent rules` lists them"

    def require(self, word: str) -> list[Rule]:
        if not (rules := self.find(word)):
            raise UsageError(f"there is no rule `{word}`; {self.advice(word)}")
        return rules
