"""A help desk: an agent looks into the question, and a chain turns its notes into a reply."""

from operator import itemgetter

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

ORDERS = {"1042": "shipped on Monday", "1043": "waiting for payment"}

llm = ChatOpenAI(model="gpt-4o-mini", max_tokens=400)


@tool
def order_status(number: str) -> str:
    """Look up an order by its number."""
    return ORDERS.get(number, "no such order")


clerk = create_agent(
    llm,
    [order_status],
    system_prompt="Find the facts that answer the customer's question.",
    middleware=[ModelCallLimitMiddleware(run_limit=6)],
)


def investigate(ticket: dict) -> str:
    return clerk.invoke({"messages": ticket["question"]})["messages"][-1].content


reply = ChatPromptTemplate(
    [("system", "Write a short, kind reply in {language}."), ("human", "Our notes: {notes}")]
)
desk = {"notes": investigate, "language": itemgetter("language")} | reply | llm | StrOutputParser()

if __name__ == "__main__":
    print(desk.invoke({"question": "Where is order 1042?", "language": "Dutch"}))
