from collections.abc import Iterator

from ...analysis.credentials import find_credentials
from ...model import Setting
from ..api import Problem, rule


@rule("SECRET", "hard-coded-secret", severity="error", meaning="secret is a constant of the term")
def check(setting: Setting) -> Iterator[Problem]:
    """A credential is written into an agent definition.

    Everyone who can read the file or its history has it. Placeholders are not reported. Reports show it
    masked.

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    app:
      mcp:
        custom:
          nodes:
            docs: {headers: {Authorization: "Bearer 9fK2mQ7xL4vB8nR1tY6w"}}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    app:
      mcp:
        custom:
          nodes:
            docs: {headers: {Authorization: "Bearer ${DOCS_TOKEN}"}}
    ```
    """
    if find_credentials(setting.key, setting.value.value or ""):
        yield Problem(
            f"`{setting.key}` holds a credential" if setting.key else "this text holds a credential",
            at=setting.value.span,
            help="revoke it, and read the new one from the environment or a secret store",
        )
