"""Merge LiteLLM's model table into the price list that we ship.

    python -m pip download --no-deps --dest /tmp/litellm litellm
    python scripts/refresh_prices.py /tmp/litellm/*.whl

Give several wheels oldest first. Models that LiteLLM has dropped are kept, because retired models are
what the MODEL rule looks for.
"""

import argparse
import datetime
import json
import re
import zipfile
from pathlib import Path
from typing import Any

PRICES = Path(__file__).resolve().parent.parent / "lambdagent_lint/analysis/cost/prices.json"
TABLE = "litellm/model_prices_and_context_window_backup.json"
COLUMNS = ["input", "output", "context_window", "max_output", "retires", "successor", "tiers"]
TEXT_MODES = ("chat", "completion", "responses")
LOCAL = ("ollama", "lemonade")  # anywhere else, a price of 0 stands for a trial or for no price


def per_million(entry: dict[str, Any], suffix: str = "") -> list[float] | None:
    rates = [entry.get(f"{side}_cost_per_token{suffix}") for side in ("input", "output")]
    return None if None in rates else [float(f"{rate * 1e6:.6g}") for rate in rates if rate is not None]


def row(entry: dict[str, Any]) -> list[Any]:
    tiers = [
        [int(tier["range"][0]), *rates]
        for tier in entry.get("tiered_pricing", [])
        if "range" in tier and (rates := per_million(tier))
    ]
    for key in entry:
        above = re.fullmatch(r"input_cost_per_token(_above_(\d+)k_tokens)", key)
        if above and (rates := per_million(entry, above[1])):
            tiers.append([int(above[2]) * 1000, *rates])
    tiers.sort()
    rates = tiers.pop(0)[1:] if tiers and tiers[0][0] == 0 else per_million(entry)
    if rates and not any(rates) and entry.get("litellm_provider") not in LOCAL:
        rates = None
    sizes = [entry.get("max_input_tokens"), entry.get("max_output_tokens")]
    retires = entry.get("deprecation_date")
    cells = [
        *(rates or [None, None]),
        *(int(size) if size else None for size in sizes),
        retires and datetime.date.fromisoformat(retires).isoformat(),
        retires and entry.get("successor_model"),
        tiers or None,
    ]
    while cells and cells[-1] is None:
        cells.pop()
    return cells


def rows(table: dict[str, Any]) -> dict[str, list[Any]]:
    entries = {name: {**table.get(entry.get("alias_of"), {}), **entry} for name, entry in table.items()}
    return {
        name.lower(): cells
        for name, entry in entries.items()
        if entry.get("mode") in TEXT_MODES and (cells := row(entry))
    }


def refresh(wheels: list[Path], target: Path) -> int:
    data = json.loads(target.read_text(encoding="utf-8")) if target.exists() else {}
    models, releases = data.get("models", {}), data.get("releases", [])
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            models |= rows(json.loads(archive.read(TABLE)))
        releases.append(wheel.name.split("-")[1])
    head = {
        "version": 1,
        "source": f"LiteLLM (https://github.com/BerriAI/litellm), {TABLE}",
        "licence": "MIT, Copyright (c) 2023 Berri AI; see prices.LICENSE",
        "releases": list(dict.fromkeys(releases)),
        "date": datetime.date.today().isoformat(),
        "unit": "USD per million tokens",
        "columns": COLUMNS,
    }
    # One model a line keeps the diff of a refresh readable.
    lines = (
        f"{json.dumps(name)}:{json.dumps(models[name], separators=(',', ':'))}" for name in sorted(models)
    )
    body = ",\n".join(lines)
    target.write_text(f'{json.dumps(head)[:-1]}, "models": {{\n{body}\n}}}}\n', encoding="utf-8")
    return len(models)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wheels", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, default=PRICES)
    arguments = parser.parse_args()
    print(f"{refresh(arguments.wheels, arguments.output):,} models in {arguments.output}")
