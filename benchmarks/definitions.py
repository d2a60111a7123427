"""The agent definitions that the linter finds, against a plain search for them.

python -m benchmarks.definitions DIR...

The search shares no code with the linter. In Python files and notebooks it takes each call of a name in
`CONSTRUCTORS` that is imported from its framework. In YAML and JSON it takes each Dify app, each ADK agent
file, and each AutoGen agent or team component. CrewAI's YAML entries count through the calls that use them.

A definition is found if the report holds a term of its framework that starts on the same line, or for a file
that is one definition, in that file. In a `@CrewBase` class, whose terms stand at their YAML entries, a term
with the name of the entry, the method or the class will do. A term counts for one definition only. Lines in a
notebook are counted through its code cells.
"""

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.planted.sources import (
    FUNCTIONS,
    Place,
    Project,
    argument,
    get,
    last_name,
    mappings,
    scalar,
    string,
)
from lambdagent_lint.linter import Linter
from lambdagent_lint.model import Span, walk
from lambdagent_lint.sources.workspace import Workspace

CONSTRUCTORS = {
    "crewai": "Agent Task ConditionalTask Crew",
    "langgraph": "StateGraph MessageGraph create_react_agent",
    "langchain": "create_agent AgentExecutor from_agent_and_tools initialize_agent LLMChain SequentialChain",
    "autogen": "ConversableAgent AssistantAgent UserProxyAgent CodeExecutorAgent SocietyOfMindAgent "
    "GroupChat RoundRobinGroupChat SelectorGroupChat Swarm MagenticOneGroupChat GraphFlow",
    "openai-agents": "Agent SandboxAgent RealtimeAgent",
    "adk": "Agent LlmAgent SequentialAgent ParallelAgent LoopAgent Workflow",
}


class Definition(NamedTuple):
    framework: str
    place: Place
    lines: range
    name: str = ""

    def is_met_by(self, framework: str, name: str, span: Span) -> bool:
        path = self.place.file.path
        if framework != self.framework:
            return False
        if span.path == str(path):
            return span.line in self.lines or name == self.name
        return (
            name == self.name
            and span.path.endswith((".yaml", ".yml"))
            and path.parent in Path(span.path).parents
        )


def search(project: Project) -> Iterator[Definition]:
    for framework, names in CONSTRUCTORS.items():
        for code, call in project.calls(framework, names):
            cls, name = code.around(call, ast.ClassDef), ""
            if cls and "CrewBase" in map(last_name, cls.decorator_list):
                key = getattr(argument(call, "config"), "slice", None)
                name = (
                    string(key)
                    or (cls if last_name(call) == "Crew" else code.around(call, *FUNCTIONS) or cls).name
                )
            yield Definition(framework, code.at(call), range(call.lineno, call.lineno + 1), name)
    for data in project.data.values():
        whole = Place(data, 0, len(data.text))
        if "mode:" in data.text and scalar(data.root, "app", "mode"):
            yield Definition("dify", whole, whole.lines)
        elif "agent_class:" in data.text and scalar(data.root, "agent_class"):
            yield Definition("adk", whole, whole.lines)
        elif "autogen_agentchat." in data.text:
            for node in mappings(data.root):
                if scalar(node, "component_type") in ("agent", "team") and get(node, "provider"):
                    config = get(node, "config") or node
                    name = get(config, "name") or config
                    lines = range(node.start_mark.line + 1, name.start_mark.line + 2)
                    yield Definition("autogen", data.at(node), lines)


def measure(folder: str) -> Iterator[tuple[Definition, bool]]:
    """Each definition, and whether it was found."""
    project = Project(folder)
    notebooks = {str(c.path): c.saved(c.text) for c in project.code if c.path.suffix == ".ipynb"}
    report = Linter({}).lint(Workspace(str(project.folder), notebooks), ["."])
    terms = sorted({(t.framework, t.name, t.span) for t in walk(*report.terms) if not t.implicit})
    for definition in search(project):
        if met := next((term for term in terms if definition.is_met_by(*term)), None):
            terms.remove(met)
        yield definition, met is not None


def main(folders: list[str]) -> None:
    searched, found = Counter(), Counter()
    for folder in folders:
        for (framework, place, *_), is_found in measure(folder):
            searched.update([framework, "all"])
            if is_found:
                found.update([framework, "all"])
            else:
                print(f"missed {framework} {place.file.path}:{place.lines[0]} {place.text.split()[0][:60]}")
    for framework in sorted(searched, key=lambda name: (name == "all", name)):
        share = found[framework] / searched[framework]
        print(f"{framework:14} {found[framework]:5} of {searched[framework]:5} {share:7.1%}")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
