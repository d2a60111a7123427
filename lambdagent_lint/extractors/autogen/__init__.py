"""AutoGen: the classic API, AgentChat, and component files."""

from collections.abc import Iterator
from functools import cached_property

from ...model import Agent, Definition, Fact, Prompt, Span, Term, unknown, walk
from ..api import Lowering
from ..code import Call
from ..project import Project
from . import catalog, runs
from .agentchat.agents import is_agent
from .agentchat.checks import agentchat_facts
from .agentchat.teams import lower
from .classic import agents
from .classic.chats import speaker
from .classic.checks import classic_facts
from .classic.groups import lower_group
from .components import Components, outermost_components
from .python import PythonSpecs
from .specs import FRAMEWORK, Spec

__all__ = ["AutoGenLowering"]

_PACKAGES = ("autogen", *catalog.AGENTCHAT_PACKAGES)
_CLASSES = (
    *catalog.CLASSIC_SIGNATURES,
    *catalog.PLAIN_RELATIVES,
    *catalog.AGENTCHAT_SIGNATURES,
    *catalog.EXTENSION_AGENTS,
    "OpenAIChatCompletionClient",
    "AzureOpenAIChatCompletionClient",
)
_LOADERS = [f"{name}.load_component" for name in (*catalog.AGENTS, *catalog.TEAMS, "Team", "BaseGroupChat")]


class AutoGenLowering(Lowering):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._components = Components(project)
        self._python = PythonSpecs(project, self._components)

    @cached_property
    def _runs(self) -> runs.Runs:
        found = runs.Runs(self._python)
        found.note_tasks()
        return found

    def run_by(self, call: Call) -> Term | None:
        return self._runs.term(call)

    def extract(self) -> Iterator[Term | Fact]:
        terms = self._started() if self.project.code_files else []
        specs = self._python.specs()
        yield from self._read_documents(loaded={spec.span for spec in self._components.specs()})
        specs = list(dict.fromkeys([*specs, *self._components.specs()]))
        yield from _distinct([*terms, *_not_started(specs, terms)])
        for spec in specs:
            yield from spec.facts
            yield from classic_facts(spec) if spec.classic else agentchat_facts(spec)

    def _started(self) -> list[Term]:
        """The terms that code runs. On the way, every object in the code becomes a spec."""
        python = self.project.python
        methods = (*runs.CHATS, *runs.QUEUES, *runs.RUNS, *runs.REPLIES, *runs.TEAM_RUNS, *runs.TURNS)
        calls = [
            *python.calls("autogen", *runs.QUEUES, *runs.PATTERNS, *runs.SWARMS),
            *python.method_calls(*dict.fromkeys(methods)),
        ]
        started = [*self._runs.overlaps(), *filter(None, map(self._runs.term, calls))]
        for call in python.calls(_PACKAGES, *dict.fromkeys(_CLASSES), *_LOADERS):
            self._python.spec(call)
        return list(dict.fromkeys(started))

    def _read_documents(self, loaded: set[Span]) -> Iterator[Fact]:
        for file in self.project.documents(FRAMEWORK):
            if file.failure() and file.mentions("component_type"):
                yield from self.project.definition(file)
            for root in file.roots:
                for component in outermost_components(root):
                    yield Definition(path=file.path)
                    if component.entries["provider"].site not in loaded:
                        self._components.read(component)


def _distinct(terms: list[Term]) -> Iterator[Term | Fact]:
    """A chat that is built or started again, as in a loop, is one pipeline; each start keeps its facts."""
    seen = set()
    for term in terms:
        key = tuple(_outline(part) for part in walk(term))
        yield from (fact for part in walk(term) for fact in part.facts) if key in seen else [term]
        seen.add(key)


def _outline(term: Term) -> tuple[object, ...]:
    model = term.model.name if isinstance(term, Agent) and term.model else None
    return term.span, term.name, model, *(bound.limit for bound in term.bounds)


def _not_started(specs: list[Spec], terms: list[Term]) -> Iterator[Term]:
    """Teams and groups that no code we read runs, and as fragments the agents that none of them uses."""
    managed = {spec.part("groupchat") for spec in specs if agents.is_manager(spec)}
    used = {term.span for term in walk(*terms)}
    for whole in (True, False):
        for spec in specs:
            group = spec.part("groupchat") if agents.is_manager(spec) else None
            if (group or spec).span in used or spec in managed:
                continue
            if term := _whole(spec) if whole else _fragment(spec):
                used |= {part.span for part in walk(term) if part is not term}
                yield term


def _whole(spec: Spec) -> Term | None:
    if not spec.classic:
        return lower(spec) if spec.kind in catalog.TEAMS else None
    if agents.is_manager(spec):
        return speaker(spec, None, spec)
    if spec.kind != "GroupChat":
        return None
    manager = Spec("GroupChatManager", spec.span, True, spec.release, "manager")
    manager.implicit, manager.fields.map.complete = True, False
    manager.put("groupchat", spec)
    return lower_group(manager, None, Prompt("message", unknown()), speaker)


def _fragment(spec: Spec) -> Term | None:
    if agents.is_manager(spec) or not (agents.is_agent(spec) or is_agent(spec)):
        return None
    term = speaker(spec, None, spec) if spec.classic else lower(spec)
    term.fragment = spec.classic
    return term
