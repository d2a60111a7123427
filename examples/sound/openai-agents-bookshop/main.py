"""A bookshop's help desk: a front desk that hands off, and a clerk that looks orders up."""

from agents import Agent, GuardrailFunctionOutput, ModelSettings, Runner, function_tool, input_guardrail

MODEL = "gpt-5.4-mini"
BRIEF = ModelSettings(max_tokens=400)


@function_tool
def find_order(number: str) -> str:
    """Say where an order is."""
    return f"{number}: packed, leaves tomorrow"


@input_guardrail
def no_card_numbers(context, agent, text) -> GuardrailFunctionOutput:
    digits = sum(character.isdigit() for character in str(text))
    return GuardrailFunctionOutput(output_info=None, tripwire_triggered=digits >= 16)


orders = Agent(
    name="Orders",
    instructions="Look the order up and say when it will arrive.",
    model=MODEL,
    model_settings=BRIEF,
    tools=[find_order],
)
adviser = Agent(
    name="Adviser",
    instructions="Suggest three books for the reader's taste.",
    model=MODEL,
    model_settings=BRIEF,
)
front_desk = Agent(
    name="Front desk",
    instructions="Pass the customer to the colleague who can help.",
    model=MODEL,
    model_settings=BRIEF,
    handoffs=[orders, adviser],
    input_guardrails=[no_card_numbers],
)

if __name__ == "__main__":
    print(Runner.run_sync(front_desk, "Where is order 4471?", max_turns=6).final_output)
