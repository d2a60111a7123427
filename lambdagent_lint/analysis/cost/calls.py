"""What one model call and one tool use come to."""

from math import inf, log1p

from ...model import Agent, Model, Term
from .assumptions import BYTES_PER_TOKEN, Assumptions
from .load import NOTHING, Load, times
from .prices import Price


def prompt_tokens(term: Term) -> int:
    size = sum(len(str(prompt.text.value or "").encode(errors="replace")) for prompt in term.prompts)
    return -(-size // BYTES_PER_TOKEN)


def reply_limit(model: Model) -> int | None:
    return _size(model.max_tokens.value)


def model_call(agent: Agent, price: Price | None, assumed: Assumptions) -> Load:
    """One call, before any history. An unpriced call adds no dollars: the caller reports it as unknown."""
    if agent.model is None:
        return NOTHING
    price = price or Price("")
    reply = min(reply_limit(agent.model) or assumed.reply_tokens, price.max_output or inf)
    window = _size(agent.model.context_window.value) or price.context_window or inf
    schemas = (len(agent.tools) + len(agent.handoffs)) * assumed.tool_schema_tokens
    sent = min(prompt_tokens(agent) + schemas + assumed.input_tokens, window)

    def meter(rate_in: float, rate_out: float) -> tuple[float, float, float]:
        return sent * rate_in + reply * rate_out, rate_in, times(window, rate_in) + reply * rate_out

    tiers = [tier for tier in price.tiers if tier[0] < window]
    rates = [(price.input or 0, price.output or 0), *(tier[1:] for tier in tiers)]
    usual, long = (meter(i / 1e6, o / 1e6) for i, o in (rates[0], map(max, zip(*rates, strict=True))))
    overrun = sent - tiers[0][0] if tiers else -inf
    seconds = assumed.call_seconds + reply / assumed.tokens_per_second
    risk = -log1p(-assumed.call_failure_rate)
    return Load(1, 1, seconds, risk, reply, *meter(1, 1), *(long if overrun > 0 else usual), *long, overrun)


def tool_use(assumed: Assumptions) -> Load:
    return Load(
        seconds=assumed.tool_seconds,
        risk=-log1p(-assumed.tool_failure_rate),
        growth=assumed.tool_result_tokens,
    )


def _size(value: int | None) -> int | None:
    """A size that a provider could accept. Some take −1 for no limit."""
    return value if value and 0 < value <= 10**12 else None
