"""Reads a receipt and checks it against the travel policy. It has four faults."""

from agents import Agent, ModelSettings, Runner
from pydantic import BaseModel


class Receipt(BaseModel):
    merchant: str
    prices: dict[str, float]


def daily_allowance(city: str) -> float:
    """Give the most that may be claimed for a day in a city."""
    return 80.0


reader = Agent(
    name="Reader",
    instructions="Extract the merchant and each price.",
    model="gpt-5.4-mini",
    output_type=Receipt,
)
auditor = Agent(
    name="Auditor",
    instructions="Say whether the claim is within the allowance.",
    model="gpt-5.4-mini",
    model_settings=ModelSettings(max_output_tokens=200),
    tools=[daily_allowance],
)

if __name__ == "__main__":
    receipt = Runner.run_sync(reader, "Cafe Lume, Porto. Lunch 14.50, coffee 1.20").final_output
    print(Runner.run_sync(auditor, f"{receipt.merchant}: {receipt.total}").final_output)
