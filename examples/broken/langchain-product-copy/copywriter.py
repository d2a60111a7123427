"""Researches a product and writes its page. Each part builds without complaint."""

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

llm = ChatOpenAI(model="gpt-4o-mini")


@tool
def find_reviews(product: str) -> str:
    """Find what buyers say about a product."""
    return "Warm, but they shrink."


brief = ChatPromptTemplate(
    [
        ("system", 'Sum up the reviews. Reply like {"verdict": "..."}.'),
        ("human", "{input}"),
        ("placeholder", "{agent_scratchpad}"),
    ]
)
agent = create_tool_calling_agent(llm, [find_reviews], brief)
researcher = AgentExecutor(agent=agent, tools=[find_reviews], max_iteration=3)

draft = ChatPromptTemplate.from_template("Write a product page from these notes: {notes}")
translate = ChatPromptTemplate.from_template("Translate into {language}: {page}")
writer = draft | llm | StrOutputParser() | translate | llm | StrOutputParser()

if __name__ == "__main__":
    notes = researcher.invoke({"input": "wool socks"})["output"]
    print(writer.invoke({"notes": notes, "language": "Dutch"}))
