"""Writes docs/rules.md from the docstrings of the built-in rules."""

from pathlib import Path

from lambdagent_lint.rules import Rule
from lambdagent_lint.rules.builtin import lambdagent_rules
from lambdagent_lint.rules.manual import describe

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
INTRODUCTION = """\
<!-- Written by scripts/describe_rules.py from the docstrings in lambdagent_lint/rules/builtin/. -->
# Rules

Each rule checks the normalized model, so it applies to every framework where its meaning does, whichever
one its example is written in. `lambdagent explain RULE` prints a rule's section. Ids and names both work in
the [configuration](configuration.md), and `L004` stands for all four of its forms.

| Level | Promise |
|---|---|
| error | The framework refuses this or crashes on it, or the run cannot do what it says |
| warn | It runs, but a setting is ignored, work is lost, or the run can cost far more than was meant |
| info | A fact about the agent, shown with `--show-info` |

A single finding moves from its rule's default level where that keeps the promise. What could not be read is
unknown, and is never reported as missing. A *bound* is any limit on a loop, such as `max_iter`,
`recursion_limit` or `maxSteps`. [Adopting](adopting.md#fixes) says how fixes are applied.

| Id | Name | Level | Fix | Finds |
|---|---|---|---|---|
"""


def row(rule: Rule) -> str:
    link = f"[{rule.id}](#{rule.id.lower()}-{rule.name})"
    fix = "yes" if "\nThe fix " in rule.docs else ""
    return f"| {link} | {rule.name} | {rule.severity.lower()} | {fix} | {rule.info.summary} |\n"


def page() -> str:
    rules = lambdagent_rules()
    sections = (f"\n## {rule.id} {rule.name}\n\n{describe(rule)}\n" for rule in rules)
    return "".join([INTRODUCTION, *map(row, rules), *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
