"""Python calls as specs."""

from collections.abc import Iterator
from functools import partial

from ...model import Constraint, Fact, Span
from ...sources.nodes import Map, Node, Seq
from ..code import Call, Function, Op, arguments_of, head_of, label_of, locate, name_in, root_of, settings_of
from ..project import Project
from . import catalog
from .agentchat.builders import STEPS, builder_of, built_graph
from .classic.registrations import Registrations
from .components import Components
from .functions import SourceCode
from .specs import Spec

_COMBINED = {"operator.or_": "OrTerminationCondition", "operator.and_": "AndTerminationCondition"}
_GROUP = ("groupchat", "_groupchat")
_TURNS = ("on_messages", "on_messages_stream")


def is_classic(node: Node) -> bool:
    """`autogen.beta` is a preview of the `ag2` rewrite, which has nothing in common with it."""
    return isinstance(node, Call) and bool(name_in(node, "autogen")) and not name_in(node, "autogen.beta")


def kind_of(node: Node) -> str:
    """The AutoGen class or function that a node calls, or ""."""
    if not isinstance(node, Call):
        return ""
    return name_in(node, "autogen") if is_classic(node) else name_in(node, *catalog.AGENTCHAT_PACKAGES)


class PythonSpecs:
    def __init__(self, project: Project, components: Components) -> None:
        self.project = project
        self.made: dict[Node, Node] = {}
        self._components = components
        self._registrations = Registrations(project, self.convert)

    def spec(self, node: Node | None) -> Spec | None:
        return (
            found if isinstance(node, Call) and isinstance(found := self.convert(node, node), Spec) else None
        )

    def convert(self, node: Node, at: Call) -> Node:
        """A value with AutoGen's objects as specs and the project's functions as code."""
        if node in self.made:
            return self.made[node]
        if isinstance(node, Function):
            return SourceCode(self.project, node, at, lambda value: self.convert(value, at))
        if isinstance(node, Seq):
            self.made[node] = items = Seq((), node.span, node.complete, node.kind)
            for item, site in node.located():
                items.add(self.convert(item, at), site)
        elif isinstance(node, Map):
            self.made[node] = entries = Map(node.span, node.complete)
            self._copy(node, entries, at)
        elif isinstance(node, Op) and node.operator in ("or", "and", "in", "not in", "is", "=="):
            return Op(node.operator, (self.convert(operand, at) for operand in node.operands), node.span)
        elif isinstance(node, Call):
            self.made[node] = node  # it stands in, should it be met inside itself
            self.made[node] = self._call(node)
        return self.made.get(node, node)

    def blank(self, kind: str, call: Call, span: Span, classic: bool = True) -> Spec:
        names = catalog.CLASSIC_DISTRIBUTIONS if classic else catalog.AGENTCHAT_DISTRIBUTIONS
        spec = Spec(kind, span, classic, self.project.release(call.span.path, *names), call.variable)
        spec.order, spec.locate = call.order, partial(locate, self.project)
        return spec

    def fill(self, spec: Spec, call: Call, positional: tuple[str, ...]) -> Spec:
        spec.arguments = arguments_of(call, positional)
        spec.fields.map.span = call.span
        self._copy(settings_of(call, positional).map, spec.fields.map, call)
        return spec

    def _copy(self, source: Map, target: Map, at: Call) -> None:
        target.complete = source.complete
        for entry in list(source.entries.values()):
            target.put(entry.key, self.convert(entry.value, at), entry.site)

    def _call(self, call: Call) -> Node:
        kind = kind_of(call)
        if call.name in _COMBINED:
            conditions = self.convert(call.args, call)
            if not any(map(self.spec, call.args.items)):
                return call
            spec = self.blank(_COMBINED[call.name], call, call.span, classic=False)
            spec.put("conditions", conditions)
            return spec
        if builder := builder_of(call):
            return built_graph(builder, call, self.convert)
        if call.method in STEPS and kind_of(root := root_of(call)) == "DiGraphBuilder":
            return self.convert(root, call)  # each step gives back the builder
        if kind.endswith(".load_component"):
            loaded = self._components.read(call.argument(0, "model") or call)
            return loaded if isinstance(loaded, Spec) else call
        return self._object(call, kind) if kind[:1].isupper() and "." not in kind else call

    def _object(self, call: Call, kind: str) -> Spec:
        classic = is_classic(call)
        self.made[call] = spec = self.blank(kind, call, head_of(call), classic)
        signature = (catalog.CLASSIC_SIGNATURES if classic else catalog.AGENTCHAT_SIGNATURES).get(kind)
        is_agent = kind.endswith("Agent") or kind in catalog.EXTENSION_AGENTS
        leading = ("name", "model_client")[: 1 if classic else 2] if is_agent else ()
        self.fill(spec, call, signature.positional if signature else catalog.LEADING.get(kind, leading))
        spec.label = label_of(call)
        for key, entry in call.attributes.entries.items():
            if str(key).startswith("_"):  # `team._max_turns = 3` is the only way to change it later
                spec.put(key[1:], self.convert(entry.value, call), entry.site)
        if kind == "LLMConfig" and (call.args.items or not call.args.complete):
            spec.put("config_list", self.convert(call.args, call))
        if call.cls:
            own = next(filter(call.cls.member, _TURNS), None)
            overrides = any(name != "__init__" for name, _ in call.cls.methods())
            spec.custom = bool(own) or (overrides and (classic or not is_agent))
            if own:
                spec.put("on_messages", self.convert(self.project.python.attribute(call, own), call))
        if (classic and is_agent) or kind == "GroupChatManager":
            self._registrations.apply(spec, call)
            spec.chats = len({start.span for start in call.calls("initiate_chat", "a_initiate_chat")})
        if signature and not classic and len(call.args.items) > len(signature.positional):
            spec.fields.map.complete = False  # older releases took more of its settings by position
            spec.facts += _surplus_facts(spec, call.args.sites[len(signature.positional)])
        elif signature and not call.cls and _has_stray_key(spec, signature):
            spec.fields.map.complete = False  # what seems to be missing may be under that key
        group = spec if kind == "GroupChat" else spec.part("groupchat")
        if group and _may_gain_members(call, group):
            members = group.fields.items("agents")
            group.put("agents", Seq((member for member, _ in members), group.span, complete=False))
        return spec

    def specs(self) -> list[Spec]:
        return list(dict.fromkeys(node for node in self.made.values() if isinstance(node, Spec)))


def _has_stray_key(spec: Spec, signature: catalog.Signature) -> bool:
    checked = spec.kind in (*catalog.AGENTS, *catalog.TEAMS) and spec.release.may_reach("0.4.1")
    return (
        checked
        and not spec.classic
        and bool(spec.arguments and spec.arguments.map.entries.keys() - signature.keys)
    )


def _surplus_facts(spec: Spec, at: Span) -> Iterator[Fact]:
    if not spec.release.may_precede("0.7"):
        raises = "AgentChat raises TypeError"
        demand, remedy = "takes this argument only by keyword", "write its name before it"
        yield Constraint(
            owner=f"`{spec.kind}`", holds=False, at=at, demand=demand, remedy=remedy, consequence=raises
        )


def _may_gain_members(holder: Call, group: Spec) -> bool:
    """Whether code changes a group through its manager, or gets hold of one that is not filled yet."""
    changes = [f"{name}.agents.{how}" for name in _GROUP for how in ("append", "extend", "insert", "remove")]
    unfilled = holder.escaped and len(group.fields.items("agents")) < 2
    return unfilled or bool(holder.calls(*changes)) or not holder.changed.isdisjoint(_GROUP)
