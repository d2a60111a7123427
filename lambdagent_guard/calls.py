"""A model call in terms that no framework owns."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

# Tokenizers average about 4 bytes a token on prose; 3 keeps a guess above the truth for most text.
_BYTES_PER_TOKEN = 3
_TOKENS_PER_MESSAGE = 10
_TOKENS_PER_TOOL_CALL = 36  # its id, here and in the result, and the framing of both
_TOKENS_PER_ATTACHMENT = 1600

ToolCall = tuple[str, Any]  # name and arguments; the call's id differs on every run


class Message(NamedTuple):
    role: str
    text: str
    tool_calls: Sequence[ToolCall] = ()
    attachments: int = 0

    @classmethod
    def of(cls, role: str, content: Any, tool_calls: Iterable[ToolCall] = ()) -> "Message":
        """`content` is a text or a list of parts. Of a picture or a file, only a digest is kept."""
        calls = [(name, parsed(arguments)) for name, arguments in tool_calls]
        if not isinstance(content, list):
            return cls(role, "" if content is None else str(content), calls)
        texts = [_text_of(part) for part in content]
        digests = [_digest(part) for part, text in zip(content, texts, strict=True) if text is None]
        return cls(role, "".join([*filter(None, texts), *digests]), calls, len(digests))

    @classmethod
    def from_openai(cls, message: Any) -> "Message":
        functions = [call.get("function") or call for call in message.get("tool_calls") or ()]
        calls = [(function.get("name"), function.get("arguments")) for function in functions]
        return cls.of(message.get("role") or "user", message.get("content"), calls)

    @property
    def is_blank(self) -> bool:
        return not self.tool_calls and not self.text.strip()

    def estimate_tokens(self) -> int:
        text = self.text + str(self.tool_calls) if self.tool_calls else self.text
        framing = _TOKENS_PER_MESSAGE + len(self.tool_calls) * _TOKENS_PER_TOOL_CALL
        return _estimate(text) + framing + self.attachments * _TOKENS_PER_ATTACHMENT


@dataclass(slots=True)
class Request:
    model: str
    messages: Sequence[Message]
    tools: Sequence[Any] = ()  # their schemas, in the provider's own shape
    max_tokens: int | None = None
    provider: str | None = None  # one model has different prices at different hosts

    def estimate_tokens(self) -> int:
        tools = _estimate(str(self.tools)) if self.tools else 0
        return tools + sum(message.estimate_tokens() for message in self.messages)


@dataclass(slots=True)
class Reply:
    message: Message
    usage: tuple[int, int] | None  # input and output tokens; None or (0, 0) where none were reported
    dump: Callable[[], Any]  # the framework's own reply as JSON data, for a recording
    cached: bool = False  # the framework answered from its cache, at no cost


def parsed(arguments: Any) -> Any:
    """Tool arguments as data, where they came as JSON text."""
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except ValueError:
        return arguments


def _estimate(text: str) -> int:
    size = len(text) if text.isascii() else len(text.encode(errors="replace"))
    return -(-size // _BYTES_PER_TOKEN)


def _text_of(part: Any) -> str | None:
    if not isinstance(part, dict):
        return part if isinstance(part, str) else None
    if any(kind in str(part.get("type")) for kind in ("image", "audio", "video", "file", "document")):
        return None
    return str(part.get("text", part))


def _digest(part: Any) -> str:
    data = part if isinstance(part, dict) else type(part).__name__
    return f"[attachment {hashlib.sha256(repr(data).encode()).hexdigest()[:8]}]"
