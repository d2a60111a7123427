"""Counts what a run spends, and refuses the call that could take it over its budget."""

import math
from dataclasses import dataclass

from lambdagent_lint import Price, find_price

from .calls import Reply, Request
from .errors import CostBudgetExceeded, Spend, TokenBudgetExceeded, UnpricedModelError, dollars
from .options import Options


@dataclass(slots=True, eq=False)
class Hold:
    """The share of the budget that is set aside for a call in flight."""

    model: str
    price: Price | None
    estimate: int  # of the input, from its size alone
    tokens: int
    cost: float


class Ledger:
    """Not thread-safe: its run holds a lock around every use."""

    def __init__(self, options: Options) -> None:
        self.spend = Spend()
        self._options = options
        self._holds: set[Hold] = set()
        self._shortfall: dict[str, int] = {}  # by model: how far the last real input was above its estimate
        self._longest_reply: dict[str, int] = {}
        self._prices: dict[tuple[str, str | None], Price | None] = {}

    def _price(self, request: Request) -> Price | None:
        key = (request.model, request.provider)
        if key not in self._prices:
            self._prices[key] = find_price(*key, self._options.prices)
        return self._prices[key]

    def reserve(self, request: Request) -> Hold:
        model, estimate = request.model, request.estimate_tokens()
        sent = estimate + self._shortfall.get(model, 0)
        received = request.max_tokens or self._longest_reply.get(model, 1)
        price = self._price(request)
        cost = price.cost(sent, received) if price else None
        hold = Hold(model, price, estimate, sent + received, cost or 0.0)
        holds = [hold, *self._holds]
        in_flight = f", with {len(self._holds)} more in flight," if self._holds else ""
        budget = self._options.token_budget
        if budget is not None and (tokens := self.spend.tokens + sum(h.tokens for h in holds)) > budget:
            raise TokenBudgetExceeded(
                f"the next call to `{model}`{in_flight} could bring the run to {tokens:,} tokens; "
                f"its budget is {budget:,}"
            )
        limit = self._options.cost_budget
        if limit is not None and limit < math.inf:
            if cost is None:
                raise UnpricedModelError(
                    f"`{model}` has no known price, so the budget of {dollars(limit)} cannot be held; "
                    "give its price in `prices`, or use a token budget"
                )
            if (total := (self.spend.cost or 0) + sum(h.cost for h in holds)) > limit:
                raise CostBudgetExceeded(
                    f"the next call to `{model}`{in_flight} could bring the run to {dollars(total)}; "
                    f"its budget is {dollars(limit)}"
                )
        self._holds.add(hold)
        return hold

    def release(self, hold: Hold) -> None:
        self._holds.discard(hold)

    def settle(self, hold: Hold, reply: Reply) -> None:
        self.release(hold)
        if reply.cached:
            return
        reported = reply.usage if reply.usage and any(reply.usage) else None
        sent, received = reported or (hold.estimate, reply.message.estimate_tokens())
        if reported:
            self._shortfall[hold.model] = max(0, sent - hold.estimate)
        self._longest_reply[hold.model] = max(received, self._longest_reply.get(hold.model, 1))
        cost, before = hold.price.cost(sent, received) if hold.price else None, self.spend
        self.spend = Spend(
            before.calls + 1,
            before.input_tokens + sent,
            before.output_tokens + received,
            None if cost is None or before.cost is None else before.cost + cost,
            before.estimated or not reported,
        )

    @property
    def overdrawn(self) -> bool:
        tokens, cost = self._options.token_budget, self._options.cost_budget
        return (tokens is not None and self.spend.tokens > tokens) or (
            cost is not None and (self.spend.cost or 0) > cost
        )
