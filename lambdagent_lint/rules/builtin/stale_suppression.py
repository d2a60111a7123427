from collections.abc import Iterator

from ...suppressions import Suppression
from ..api import Context, Problem, rule


@rule(
    "IGNORE",
    "stale-suppression",
    severity="warn",
    meaning="assumption is never used",
    options={"require-reason": False},
)
def check(suppression: Suppression, context: Context) -> Iterator[Problem]:
    """A `lambdagent: ignore` comment silences nothing.

    Its finding is gone, it names no rule, or it is malformed. Left in place, it hides the next real finding
    or only seems to.

    - `require-reason`: also report a comment that gives no reason

    Bad:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true, ttl: 3600}  # lambdagent: ignore[L008] a demo keeps everything
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true, ttl: 0}  # lambdagent: ignore[L008] a demo keeps everything
    ```
    """
    word, at = suppression.word, suppression.at
    if not word:
        advice = "write `# lambdagent: ignore[RULE] reason`, or `ignore-file` for the whole file"
        yield Problem("this suppression is malformed, so it silences nothing", at, advice)
    elif not suppression.rules:
        yield Problem(f"there is no rule `{word}` to suppress", at, suppression.advice)
    elif suppression.stale:
        where = "in this file" if suppression.lines is None else "on this line"
        yield Problem(f"`{word}` is suppressed, but it finds nothing {where}", at, "remove the suppression")
    elif context.options["require-reason"] and not suppression.has_reason:
        yield Problem("this suppression gives no reason", suppression.comment, "say why, after the `]`")
