from collections.abc import Iterator

from ...model import Unparsable
from ..api import Problem, rule


@rule("PARSE", "syntax", severity="error", meaning="not a term")
def check(fact: Unparsable) -> Iterator[Problem]:
    """An agent definition cannot be parsed.

    The framework cannot load it either. Files that define no agent are never reported.

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    ```
    """
    yield Problem(
        f"this file cannot be parsed: {fact.reason}",
        at=fact.at,
        help="correct the syntax at or just before this place",
    )
