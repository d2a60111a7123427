"""Drafts a job advert, then revises it until two reviewers have nothing to add."""

from google.adk.agents import Agent, LoopAgent, ParallelAgent, SequentialAgent
from google.adk.tools import exit_loop

MODEL = "gemini-3.5-flash"

writer = Agent(name="writer", model=MODEL, instruction="Draft an advert for the role.", output_key="advert")
fairness = Agent(
    name="fairness", model=MODEL, instruction="List wording that excludes people: {advert}", output_key="bias"
)
clarity = Agent(name="clarity", model=MODEL, instruction="List the jargon in: {advert}", output_key="jargon")
editor = Agent(
    name="editor",
    model=MODEL,
    instruction="If {bias} and {jargon} list nothing, call exit_loop. Otherwise rewrite: {advert}",
    tools=[exit_loop],
    output_key="advert",
)

reviewers = ParallelAgent(name="reviewers", sub_agents=[fairness, clarity])
revise = LoopAgent(name="revise", sub_agents=[reviewers, editor], max_iterations=3)
root_agent = SequentialAgent(name="job_advert", sub_agents=[writer, revise])
