"""CrewAI: crews in Python, YAML and JSON, and Flows."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ...model import Agent, Bound, Definition, Fact, Loop, Prompt, Span, Step, Term, unknown, walk, written
from ...sources.files import File
from ...sources.nodes import Map, Node, Seq, text_of
from ..api import Lowering
from ..code import Builtin, Call, head_of, label_of, name_in, root_of
from ..project import Project
from .checks import unrun_context
from .crew_class import CrewClasses
from .documents import json_project, loose_crew, loose_specs, single_agent
from .flow_class import FlowReader
from .flow_file import SCHEMA, declared_flow
from .kickoffs import FOR_EACH, SINGLE, kickoff_facts
from .manifest import manifests
from .python import KINDS, PythonSpecs
from .specs import Spec
from .terms import FRAMEWORK, lower_agent, lower_crew, lower_solo, lower_task

_ENTRY_KEY = re.compile(r"^[ \t]*(backstory|expected_output)\s*:", re.M)


class CrewAILowering(Lowering):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._classes = CrewClasses(project)
        self._python = PythonSpecs(project, self._classes)
        self._terms: dict[Node | Span, Term] = {}

    def builtins(self) -> Mapping[str, Builtin]:
        return self._classes.builtins()

    def extract(self) -> Iterator[Term | Fact]:
        found = list(self._from_code()) if self.project.code_files else []
        yield from found
        taken = {fact.path for fact in found if isinstance(fact, Definition)}
        yield from self._from_documents([f for f in self.project.documents(FRAMEWORK) if f.path not in taken])

    def run_by(self, call: Call) -> Term | None:
        made = root_of(call)
        kind = name_in(made, "crewai")
        if not isinstance(made, Call) or call.receiver is None:
            return None
        if kind == "LLM" and call.method in ("call", "acall"):
            return Agent(
                name=label_of(made),
                noun="call of",
                framework=FRAMEWORK,
                span=call.span,
                model=self._python.model(made),
                prompts=[Prompt("messages", unknown(call.span))],
                facts=list(self._python.llm_facts(made)),
            )
        if kind not in ("Crew", "Agent", "Flow") or call.method not in (*SINGLE, *FOR_EACH):
            return None
        term = self._term(made)
        if call.method in SINGLE:
            return term
        inputs = call.argument(0, "inputs")
        times = (
            written(len(inputs.items), inputs.span)
            if isinstance(inputs, Seq) and inputs.complete
            else unknown(call.span)
        )
        bound = Bound("the number of inputs", times, least=None, tunable=False)
        return Loop(
            name=f"{term.name} for each input",
            framework=FRAMEWORK,
            span=call.span,
            implicit=True,
            body=term,
            counted=True,
            bounds=[bound],
        )

    def _term(self, call: Call) -> Term:
        key = call.cls.span if call.cls and name_in(call, "crewai") == "Flow" else call
        if key not in self._terms:
            # It stands in while the term is built, for a run that starts itself again.
            self._terms[key] = Step(
                name=label_of(call), framework=FRAMEWORK, span=head_of(call), implicit=True, opaque=True
            )
            if spec := self._python.spec(call):
                self._terms[key] = lower_crew(spec) if spec.kind == "crew" else lower_solo(spec)
            elif call.cls:
                self._terms[key] = FlowReader(self.project, call, call.cls).graph()
        return self._terms[key]

    def _from_code(self) -> Iterator[Term | Fact]:
        python = self.project.python
        calls = python.calls("crewai", *KINDS)
        specs = {call: spec for call in calls if (spec := self._python.spec(call))}
        terms = [self._term(flow) for flow in python.calls("crewai", "Flow") if _is_a_flow(flow)]
        crews: dict[Span, list[Call]] = defaultdict(list)
        for call, spec in specs.items():
            if spec.kind == "crew":
                crews[call.span].append(call)
            elif call.calls(*SINGLE):
                terms.append(self._term(call))
        for made in crews.values():
            for call in made:
                batches = [term for run in call.calls(*FOR_EACH) if (term := self.run_by(run))]
                terms += batches or [self._term(call)]
                yield from self._input_facts(call, specs[call], made)
        yield from _with_leftovers(terms, list(specs.values()))
        # Calls that share a YAML entry stand at one place, so only one of them may have got a term.
        sites: dict[Span, set[Span]] = defaultdict(set)
        for call, spec in specs.items():
            sites[spec.span].add(call.span)
        yield from (fact for spec in specs.values() if len(sites[spec.span]) > 1 for fact in spec.facts)
        for llm in python.calls("crewai", "LLM"):
            yield from filter(None, map(self.run_by, llm.calls("call", "acall")))
        yield from self._classes.facts
        alone = [spec for call, spec in specs.items() if call.calls() or call.escaped]
        yield from unrun_context([spec for spec in specs.values() if spec.kind == "crew"], alone)
        yield from self._python.missing_entries()
        paths = {entry.key.span.path for spec in specs.values() for entry in spec.fields.map.entries.values()}
        paths |= {
            entry.value.span.path for spec in specs.values() for entry in spec.fields.map.entries.values()
        }
        yield from (
            Definition(path=path) for path in sorted(paths) if path.endswith((".yaml", ".yml", ".json"))
        )

    def _input_facts(self, call: Call, crew: Spec, same_definition: list[Call]) -> Iterator[Fact]:
        runs = call.calls(*SINGLE, *FOR_EACH)
        others = [
            run for other in same_definition if other is not call for run in other.calls(*SINGLE, *FOR_EACH)
        ]
        callbacks = crew.fields.items("before_kickoff_callbacks")
        owner = self._classes.owner_of(call)
        hooks = [node for node, _ in callbacks] + (self._classes.hooks(owner) if owner else [])
        return kickoff_facts(
            self.project, crew, runs, others, hooks if callbacks.complete else [Node(crew.span)]
        )

    def _from_documents(self, files: list[File]) -> Iterator[Term | Fact]:
        taken: set[str] = set()
        named = {manifest.path: manifest for manifest in manifests(self.project, files)}
        yield from (manifest.reference for manifest in named.values())
        for file in files:
            manifest = named.get(file.path)
            if manifest and manifest.kind == "agent":
                taken.add(file.path)
                for found in single_agent(self.project, file, manifest.folder):
                    yield lower_solo(found) if isinstance(found, Spec) else found
            elif isinstance(root := file.root, Map) and text_of(root.get("schema")) == SCHEMA:
                yield declared_flow(self.project, file, root)
                taken.add(file.path)
            elif file.name in ("crew.json", "crew.jsonc") or (manifest and manifest.kind == "crew"):
                for found in json_project(self.project, file):
                    taken |= {found.path} if isinstance(found, Definition) else set()
                    yield lower_crew(found) if isinstance(found, Spec) else found
        by_folder: dict[str, list[Spec]] = defaultdict(list)
        for file in (file for file in files if file.path not in taken):
            by_folder[file.folder] += loose_specs(self.project, file).values()
            is_named = os.path.splitext(file.name)[0] in ("agents", "tasks") and file.mentions(_ENTRY_KEY)
            if file.failure() and (is_named or file.mentions(SCHEMA)):
                yield from self.project.definition(file)
        for specs in by_folder.values():
            crew = loose_crew(self.project, specs)
            yield from _with_leftovers([lower_crew(crew)] if crew else [], specs)


def _is_a_flow(call: Call) -> bool:
    """A class that has no steps, and that nothing was seen to make, is a base for others."""
    if not call.cls:
        return False
    return not call.trace.guessed or any(method.decorators for _, method in call.cls.methods())


def _with_leftovers(terms: list[Term], specs: list[Spec]) -> Iterator[Term]:
    """The terms, and as fragments the tasks and agents that none of them uses."""
    yield from terms
    for kind in ("task", "agent"):
        used = {(term.span, term.name.partition(" (")[0]) for term in walk(*terms)}
        for spec in specs:
            if spec.kind == kind and (spec.span, spec.name.partition(" (")[0]) not in used:
                terms.append(lower_task(spec) if kind == "task" else lower_agent(spec))
                terms[-1].fragment = kind == "task" or not spec.partial
                yield terms[-1]
