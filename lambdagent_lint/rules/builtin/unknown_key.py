from collections.abc import Iterator

from ...changes import Rename
from ...model import Keys
from ...suggest import near_match
from ..api import Problem, level_of, rule
from ._spelling import is_sure, may_be_meant


@rule("KEY", "unknown-key", severity="warn", meaning="binding is never used")
def check(keys: Keys) -> Iterator[Problem]:
    """A key is one that the framework does not read.

    It is misspelt or in the wrong place. Most frameworks drop it in silence, so the default applies. It is
    an error where the framework refuses the key.

    The fix renames the key to its near match. It is safe where the framework raises and only one name can be
    meant.

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxStep: 8}
    mcp: {localTools: [search, terminate]}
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
    present = {key.value for key in keys.present}
    for key in keys.present:
        if key.value is None or key.value in keys.known:
            continue
        near = None if key.value in keys.hints else near_match(key.value, set(keys.known) - present)
        present.add(near)  # two misspellings must not become one key
        effect = keys.consequence or ("the framework refuses it" if keys.fatal else "it is ignored")
        yield Problem(
            f"`{key.value}` is not a key of {keys.owner}; {effect}",
            at=key.span,
            help=keys.hints.get(key.value)
            or (f"did you mean `{near}`?" if near else keys.remedy or "remove it"),
            level=level_of(keys),
            # An ignored key starts to act once it is spelt right.
            change=Rename(key.literal, near, safe=keys.fatal and is_sure(key.value, near, keys.known))
            if near and key.literal and may_be_meant(key.value, near)
            else None,
            cause=key.value,
        )
