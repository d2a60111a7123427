"""Answers a support ticket. It compiles, and every fault in it shows only after model calls are paid for."""

from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

llm = ChatOpenAI(model="gpt-4o", max_tokens=800)


class Ticket(TypedDict):
    body: str
    findings: str
    reply: str
    verdict: str


def check_account(state: Ticket):
    return {"findings": llm.invoke(f"What does this say about the account? {state['body']}").content}


def check_outages(state: Ticket):
    return {"findings": llm.invoke(f"Does this describe an outage? {state['body']}").content}


def answer(state: Ticket):
    return {"reply": llm.invoke(f"Answer {state['body']} using {state['findings']}").content}


def review(state: Ticket):
    verdict = llm.invoke(f"Say SEND if this is polite and correct: {state['reply']}").content
    return {"verdict": verdict, "reviewed": True}


def after_review(state: Ticket):
    return "sent" if "SEND" in state["verdict"] else "redo"


builder = StateGraph(Ticket)
builder.add_node(check_account)
builder.add_node(check_outages)
builder.add_sequence([answer, review])
builder.add_edge(START, "check_account")
builder.add_edge(START, "check_outages")
builder.add_edge(["check_account", "check_outages"], "answer")
builder.add_conditional_edges("review", after_review, {"send": END, "redo": "answer"})
graph = builder.compile()

if __name__ == "__main__":
    graph.invoke({"body": "I cannot log in."}, {"configurable": {"recursion_limit": 10}})
