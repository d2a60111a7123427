"""Running AutoGen objects of either API, as the specs that their source would give."""

from typing import Any

from ...model import NOWHERE, Term
from ...sources.nodes import Map, Node, Scalar, Seq
from ...sources.versions import Release
from ..autogen import catalog
from ..autogen.agentchat.teams import lower
from ..autogen.classic.chats import speaker
from ..autogen.specs import Code, Spec
from . import TermExtractor, is_instance
from .autogen_settings import agentchat_settings, classic_settings


class AutoGenExtractor(TermExtractor):
    supports = "AutoGen's classic agents and GroupChatManager, and AgentChat's agents and teams"

    def detect(self, obj: object) -> bool:
        classic = is_instance(obj, "autogen.", "ConversableAgent")
        return classic or is_instance(obj, "autogen_agentchat.", "BaseChatAgent", "BaseGroupChat")

    def lower(self, obj: Any) -> Term:
        spec = _Reader().node(obj)
        assert isinstance(spec, Spec)
        return speaker(spec, None, spec) if spec.classic else lower(spec)


class _Reader:
    def __init__(self) -> None:
        self._specs: dict[int, Spec] = {}

    def node(self, value: Any) -> Node:
        if value is None or isinstance(value, str | int | float):
            return Scalar(value, NOWHERE)
        if isinstance(value, list | tuple):
            return Seq(map(self.node, value), NOWHERE)
        if isinstance(value, dict):
            entries = Map(NOWHERE)
            for key, item in value.items():
                entries.put(Scalar(getattr(key, "name", key), NOWHERE), self.node(item))
            return entries
        packages = ("autogen", *catalog.AGENTCHAT_PACKAGES)
        if base := next((c for c in type(value).__mro__ if c.__module__.partition(".")[0] in packages), None):
            return self._specs.get(id(value)) or self._spec(value, base)
        return Code(getattr(value, "__name__", "function"), NOWHERE) if callable(value) else Node(NOWHERE)

    def _spec(self, obj: Any, base: type) -> Spec:
        classic = base.__module__.startswith("autogen.")
        self._specs[id(obj)] = spec = Spec(base.__name__, NOWHERE, classic, Release(), type(obj).__name__)
        settings = (classic_settings if classic else agentchat_settings)(obj, spec.kind)
        spec.custom = settings.pop("custom", False) or type(obj) is not base
        for key, value in settings.items():
            if key == "offered":
                spec.put(key, Seq(map(_offered, value), NOWHERE))
            else:
                spec.put(key, self.node(value))
        return spec


def _offered(name: str) -> Spec:
    return Spec("Tool", NOWHERE, True, Release(), name)
