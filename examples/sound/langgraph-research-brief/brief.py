"""Researches a topic from three angles at once, then revises a brief until an editor accepts it."""

import operator
from typing import Annotated, TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

ANGLES = ("history", "economics", "open problems")
MAX_DRAFTS = 3

llm = ChatOpenAI(model="gpt-4o-mini", max_tokens=600)


class Request(TypedDict):
    topic: str


class State(Request):
    notes: Annotated[list[str], operator.add]
    brief: str
    verdict: str
    drafts: int


def assign(state: Request):
    return [Send("research", {"topic": state["topic"], "angle": angle}) for angle in ANGLES]


def research(job: dict):
    return {"notes": [llm.invoke(f"List five facts on the {job['angle']} of {job['topic']}.").content]}


def write(state: State):
    reply = llm.invoke(f"Write a brief from {state['notes']}. The editor said: {state.get('verdict', '')}")
    return {"brief": reply.content, "drafts": state.get("drafts", 0) + 1}


def edit(state: State):
    return {"verdict": llm.invoke(f"Say ACCEPTED, or what to change: {state['brief']}").content}


def after_edit(state: State):
    return END if "ACCEPTED" in state["verdict"] or state["drafts"] >= MAX_DRAFTS else "write"


builder = StateGraph(State, input_schema=Request)
builder.add_sequence([research, write, edit])
builder.add_conditional_edges(START, assign, ["research"])
builder.add_conditional_edges("edit", after_edit, ["write", END])
graph = builder.compile()

if __name__ == "__main__":
    print(graph.invoke({"topic": "tidal power"})["brief"])
