"""Faults for CrewAI. Each function says why CrewAI fails on its changes."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations

import yaml

from benchmarks.planted.sources import (
    FUNCTIONS,
    Code,
    Data,
    Place,
    Project,
    Site,
    argument,
    elements,
    entries,
    get,
    items,
    last_name,
    pairs,
    string,
    swap,
)

site = partial(Site, "crewai")
_PROMPTS = ("role", "goal", "backstory", "description", "expected_output")
_KEYS = (*_PROMPTS, "agent", "context", "allow_delegation", "max_iter", "verbose", "output_file", "llm")


def sites(project: Project) -> Iterator[Site]:
    for code in project.code:
        if "crewai" not in code.text:
            continue
        for cls in code.nodes(ast.ClassDef):
            if "CrewBase" in map(last_name, cls.decorator_list):
                crew = _CrewClass(project, code, cls)
                yield from (*crew.references(), *crew.keys(), *crew.swaps(), *crew.inputs())
            yield from _listeners(code, cls)
        for crew in code.calls("crewai", "Crew"):
            yield from _plain_crew(code, crew)


def _decorated(cls: ast.ClassDef, *decorators: str) -> dict[str, ast.FunctionDef]:
    methods = (node for node in cls.body if isinstance(node, FUNCTIONS))
    return {m.name: m for m in methods if set(decorators) & set(map(last_name, m.decorator_list))}


class _CrewClass:
    def __init__(self, project: Project, code: Code, cls: ast.ClassDef) -> None:
        self.project, self.code, self.cls = project, code, cls
        self.tasks = _decorated(cls, "task")
        self.files = {f"{kind}_config": self._file(kind) for kind in ("agents", "tasks")}
        # A method that a later one of its name replaces never runs, so no change to it is a fault.
        members = {getattr(member, "name", member): member for member in cls.body}
        self.lookups = [
            (node, data, entry)
            for member in members.values()
            for node in ast.walk(member)
            if isinstance(node, ast.Subscript) and (data := self.files.get(last_name(node.value)))
            if (entry := get(data.root, string(node.slice)))
        ]
        crews = [call for call in code.calls("crewai", "Crew") if code.around(call, ast.ClassDef) is cls]
        self.crew = crews[0] if len(crews) == 1 else None
        self.runs_all = last_name(argument(self.crew, "tasks")) == "tasks"

    def _file(self, kind: str) -> Data | None:
        own = (s for s in self.cls.body if isinstance(s, ast.Assign))
        paths = [string(s.value) for s in own if last_name(s.targets[0]) == f"{kind}_config"]
        return self.project.data.get(self.code.path.parent / [f"config/{kind}.yaml", *paths][-1])

    def _entry(self, method: ast.AST) -> yaml.Node | None:
        own = (entry for node, _, entry in self.lookups if self.code.around(node, *FUNCTIONS) is method)
        return next(own, None)

    def references(self) -> Iterator[Site]:
        """A config key, or a method that a task's entry names, raises KeyError if it is not there."""
        for node, _, _ in self.lookups:
            yield site("reference", "config lookup", "REF", self.code.word(node.slice))
        if data := self.files["tasks_config"]:
            for _, entry in pairs(data.root):
                for name in (get(entry, "agent"), *items(get(entry, "context"))):
                    if isinstance(name, yaml.ScalarNode) and name.value in _decorated(
                        self.cls, "agent", "task"
                    ):
                        word = data.at(name).find(r"\w+")[0]
                        yield site("reference", "name in tasks.yaml", "REF", word, [data.at(name)])

    def keys(self) -> Iterator[Site]:
        """An unknown key in an entry that is used is dropped, and with it the setting."""
        for _, data, entry in self.lookups:
            for key, _ in pairs(entry):
                if key.value in _KEYS:
                    yield site("key", "YAML key", "KEY", data.at(key))

    def swaps(self) -> Iterator[Site]:
        """Tasks run in the order of their methods, and a crew refuses a context that comes later."""
        for first, second in permutations(self.tasks.values(), 2) if self.runs_all else ():
            written = [value for node in ast.walk(second) if (value := argument(node, "context"))]
            listed = get(self._entry(second), "context")
            names = map(last_name, elements(written[0])) if written else (n.value for n in items(listed))
            if first.lineno < second.lineno and first.name in names:
                right = [self.files["tasks_config"].at(listed)] if not written else []
                change = swap(self.code.at(first), self.code.at(second))
                yield site("swap", "task methods", "ORDER", change, [*right, self.code.at(self.crew)])

    def inputs(self) -> Iterator[Site]:
        if not self.runs_all or _decorated(self.cls, "before_kickoff"):
            return
        data = self.files["tasks_config"]
        used = [entry for method in self.tasks.values() if (entry := self._entry(method))]
        prompts = [data.at(text) for entry in used for key in _PROMPTS if (text := get(entry, key))]
        others = [Place(file, 0, len(file.text)) for file in self.files.values() if file]
        for code in self.project.code:
            for run in code.methods("kickoff kickoff_async") if self.cls.name in code.text else ():
                crew = code.value(run.func.value)
                if isinstance(crew, ast.Call) and isinstance(crew.func, ast.Attribute):
                    made = code.value(crew.func.value)
                    if self.project.definition(code, getattr(made, "func", None)) == (self.code, self.cls):
                        yield from _dropped(code, run, prompts, others)


