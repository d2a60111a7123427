"""What the source does not fix. The configuration's `cost` section overrides it."""

from dataclasses import dataclass
from typing import Any

BYTES_PER_TOKEN = 3  # English takes about 4, and a CJK character of 3 bytes about one token


@dataclass(frozen=True)
class Assumptions:
    input_tokens: float = 2000  # what a call is sent beside its prompts, tools and history
    reply_tokens: float = 1000  # where no output limit is set
    tool_result_tokens: float = 500
    tool_schema_tokens: float = 150
    call_seconds: float = 2
    tokens_per_second: float = 50
    tool_seconds: float = 2
    call_failure_rate: float = 0.01
    tool_failure_rate: float = 0.02

    def sentences(self, *, tools: bool, open_replies: bool) -> list[str]:
        """The assumptions that a pipeline's figures rest on."""
        said = [
            f"a call is sent its prompts, its history and {self.input_tokens:,.0f} tokens of other input",
            open_replies and f"a reply with no output limit has {self.reply_tokens:,.0f} tokens",
            tools
            and f"a reply uses one tool; a result has {self.tool_result_tokens:,.0f} tokens "
            f"and a tool's schema {self.tool_schema_tokens:,.0f}",
            f"a call takes {self.call_seconds:g} s and writes {self.tokens_per_second:g} tokens a second"
            + (f"; a tool takes {self.tool_seconds:g} s" if tools else ""),
            f"success is an estimate for the longest run: {self.call_failure_rate * 100:g}% of calls"
            + (f" and {self.tool_failure_rate * 100:g}% of tool uses" if tools else "")
            + " fail it",
        ]
        return [sentence for sentence in said if sentence]


def _closed(properties: dict[str, Any], **more: Any) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False, "properties": properties, **more}


_AMOUNT = {"type": "number", "minimum": 0, "maximum": 1e12}
_SIZE = {"type": "integer", "minimum": 1, "maximum": 1e12}
_RATE = {"type": "number", "minimum": 0, "exclusiveMaximum": 1}

SCHEMA = _closed(
    {
        "prices": {
            "description": "By model name. Rates are in USD per million tokens.",
            "type": "object",
            "propertyNames": {"type": "string"},
            "additionalProperties": _closed(
                {"input": _AMOUNT, "output": _AMOUNT, "context_window": _SIZE, "max_output": _SIZE},
                dependentRequired={"input": ["output"], "output": ["input"]},
            ),
        },
        "assumptions": _closed(
            {name: _RATE if name.endswith("_rate") else _AMOUNT for name in Assumptions.__annotations__}
            | {"tokens_per_second": {**_AMOUNT, "minimum": 0.001}}
        ),
    }
)
