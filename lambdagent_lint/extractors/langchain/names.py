"""How LangChain's values are told apart, whichever of its packages they were imported from."""

from ...model import Span
from ...sources.nodes import Node
from ..code import Call, External, head_of, label_of, name_in

FRAMEWORK = "langchain"
PACKAGES = ("langchain", "langchain_*")

# Methods that give back the same Runnable with other settings.
SETTINGS = frozenset(
    (
        *("bind", "bind_tools", "bind_functions", "with_structured_output", "with_config", "with_retry"),
        *("with_fallbacks", "with_listeners", "with_alisteners", "with_types", "configurable_fields"),
        "configurable_alternatives",
    )
)


def called(node: Node | None) -> str:
    """The short name of the LangChain class or function that made a value: `Tool.from_function`."""
    return name_in(node, *PACKAGES) if isinstance(node, Call) else ""


def class_of(node: Node | None) -> str:
    """The same, without the class method: `Tool`."""
    return called(node).partition(".")[0]


def named(node: Node | None) -> str:
    """The short name of a LangChain class, function or constant that is not called."""
    return name_in(node, *PACKAGES) if isinstance(node, External) else ""


def peel(node: Node) -> tuple[Node, list[Call]]:
    """A value without its `bind`, `with_retry` and the like, and those calls, the first one first."""
    wrappers: list[Call] = []
    while isinstance(node, Call) and node.method in SETTINGS and node.receiver:
        wrappers.insert(0, node)
        node = node.receiver
    return node, wrappers


def name_of(node: Node) -> str:
    """The user's name for a value, or else that of its class or of what it wraps. May be ""."""
    while isinstance(node, Call) and not node.variable and not node.cls:
        if node.method not in (*SETTINGS, "partial") or not node.receiver:
            return class_of(node) or ("" if node.name == "operator.or_" else label_of(node))
        node = node.receiver
    return label_of(node)


def place_of(node: Node) -> Span:
    return head_of(node) if isinstance(node, Call) else node.span


def is_changed(call: Call) -> bool:
    """Whether code alters an object after making it, so that its arguments no longer describe it."""
    edits = ("append", "extend", "insert", "remove", "pop", "update", "clear")
    return bool(call.changed or call.attributes.entries or any(c.method in edits for c in call.calls()))
