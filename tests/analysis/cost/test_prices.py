import json
import zipfile

import pytest

from lambdagent_lint.analysis.cost.prices import find_price, price_list
from scripts.refresh_prices import TABLE, refresh


@pytest.mark.parametrize(
    ("model", "provider", "listed"),
    [
        ("gpt-4o-mini", None, "gpt-4o-mini"),
        ("openai/gpt-4o-mini", None, "gpt-4o-mini"),
        ("openai:gpt-4o", None, "gpt-4o"),
        ("GPT-4o", "langgenius/openai/openai", "gpt-4o"),
        ("gpt-4o", "azure_openai", "azure/gpt-4o"),
        ("gpt-4o-2031-01-01", None, "gpt-4o"),
        ("gpt-4o-2024-05-13", None, "gpt-4o-2024-05-13"),
        ("litellm/anthropic/claude-sonnet-4-20250514", None, "claude-sonnet-4-20250514"),
        ("google_genai:gemini-2.5-flash", None, "gemini/gemini-2.5-flash"),
        ("qwen-max", None, "dashscope/qwen-max"),
        ("ft:gpt-4o-mini-2024-07-18:acme::x1", None, "ft:gpt-4o-mini-2024-07-18"),
        ("ollama/llama3:8b", None, "ollama/llama3:8b"),
    ],
)
def test_spellings_of_a_listed_model(model, provider, listed):
    assert find_price(model, provider).model == listed


@pytest.mark.parametrize("model", ["", "gpt", "my-gpt-4o", "gpt-4o-tuned", "ollama/gpt-4o", "sample_spec"])
def test_a_part_of_a_name_is_no_match(model):
    assert find_price(model) is None


def test_a_long_call_pays_the_higher_tier():
    price = find_price("dashscope/qwen3-max")
    assert price.cost(100_000, 0) / 100_000 > price.cost(1000, 0) / 1000 > 0


def test_retirement_does_not_carry_over_to_another_host():
    assert find_price("anthropic/claude-3-5-sonnet-20241022").retires
    assert find_price("some-gateway/claude-3-5-sonnet-20241022").retires is None


def test_overrides_win_and_keep_what_they_do_not_set():
    own = {"GPT-4o": {"input": 1, "output": 2}, "mine": {"input": 0, "output": 0}}
    price = find_price("openai/gpt-4o", overrides=own)
    assert (price.cost(1e6, 1e6), price.context_window) == (3, 128_000)
    assert find_price("mine", "ollama", own).cost(5, 5) == 0
    assert find_price("gpt-4o", own_label=True) is None


def test_only_local_models_are_free():
    free = {name.split("/")[0] for name, row in price_list()["models"].items() if row[:2] == [0, 0]}
    assert free <= {"ollama", "lemonade"}


def test_a_refresh_keeps_dropped_models_and_follows_aliases(tmp_path):
    chat = {"mode": "chat", "input_cost_per_token": 1e-6, "output_cost_per_token": 2e-6}
    tables = {"1.0": {"old": chat}, "2.0": {"new": chat, "alias": {"alias_of": "new"}, "sample_spec": {}}}
    for release, table in tables.items():
        with zipfile.ZipFile(wheel := tmp_path / f"litellm-{release}-py3.whl", "w") as archive:
            archive.writestr(TABLE, json.dumps(table))
        refresh([wheel], tmp_path / "prices.json")
    data = json.loads((tmp_path / "prices.json").read_text())
    assert data["models"] == {"alias": [1, 2], "new": [1, 2], "old": [1, 2]}
    assert data["releases"] == ["1.0", "2.0"]
