"""A support desk in the classic API, with three faults that only show once it runs."""

from autogen import AssistantAgent, GroupChat, GroupChatManager, UserProxyAgent

llm_config = {"config_list": [{"model": "gpt-4o-mini"}], "temperature": 0.2}

customer = UserProxyAgent("customer", human_input_mode="NEVER", code_execution_config=False)
clerk = AssistantAgent("clerk", system_message="Look up the customer's order.", llm_config=llm_config)
supervisor = AssistantAgent(
    "supervisor",
    system_message="Check the clerk's answer. End with RESOLVED when it is right.",
    llm_config=llm_config,
)


@clerk.register_for_llm(description="The status of an order")
def order_status(order_id: str) -> str:
    return f"Order {order_id} left the warehouse today."


desk = GroupChat([customer, clerk, supervisor], messages=[], max_round=8)
manager = GroupChatManager(desk, is_termination_msg=lambda msg: msg["content"].endswith("RESOLVED"))

if __name__ == "__main__":
    customer.initiate_chat(manager, message="Where is order 1182?")
