from collections.abc import Iterator

from ...changes import Insert
from ...findings import Level
from ...model import Term
from ..api import Problem, rule
from ._loops import can_repeat


@rule("L017", "implicit-step-bound", severity="info", meaning="n is set by the framework")
def check(term: Term) -> Iterator[Problem]:
    """A loop relies on its framework's default bound.

    The default may be far higher than the work needs, and it can change with a release. It is a warning in
    the native format, whose authors are meant to set the bound.

    The fix writes the default down, in the native format (safe).

    Reported:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    mcp: {localTools: [search, terminate]}
    ```

    Not reported:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    ```
    """
    defaults = [b for b in term.bounds if b.tunable and b.limit.is_default and b.limit.value is not None]
    if not defaults or any(b.tunable and (b.limit.is_written or b.limit.is_unknown) for b in term.bounds):
        return
    if can_repeat(term):
        bound = min(defaults, key=lambda b: b.allows(b.limit.value or 0))
        whose = f" ({bound.limit.note})" if bound.limit.note else ""
        yield Problem(
            f"{term.title} relies on the default `{bound.setting}` of {bound.limit.value:,}{whose}",
            at=term.span,
            help=f"set `{bound.setting}` to what the work needs",
            level=Level.WARN if bound.expected else None,
            # Writing the default down changes nothing.
            change=Insert(*bound.home, bound.limit.value, safe=True)
            if bound.home and bound.expected
            else None,
        )
