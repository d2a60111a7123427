import re
from collections.abc import Iterator
from datetime import date

from ...analysis.cost.prices import Price, find_price
from ...changes import Replace
from ...model import Agent
from ..api import Problem, rule

_QUALIFIED = re.compile(r"[a-z]+\.[a-z]")


@rule("MODEL", "retired-model", severity="warn", meaning="the oracle no longer answers")
def check(agent: Agent) -> Iterator[Problem]:
    """The model's provider has retired it.

    Calls to a retired model fail, or are served by another model. The dates come from the price list that
    ships with the linter. A model that is not listed, a deployment's own label and a model that another host
    serves are not judged.

    The fix names the model's successor, where the list has one (unsafe).

    Bad:

    ```yaml
    type: simple
    model: gpt-3.5-turbo-0125
    systemPrompt: Answer the question.
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    ```
    """
    model = agent.model
    if not model or not (name := model.name.value) or model.own_label:
        return
    provider = model.provider.value
    if not (price := find_price(name, provider)) or not _retired(price):
        return
    successor = _successor(price, provider)
    whose = f"{agent.title} uses the default model `{name}`, which" if model.name.is_default else f"`{name}`"
    literal = model.name.literal
    prefix = name[: -len(bare)] if name.lower().endswith(bare := price.model.rpartition("/")[2]) else None
    yield Problem(
        f"{whose} is listed as retired since {price.retires}",
        at=model.name.span,
        help=f"use a current model, such as `{successor}`" if successor else "use a current model",
        change=Replace(literal, prefix + successor) if literal and successor and prefix is not None else None,
    )


def _retired(price: Price) -> bool:
    return price.retires is not None and price.retires < date.today().isoformat()


def _successor(price: Price, provider: str | None) -> str | None:
    """The first model in the line of successors that is still in service."""
    seen = set()
    while (name := price.successor) and name not in seen:
        seen.add(name)
        if not (found := find_price(name, provider)):
            break
        if not _retired(found):
            # The list has successors that lack the maker's part of a Bedrock id.
            return (
                None if _QUALIFIED.match(price.model) and not _QUALIFIED.match(name) else name.split("/")[-1]
            )
        price = found
    return None