def _dropped(code: Code, run: ast.Call, prompts: list[Place], others: list[Place]) -> Iterator[Site]:
    """A task's `{name}` that is missing from inputs which are not empty raises at kickoff."""
    inputs = code.value(argument(run, "inputs", 0))
    given = entries(inputs)
    for key, value in given if len(given) > 1 else ():
        pattern = re.escape(f"{{{string(key)}}}")
        if uses := [use for prompt in prompts for use in prompt.find(pattern)]:
            right = [
                code.at(run),
                code.at(inputs),
                *uses,
                *(u for text in others for u in text.find(pattern)),
            ]
            yield site("input", "kickoff input", "VAR", [code.without(key, value)], right)
            word = uses[0].find(r"[\w-]+")[0]
            yield site("reference", "placeholder", "VAR", word, [code.at(run), code.at(inputs)])


def _plain_crew(code: Code, crew: ast.Call) -> Iterator[Site]:
    """A crew refuses a task whose context is a later task."""
    listed = elements(argument(crew, "tasks"))
    for first, second in permutations(listed, 2):
        context = argument(code.value(second), "context")
        if code.at(first).start < code.at(second).start and any(
            code.value(name) is code.value(first) for name in elements(context)
        ):
            yield site(
                "swap", "task list", "ORDER", swap(code.at(first), code.at(second)), [code.at(context)]
            )
    tasks = [task for name in listed if (task := code.value(name)) in code.calls("crewai", "Task")]
    prompts = [code.at(text) for task in tasks for key in _PROMPTS if string(text := argument(task, key))]
    for run in code.methods("kickoff kickoff_async", crew):
        yield from _dropped(code, run, prompts, [Place(code, 0, len(code.text))])


def _listeners(code: Code, cls: ast.ClassDef) -> Iterator[Site]:
    """A Flow's listener on a name that no method has and no router returns never runs."""
    methods = _decorated(cls, "start", "listen", "router")
    returns = (node for router in _decorated(cls, "router").values() for node in ast.walk(router))
    names = {*methods, *(string(node.value) for node in returns if isinstance(node, ast.Return))} - {""}
    for method in methods.values():
        for decorator in method.decorator_list:
            if last_name(decorator) == "listen" and string(name := argument(decorator, "", 0)) in names:
                head = code.at(method).find(r"def \w+")[:1]
                yield site("reference", "Flow listener", "REF DEAD", code.word(name), head)
