"""Google's Agent Development Kit: agents and workflows in Python and in config files."""

import os
from collections.abc import Iterator, Mapping

from lambdagent_lint.extractors import File, Lowering, Map, Node, Project
from lambdagent_lint.extractors.code import Builtin, Call, Program
from lambdagent_lint.model import Fact, Graph, Span, Step, Store, Term, walk

from .agents import Builder
from .behaviour import is_context, unread
from .catalog import DEFAULT_ROUTE, FRAMEWORK, PACKAGE, RUNNABLE
from .checks import broken, parent_facts, run_config_facts, tree_facts
from .documents import ROOT_FILE, Documents, is_config
from .nodes import member_of
from .runners import (
    RUNNERS,
    RUNS,
    Session,
    call_limit,
    fewest_calls,
    has_own_plugins,
    root_agent,
    transfer_facts,
)
from .specs import Spec


class AdkLowering(Lowering):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._documents = Documents(project)
        self._specs = self._documents.specs
        self._runs: dict[object, Step] = {}
        self._active: list[Builder] = []
        self._lowered: set[tuple[Span, str]] = set()

    def builtins(self) -> Mapping[str, Builtin]:
        return {f"{PACKAGE}:DEFAULT_ROUTE": DEFAULT_ROUTE, f"{PACKAGE}:BaseAgent": _keep_sub_agents}

    def extract(self) -> Iterator[Term | Fact]:
        python, in_code = self.project.python, self._specs.in_code
        for holder in filter(None, map(self._specs.of, python.calls(PACKAGE, *RUNNERS))):
            if (root := root_agent(self._specs, holder)) and holder.call:
                runs: list[Call | None] = [*holder.call.calls(*RUNS)]
                yield from (self._run(root, holder, run) for run in runs or [None])
        for app in filter(None, map(self._specs.of, python.calls(PACKAGE, "App"))):
            if (root := root_agent(self._specs, app)) and self._is_new(root):
                yield self._run(root, app)
        yield from self._from_documents()
        # A parent is made after its children.
        for spec in [*filter(_is_entry, in_code), *reversed(in_code)]:
            if self._is_new(spec):
                run = self._run(spec, entry=_is_entry(spec))
                run.fragment = bool(spec.call and spec.call.calls("clone")) and not _is_entry(spec)
                yield run
        yield from parent_facts(self._specs)
        yield from run_config_facts(python)
        for file in list(self._documents.files):
            yield from self.project.definition(file)
            if not file.failure() and not isinstance(file.root, Map):
                demand, remedy = "holds no agent", "write a mapping with `name` and `instruction`"
                yield broken("this file", Span(file.path), demand, remedy, consequence="ADK cannot load it")

    def run_by(self, call: Call) -> Term | None:
        builder = self._active[-1] if self._active else None
        if builder and call.method == "run_node" and is_context(call.receiver):
            member = member_of(builder, call.argument(0, "node") or Node(call.span), call.span)
            return member.node if member else unread("node", call.span, opaque=True)
        if call.method not in RUNS or not self._specs.in_code or not (spec := self._specs.of(call.receiver)):
            return None
        if spec.kind in RUNNERS:
            root = root_agent(self._specs, spec)
            return self._run(root, spec, call) if root else None
        agent = self._specs.of(spec.fields.node("agent")) if spec.kind == "AgentTool" else None
        if not agent and spec.kind not in RUNNABLE:
            return None
        if builder is None:
            return self._run(agent or spec, entry=False)
        return builder.nested_run(agent) if agent else builder.term(spec)

    def _is_new(self, spec: Spec) -> bool:
        return (spec.span, spec.name) not in self._lowered

    def _run(
        self, root: Spec, holder: Spec | None = None, call: Call | None = None, entry: bool = True
    ) -> Step:
        """A root under the limit and the session of one call of its runner, or under the defaults."""
        limit = call_limit(call)
        key = root.identity, holder and holder.span, limit.limit
        if key in self._runs:
            return self._runs[key]
        builder = Builder(self.project, self._specs, limit, self._active, entry)
        self._runs[key] = run = builder.run_of(root, limit)
        session = (
            Session(self.project.python, self._specs, holder) if holder and holder.kind in RUNNERS else None
        )
        builder.seeds = session.values if session else {}
        run.body = builder.term(root)
        run.store = Store(initial=session.keys) if session else Store()
        run.facts += tree_facts(self._specs, root)
        parts = list(walk(run.body))
        if session:
            read = (access.key for part in parts for access in part.reads)
            session.keys += (key for key in read if key.startswith(session.open_prefixes))
        if holder and has_own_plugins(self._specs, holder):
            run.overhead.append(unread("plugins", holder.span))
            for part in parts:
                part.exits.complete &= not part.repeats
        else:
            limit.least = fewest_calls(self._specs, root)
        run.facts += transfer_facts(run, session) if session else ()
        too_few = (limit.limit.value or 0) < (limit.least or 0)
        limit.tunable = too_few or any(part.repeats or isinstance(part, Graph) for part in parts)
        self._lowered.update((spec.span, spec.name) for spec in builder.lowered)
        return run

    def _from_documents(self) -> Iterator[Term]:
        loaded_by_code = set(self._documents.files)
        files = [file for file in self.project.documents(FRAMEWORK) if is_config(file)]
        specs = {
            file: self._documents.load(file) for file in sorted(files, key=lambda f: f.name != ROOT_FILE)
        }
        for file, spec in specs.items():
            if spec and not spec.parent and spec.kind in RUNNABLE and self._is_new(spec):
                run = self._run(spec, entry=file.name == ROOT_FILE)
                if file not in loaded_by_code and self._has_own_loader(file):
                    run.fragment = True
                    for part in walk(run):
                        if part.span.path.endswith((".yaml", ".yml")):
                            part.facts = []
                            for prompt in part.prompts:
                                prompt.required = False
                yield run

    def _has_own_loader(self, file: File) -> bool:
        """Whether the project's code stands in ADK's place for a file, so that ADK's demands do not hold."""
        entries = {os.path.dirname(spec.span.path) for spec in self._specs.in_code if _is_entry(spec)}
        # ADK looks for a Python `root_agent` first.
        shadowed = file.folder in entries or (
            file.name != ROOT_FILE
            and any(file.path.startswith(os.path.join(folder, "")) for folder in entries)
        )
        readers = (code for code in self.project.code_files if not code.mentions("from_config("))
        return shadowed or any(code.mentions(file.name) and code.mentions("yaml.") for code in readers)


def _is_entry(spec: Spec) -> bool:
    return spec.call is not None and spec.call.variable == "root_agent"


def _keep_sub_agents(python: Program, call: Call) -> None:
    """A custom agent finds them as `self.sub_agents`."""
    if entry := call.kwargs.entries.get("sub_agents"):
        call.attributes.put(*entry)
