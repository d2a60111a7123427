"""Outlines a brief, then writes it."""

from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

model = ChatOpenAI(model="gpt-4o-mini", max_tokens=800)


class Brief(TypedDict, total=False):
    subject: str
    outline: str
    text: str


def outline(state: Brief) -> Brief:
    return {"outline": model.invoke(f"Outline a one-page brief on {state['subject']}.").content}


def write(state: Brief) -> Brief:
    return {"text": model.invoke(f"Write the brief from this outline:\n{state['outline']}").content}


def create_graph():
    graph = StateGraph(Brief)
    graph.add_node("outline", outline)
    graph.add_node("write", write)
    graph.add_edge(START, "outline")
    graph.add_edge("outline", "write")
    graph.add_edge("write", END)
    return graph.compile()
