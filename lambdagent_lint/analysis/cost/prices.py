"""Prices, context windows and retirement dates of models."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

# What frameworks call a provider, and what the price list calls it.
_SPELLINGS = {
    "azure_openai": "azure",
    "bedrock_converse": "bedrock",
    "claude": "anthropic",
    "fireworks": "fireworks_ai",
    "google": "gemini",
    "google_genai": "gemini",
    "google_vertexai": "vertex_ai",
    "mistralai": "mistral",
    "ollama_chat": "ollama",
    "together": "together_ai",
    "tongyi": "dashscope",
    "x": "xai",
    "zhipuai": "zai",
}
# Makers whose models may be listed only under their prefix.
_MAKERS = ("gemini", "deepseek", "dashscope", "mistral", "xai", "moonshot", "zai", "minimax", "perplexity")
# Prefixes that leave it open that the bare name's own provider serves the call.
_DIRECT = {*_MAKERS, "openai", "anthropic", "bedrock", "vertex_ai", "cohere", "litellm", "any-llm", "models"}
_LOCAL = {"ollama", "lm_studio", "hosted_vllm", "vllm", "llamafile", "xinference", "localai"}
_RELEASE = re.compile(r"[-@](\d{4}-\d\d-\d\d|20\d{6}|latest)$")


@dataclass(frozen=True)
class Price:
    """One model's entry. Rates are in USD per million tokens, and None is unknown."""

    model: str  # the name that it is listed under
    input: float | None = None
    output: float | None = None
    context_window: int | None = None
    max_output: int | None = None
    retires: str | None = None  # an ISO date, past or future
    successor: str | None = None
    tiers: tuple[tuple[int, float, float], ...] = ()  # the rates of a call with more input than this

    def cost(self, input_tokens: float, output_tokens: float) -> float | None:
        """What one call costs in USD, or None where the model has no known price."""
        if self.input is None or self.output is None:
            return None
        rate_in, rate_out = self.input, self.output
        for above, tier_in, tier_out in self.tiers:
            if input_tokens > above:
                rate_in, rate_out = tier_in, tier_out
        return (input_tokens * rate_in + output_tokens * rate_out) / 1e6


@cache
def price_list() -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), "prices.json"), encoding="utf-8") as file:
        return dict(json.load(file))


def find_price(
    model: str,
    provider: str | None = None,
    overrides: Mapping[str, Mapping[str, Any]] | None = None,
    *,
    own_label: bool = False,
) -> Price | None:
    """The entry of a model, matched by its whole name with or without provider and release date.

    `overrides` is the configuration's `cost.prices`. With `own_label` the name is one that the user made
    up, so only they can price it.
    """
    own = {name.lower(): fields for name, fields in (overrides or {}).items()}
    names = list(_names(model, provider))
    listed = None
    for name, same in () if own_label else names:
        if row := price_list()["models"].get(name):
            listed = Price(name, *row[:6])
            listed = replace(listed, tiers=tuple(map(tuple, row[6]))) if row[6:] else listed
            # Another host, or another release, keeps its own calendar.
            listed = listed if same else replace(listed, retires=None, successor=None)
            break
    for name in (model.lower(), *(name for name, _ in names), model.lower().partition("/")[2]):
        if (fields := own.get(name)) is not None:
            tiers = listed.tiers if listed and not {"input", "output"} & set(fields) else ()
            return replace(listed or Price(name), tiers=tiers, **fields)
    return listed


def _names(model: str, provider: str | None) -> Iterator[tuple[str, bool]]:
    """The names to try, best first, and whether each is the same release at the same host."""
    path = re.sub(r"^(?!ft:)([a-z_]+):(?=[a-z].*[-\d])", r"\1/", model.strip().lower())  # "openai:gpt-4o"
    *hosts, name = path.split("/")
    if provider:
        hosts.insert(0, provider.lower().rpartition("/")[2])  # Dify writes "langgenius/openai/openai"
    hosts = [_SPELLINGS.get(host, host) if i == 0 else host for i, host in enumerate(hosts)]
    if name.startswith("ft:"):
        name = ":".join(name.split(":")[:2])  # the rest names the owner and the job
    for release in dict.fromkeys([name, _RELEASE.sub("", name)]):
        same = release == name
        for i, host in enumerate(hosts):
            yield "/".join([*hosts[i:], release]), same
            if host in _LOCAL:
                break
            same = same and host in _DIRECT
        else:
            yield release, same
            yield from ((f"{maker}/{release}", same) for maker in _MAKERS if _makes(maker, release))


def _makes(maker: str, name: str) -> bool:
    """Some makers also resell others' models, at prices that say nothing about the bare name."""
    families = {"dashscope": ("qwen", "qwq"), "perplexity": ("sonar",), "gemini": ("gemini",)}
    return name.startswith(families.get(maker, ""))
