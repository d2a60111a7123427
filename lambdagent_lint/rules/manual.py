"""A rule's docstring as a page: for `lambdagent explain` and for the rule reference."""

import json
import re

from .api import Rule


def describe(rule: Rule) -> str:
    """Markdown. A line such as "- `max`: the highest bound" describes an option, and is given its default."""
    text, unlisted = rule.docs or rule.name, []
    for name, value in rule.options.items():
        label = f"- Option `{name}` (default {json.dumps(value, default=list)})"
        if (line := f"\n- `{name}`:") in text:
            text = text.replace(line, f"\n{label}:", 1)
        else:
            unlisted.append(label)
    facts = [
        f"- Default level: {rule.severity.lower()}",
        *([f"- λA meaning: {rule.meaning}"] if rule.meaning else []),
    ]
    summary, _, rest = text.partition("\n\n")
    return "\n\n".join(filter(None, [summary, "\n".join(facts + unlisted), rest]))


def for_terminal(markdown: str) -> str:
    """The same, with examples indented and not fenced."""
    return re.sub(
        r"^```\w*\n(.*?)\n```$",
        lambda block: re.sub(r"^(?=.)", "    ", block[1], flags=re.M),
        markdown,
        flags=re.M | re.S,
    )
