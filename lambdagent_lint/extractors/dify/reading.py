"""Forgiving reads of a Dify mapping: a value of the wrong shape reads as nothing."""

from collections.abc import Iterable

from ...model import UNSET, Model, State, Value, written
from ...sources.nodes import Map, Node, Scalar, text_of
from ...suggest import near_match
from ..fields import Fields
from . import known


def text(fields: Fields, key: str) -> str:
    return text_of(fields.node(key)) or ""


def identifier(node: Node | None) -> str:
    """An id as it was meant, even where YAML read it as a number or a boolean."""
    if not isinstance(node, Scalar) or node.value is None:
        return ""
    return str(node.value).lower() if isinstance(node.value, bool) else str(node.value)


def is_on(fields: Fields, key: str = "enabled") -> bool:
    return identifier(fields.node(key)).lower() in ("true", "1")


def entries(fields: Fields, key: str) -> list[Fields]:
    """The mappings in the list under a key."""
    return [Fields(item, fields.owner) for item, _ in fields.items(key) if isinstance(item, Map)]


def sections(fields: Fields) -> dict[str, Fields]:
    """Each key of a mapping, with the mapping under it."""
    return {key: fields.section(key) for key in fields.map.entries if isinstance(key, str)}


def is_slip(name: str, names: Iterable[str]) -> bool:
    """Whether a name is a known one with a letter wrong, as `querry` is."""
    near = near_match(name, names)
    return near is not None and abs(len(name) - len(near)) <= 1 and len(set(name.lower()) ^ set(near)) <= 2


def model_of(config: Fields, name_key: str = "name") -> Model:
    name = config.value(name_key, str)
    if not name.value and not name.is_unknown:
        name = Value(None, State.UNSET, config.site(name_key), "pick a model in Dify's editor")
    provider = text(config, "provider").rpartition("/")[2]  # "openai", or "langgenius/openai/openai"
    settings = config.section("completion_params")
    return Model(
        name=name,
        provider=written(provider, config.site("provider")) if provider else UNSET,
        temperature=settings.value("temperature", float),
        max_tokens=settings.value(next((k for k in known.REPLY_LIMITS if k in settings), "max_tokens"), int),
        own_label=provider in known.OWN_LABEL_PROVIDERS,
    )
