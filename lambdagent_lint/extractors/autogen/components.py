"""Components as specs: what `dump_component` writes and Studio exports, alone or in a gallery."""

from collections.abc import Iterator
from functools import partial

from ...model import Items, Reference
from ...sources.nodes import Map, Node, Seq, text_of
from ..code import locate
from ..fields import Fields, certain
from ..project import Project
from . import catalog
from .specs import Spec, name_of

_ALIASES = {
    "openai_chat_completion_client": "OpenAIChatCompletionClient",
    "azure_openai_chat_completion_client": "AzureOpenAIChatCompletionClient",
    "ollama_chat_completion_client": "OllamaChatCompletionClient",
}


def _provider(node: Node) -> str | None:
    return certain(node.get("provider")) if isinstance(node, Map) and "config" in node else None


def outermost_components(root: Node) -> Iterator[Map]:
    seen: set[Node] = set()
    stack = [root]
    while stack:
        if (node := stack.pop()) in seen:
            continue
        seen.add(node)
        if isinstance(node, Map) and (_provider(node) or "").startswith("autogen"):
            yield node
        elif isinstance(node, Map):
            stack += reversed([entry.value for entry in node.entries.values()])
        elif isinstance(node, Seq):
            stack += reversed(node.items)


class Components:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._read: dict[Node, Node] = {}

    def specs(self) -> list[Spec]:
        return [node for node in self._read.values() if isinstance(node, Spec)]

    def read(self, node: Node) -> Node:
        """A value with each component in it as a spec."""
        if node not in self._read and isinstance(node, Seq):
            self._read[node] = items = Seq((), node.span, node.complete)
            for item, site in node.located():
                items.add(read := self.read(item), read.span if isinstance(read, Spec) else site)
        elif node not in self._read and isinstance(node, Map) and (provider := _provider(node)):
            self._component(node, provider)
        return self._read.get(node, node)

    def _component(self, node: Map, provider: str) -> None:
        given = Fields(node)
        module, _, kind = provider.rpartition(".")
        kind = _ALIASES.get(kind, kind)
        if module and not module.startswith(catalog.AGENTCHAT_PACKAGES):
            kind = provider  # a class of the user's, whatever it is called
        release = self._project.release(node.span.path, *catalog.AGENTCHAT_DISTRIBUTIONS)
        self._read[node] = spec = Spec(kind, given.site("provider"), False, release)
        spec.label = text_of(node.get("label")) or ""
        spec.in_file, spec.locate = True, partial(locate, self._project)
        spec.arguments = config = given.section("config")
        spec.fields = Fields(Map(config.map.span, config.complete), span=spec.span)
        for key, entry in config.map.entries.items():
            if key not in catalog.NOT_IN_FILES.get(kind, ()):
                spec.fields.map.put(entry.key, self.read(entry.value), entry.site)
        if module.startswith("autogen_agentchat") and "._" not in module:
            known = [f"autogen_agentchat.{m}.{k}" for m, kinds in catalog.PROVIDERS.items() for k in kinds]
            is_part = text_of(node.get("component_type")) in ("agent", "team", "termination", "tool", None)
            spec.facts.append(
                Reference(
                    owner="this component",
                    name=name_of(node.get("provider")),
                    kind="provider",
                    candidates=Items(known, complete=is_part),
                    consequence="AgentChat raises when it is loaded",
                )
            )
