"""Reads an in-house format: `acme_bot: {name, engine, brief, skills, turns}`."""

from collections.abc import Iterator

from lambdagent_lint.extractors import Fields, Lowering, value_of
from lambdagent_lint.model import Agent, Exit, Fact, Items, Model, Prompt, Term, Tool, default


class BotLowering(Lowering):
    """It only describes the bot. Every rule, built in or not, then applies to it."""

    def extract(self) -> Iterator[Term | Fact]:
        for file in self.project.documents("acme"):
            if file.failure():
                yield from self.project.definition(file)
            elif "acme_bot" in (document := Fields(file.root)):
                yield _bot(document.section("acme_bot"))


def _bot(fields: Fields) -> Agent:
    name = fields.value("name", str).value or "bot"
    fields.owner = f"bot `{name}`"
    skills = fields.items("skills")
    return Agent(
        name=name,
        framework="acme",
        noun="bot",
        span=fields.span,
        model=Model(fields.value("engine", str, default("gpt-4o-mini"))),
        prompts=[Prompt("brief", fields.value("brief", str), required=True)],
        tools=Items((Tool(value_of(s, str).value or "skill", site) for s, site in skills), skills.complete),
        loops=True,
        bounds=[fields.bound("turns", default(8))],
        exits=Items([Exit("framework")]),
        facts=[fields.keys(["name", "engine", "brief", "skills", "turns"])],
    )
