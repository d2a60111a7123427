from collections.abc import Iterator

from ...model import Namespace, Value
from ..api import Problem, level_of, rule, with_consequence


@rule("DUP", "duplicate-name", severity="warn", meaning="one binding shadows another")
def check(namespace: Namespace) -> Iterator[Problem]:
    """Two nodes, agents, tools or keys share a name.

    One hides the other, or the framework refuses both. It is an error where the framework raises.

    Bad:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: reviewer, prompt: Check the law.}
      - {name: reviewer, prompt: Check the sums.}
    ```

    Good:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: legal, prompt: Check the law.}
      - {name: finance, prompt: Check the sums.}
    ```
    """
    first: dict[str, Value[str]] = {}
    for name in namespace.names:
        if name.value is None:
            continue
        if name.value in first:
            yield Problem(
                with_consequence(
                    f"{namespace.owner} has two {namespace.kind}s named `{name.value}`", namespace
                ),
                at=name.span,
                help=namespace.remedy or "rename or remove one of them",
                related=[(first[name.value].span, "the first one")],
                level=level_of(namespace),
                cause=name.value,
            )
        first.setdefault(name.value, name)
