"""A writer drafts release notes from the changelog, and a reviewer approves them."""

import asyncio
from pathlib import Path

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import MaxMessageTermination, TextMentionTermination
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_agentchat.ui import Console
from autogen_ext.models.openai import OpenAIChatCompletionClient


def read_changelog(version: str) -> str:
    """Return the changelog's section for one version."""
    sections = Path("CHANGELOG.md").read_text().split("\n## ")
    return next((section for section in sections if section.startswith(version)), "No such version.")


async def main() -> None:
    client = OpenAIChatCompletionClient(model="gpt-4o-mini", max_tokens=600)
    writer = AssistantAgent(
        "writer",
        client,
        tools=[read_changelog],
        max_tool_iterations=2,
        reflect_on_tool_use=True,
        system_message="Write release notes from the changelog, and revise them when asked.",
    )
    reviewer = AssistantAgent(
        "reviewer",
        client,
        system_message="Check that a user can follow the notes. Reply APPROVE when they can.",
    )
    stop = TextMentionTermination("APPROVE", sources=["reviewer"]) | MaxMessageTermination(9)
    team = RoundRobinGroupChat([writer, reviewer], termination_condition=stop)
    await Console(team.run_stream(task="Write the release notes for 2.4.0."))


if __name__ == "__main__":
    asyncio.run(main())
