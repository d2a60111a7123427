"""Who and what is in a team, down through the teams inside it: what its conditions can name."""

from ....model import Items, Prompt, Span, Value, default
from ....sources.nodes import Node, Seq, text_of
from ...code import Text, prompt_of
from ...fields import certain
from .. import catalog
from ..specs import Code, Spec, listed, name_of


def system_message(spec: Spec) -> Prompt:
    node = spec.fields.node("system_message")
    if node is None and spec.kind == "AssistantAgent" and not spec.in_file:
        return Prompt("system_message", default(catalog.ASKS_FOR_EXIT, catalog.AGENTCHAT))
    return prompt_of("system_message", node)


def handoffs_of(spec: Spec) -> Items[Value[str]]:
    given = spec.fields.items("handoffs")
    targets = [_field(node, "target") if text_of(node) is None else node for node, _ in given]
    names = [name_of(target) for target in targets]
    return Items(names, given.complete and not any(name.is_unknown for name in names))


def _field(node: Node, key: str) -> Node | None:
    """A setting of an object that a file gives as a plain mapping."""
    return node.fields.node(key) if isinstance(node, Spec) else getattr(node, "get", lambda _: None)(key)


def tools_of(spec: Spec) -> Items[tuple[Node, Span]]:
    """An agent's tools, with those of its static workbenches. Any other workbench stands for its tools."""
    tools, benches = spec.fields.items("tools"), listed(spec.fields.node("workbench"))
    tools.complete &= benches.complete
    for bench, site in benches:
        static = isinstance(bench, Spec) and bench.kind.startswith("Static")
        inside = (
            bench.fields.items("tools")
            if isinstance(bench, Spec) and static
            else Items([(bench, site)], False)
        )
        tools += inside
        tools.complete &= inside.complete
    return tools


def tool_name(tool: Node) -> str | None:
    if isinstance(tool, Spec) and tool.fields.given("name") is False:
        inner = tool.fields.node("agent" if tool.kind == "AgentTool" else "func")
        return (
            inner.known_name if isinstance(inner, Spec) else inner.name if isinstance(inner, Code) else None
        )
    return tool.known_name if isinstance(tool, Spec) else tool.name if isinstance(tool, Code) else None


class Roster:
    def __init__(self, team: Spec) -> None:
        self.sources: Items[str] = Items(["user", "MagenticOneOrchestrator"][: 1 + ("Magentic" in team.kind)])
        self.handoffs: Items[str] = Items()
        self.tools: Items[str] = Items()
        self.prompts: Items[Prompt] = Items()  # all that could put a word into a message
        self._seen: set[Node] = set()
        self._add(team)
        self.sources.span = team.fields.site("participants")
        for task, _ in team.tasks:
            for message in task.items if isinstance(task, Seq) else [task]:
                if isinstance(message, Spec):
                    _extend(self.sources, [certain(message.fields.node("source"))])
                    if message.kind == "HandoffMessage":
                        _extend(self.handoffs, [certain(message.fields.node("target"))])
                elif message and not isinstance(message, Text) and text_of(message) is None:
                    self.prompts.complete = False

    def has_tools(self, agent: Spec) -> bool:
        return not tools_of(agent).proven_empty

    def _add(self, node: Node | None) -> None:
        if node in self._seen:
            return
        if not isinstance(node, Spec) or node.custom or node.kind not in catalog.AGENTS | catalog.TEAMS:
            self.handoffs.complete = self.tools.complete = self.prompts.complete = False
            _extend(self.sources, [node.known_name if isinstance(node, Spec) else None])
            return
        self._seen.add(node)
        if node.kind in catalog.TEAMS:
            members = node.fields.items("participants")
            self.prompts.complete &= node.kind != "MagenticOneGroupChat"
            for member in [member for member, _ in members] + [None] * (not members.complete):
                self._add(member)
            return
        _extend(self.sources, [node.known_name])
        for key in {"team", "wrapped_agent"} & catalog.AGENTS[node.kind].keys:
            self._add(node.fields.node(key))
        tools, handoffs = tools_of(node), handoffs_of(node)
        _extend(self.tools, [tool_name(tool) for tool, _ in tools], tools.complete)
        _extend(self.handoffs, [name.value for name in handoffs], handoffs.complete)
        self.prompts.append(system_message(node))
        plain = node.kind == "AssistantAgent" and tools.proven_empty
        extras = ("memory", "model_context", "output_content_type")
        self.prompts.complete &= plain and all(node.in_file or node.fields.given(k) is False for k in extras)


def _extend(names: Items[str], more: list[str | None], complete: bool = True) -> None:
    names += filter(None, more)
    names.complete &= complete and None not in more
