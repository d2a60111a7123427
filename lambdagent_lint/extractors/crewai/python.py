"""CrewAI objects in Python code, as specs."""

from collections.abc import Iterator
from dataclasses import replace

from ...model import Constraint, Fact, Items, Model, Reference, Span, Tool, unknown, written
from ...sources.nodes import Map, Node, Scalar, Seq, is_null, text_of
from ...sources.versions import Release
from ..code import (
    Call,
    Class,
    External,
    Function,
    arguments_of,
    declared_type,
    fill_tool,
    head_of,
    known_tool,
    label_of,
    name_in,
    settings_of,
    trace_tool,
)
from ..fields import Fields, value_of
from ..project import Project
from . import catalog
from .checks import only_misspelt, written_keys
from .crew_class import CrewClasses
from .specs import Known, Spec, model_of

PACKAGES = ("crewai", "crewai_tools")
KINDS = {"Agent": "agent", "Task": "task", "ConditionalTask": "task", "Crew": "crew"}
_PARTS = ("agent", "agents", "tasks", "context", "manager_agent")
_MODELS = ("llm", "manager_llm", "planning_llm")


class PythonSpecs:
    def __init__(self, project: Project, classes: CrewClasses) -> None:
        self._project = project
        self._classes = classes
        self._specs: dict[Call, Spec] = {}
        self._tools: dict[Node, Tool] = {}

    def release(self, span: Span) -> Release:
        return self._project.release(span.path, "crewai")

    def spec(self, call: Node | None) -> Spec | None:
        if not isinstance(call, Call) or not (kind := KINDS.get(name_in(call, "crewai"))):
            return None
        if call not in self._specs:
            self._read(call, kind)
        return self._specs[call]

    def _read(self, call: Call, kind: str) -> None:
        settings = settings_of(call).map
        config = settings.get("config")
        if isinstance(config, Map) and kind != "crew":
            settings.complete &= config.complete
            for name, entry in config.entries.items():
                if name not in settings or is_null(settings.get(name)):
                    settings.entries[name] = entry
        elif config and not is_null(config):
            settings.complete = False
        key = self._classes.entries.get(config) if isinstance(config, Map) else None
        owner = self._classes.owner_of(call) if kind == "crew" else None
        name = text_of(settings.get("name")) if kind != "agent" else None
        name = name or (key.value if key else owner.cls.name if owner and owner.cls else call.variable)
        span = key.span if key else owner.cls.span if owner and owner.cls else head_of(call)
        spec = self._specs[call] = Spec(kind, str(name), span, settings, self.release(call.span))
        spec.from_code = True
        spec.conditional = name_in(call, "crewai") == "ConditionalTask"
        spec.facts += self._key_facts(spec, call, config)
        for name, entry in list(settings.entries.items()):
            settings.put(entry.key, self._converted(spec, name, entry.value, entry.site), entry.site)

    def _key_facts(self, spec: Spec, call: Call, config: Node | None) -> Iterator[Fact]:
        if call.args.items:
            yield Constraint(
                owner=spec.title,
                holds=False,
                at=call.args.sites[0],
                demand="takes only keyword arguments",
                consequence="Python raises TypeError",
                remedy="name each argument",
            )
        own = call.cls.fields if call.cls else ()
        yield written_keys(spec, arguments_of(call), own)
        if isinstance(config, Map) and spec.kind != "crew":
            # The project's code may read a key of its own from the entry.
            code = self._project.file(call.span.path)
            same_file = config.span.path == call.span.path
            read = [
                k
                for k in config.entries
                if code and not same_file and any(code.mentions(f"{q}{k}{q}") for q in "'\"")
            ]
            yield written_keys(spec, Fields(config), [*own, *read, "callbacks"])

    def _converted(self, owner: Spec, key: str, value: Node, site: Span) -> Node:
        if isinstance(value, Seq) and (key in _PARTS or key == "tools"):
            listed = Seq((), value.span, value.complete, value.kind)
            for item, place in value.located():
                nested = isinstance(item, Seq)  # it may hold itself
                listed.add(item if nested else self._converted(owner, key, item, place), place)
            return listed
        if key in _PARTS:
            return self.spec(value) or value
        if key == "tools":
            owner.facts += _tool_facts(owner, value, site)
            is_tool = isinstance(value, Function) or (isinstance(value, Call) and value.name.endswith("Tool"))
            whole = site == owner.fields.site(key) and not is_tool
            return value if whole else Known(self.tool(value, site), site)
        if key in _MODELS and isinstance(value, Call):
            owner.facts += self.llm_facts(value)
            return Known(self.model(value), site)
        if key in ("output_pydantic", "output_json") and isinstance(value, Class):
            return Known(declared_type(self._project.python, value), site)
        if key == "process" and (process := name_in(value, "crewai")).startswith("Process."):
            return Scalar(process.removeprefix("Process."), site)
        return value

    def model(self, call: Call) -> Model:
        if name_in(call, "crewai") == "LLM":
            return model_of(settings_of(call, ["model"]))
        fields = settings_of(call)
        if call.name.startswith("langchain") and (
            named := next((k for k in ("model", "model_name") if k in fields), None)
        ):
            fields.map.put(Scalar("model", call.span), fields.map.entries[named].value)
            return replace(
                model_of(fields),
                own_label=name_in(call, "langchain*") != "ChatOpenAI" or "base_url" in fields,
            )
        return Model(unknown(call.span))

    def llm_facts(self, call: Call) -> Iterator[Fact]:
        if name_in(call, "crewai") == "LLM" and not call.cls:
            fields = arguments_of(call, ["model"], "the LLM")
            provider, slash, _ = (fields.value("model", str).value or "?/").partition("/")
            direct = (provider == "openai" if slash else provider.startswith("gpt-")) and not self.release(
                call.span
            ).may_precede("1.0")
            consequence = "it goes to the provider's client" + (", which raises TypeError" if direct else "")
            keys = fields.keys(catalog.LLM_KEYS, fatal=direct, consequence=consequence)
            yield only_misspelt(keys, catalog.NOT_LLM_KEYS if direct else ())

    def tool(self, node: Node, site: Span) -> Tool:
        if node not in self._tools:
            library = node.name.rpartition(".")[2] if isinstance(node, Call) and not node.cls else ""
            tool = self._tools[node] = known_tool(library or label_of(node) or "tool", library, site)
            code = node
            if isinstance(node, Call):
                if isinstance(unsafe := node.kwargs.get("unsafe_mode"), Scalar):
                    tool.host_code = written(bool(unsafe.value), unsafe.span)
                code = (
                    self._project.python.attribute(node, "_run")
                    if node.cls
                    else node.kwargs.get("func") or node
                )
            fill_tool(self._project, tool, trace_tool(self._project, code), "crewai")
        return self._tools[node]

    def missing_entries(self) -> Iterator[Fact]:
        """Lookups such as `self.agents_config["reseacher"]`."""
        for part in self._project.python.missing_keys():
            config = part.base
            if not isinstance(config, Map) or not _holds_entries(config):
                continue
            # The `try` and `if` of a caller in another file, as in CrewAI's own template, mend nothing.
            code = self._project.file(part.span.path)
            own = (c for c in part.conditions if c.test.span.path == part.span.path)
            if not (part.in_try and code and code.mentions("except")) or self._classes.fails_at(part.span):
                yield Reference(
                    owner="the code",
                    name=value_of(part.key, str),
                    kind="YAML entry",
                    candidates=Items(map(str, config.entries), span=config.span),
                    consequence="the lookup raises KeyError",
                    fatal=all(condition.kind == "maybe" for condition in own),
                )


def _holds_entries(config: Map) -> bool:
    values = (entry.value for entry in config.entries.values())
    is_data = not config.span.path.endswith((".py", ".ipynb"))
    return is_data and any(
        isinstance(v, Map) and ("backstory" in v or "expected_output" in v or "goal" in v) for v in values
    )


def _tool_facts(owner: Spec, tool: Node, site: Span) -> Iterator[Fact]:
    if isinstance(tool, Function) and not tool.decorators:
        found, remedy = f"the plain function `{tool.name}`", "decorate it with `@tool` from `crewai.tools`"
    elif isinstance(tool, Class) or (
        isinstance(tool, External) and tool.is_something and name_in(tool, "crewai_tools")
    ):
        found, remedy = f"the class `{label_of(tool)}`", f"pass an instance: `{label_of(tool)}()`"
    elif text_of(tool) and site != owner.fields.site("tools"):
        found, remedy = f"the string `{text_of(tool)}`", "pass the tool itself"
    else:
        return
    if effect := owner.since("0.80"):
        yield Constraint(
            owner=owner.title,
            holds=False,
            at=site,
            demand=f"has {found} among its tools",
            consequence="CrewAI raises when it is built",
            remedy=remedy,
            **effect,
        )
