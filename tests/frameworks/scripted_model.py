"""An OpenAI-style chat model on loopback that answers from a script and records what it was asked."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    text: str | None = None
    tool_calls: tuple = ()  # (name, arguments) pairs
    status: int = 200  # any other status sends `text` as an API error


@dataclass
class Request:
    number: int  # from 1
    body: dict
    prompt_tokens: int = 0
    completion_tokens: int = 0

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def text(self):
        """The content of all messages."""
        return "\n".join(str(message.get("content") or "") for message in self.messages)

    @property
    def tools(self):
        """The JSON Schema of each offered tool, by name."""
        functions = [tool["function"] for tool in self.body.get("tools") or []]
        return {function["name"]: function.get("parameters") or {} for function in functions}


def call(name, /, **arguments):
    """A reply that calls one tool."""
    return Reply(tool_calls=((name, arguments),))


def in_turn(*replies):
    """A script that gives these replies in order, and then repeats the last."""
    return lambda request: replies[min(request.number, len(replies)) - 1]


def never_stops(request):
    """Call the first tool on offer, with new arguments each time. With no tool, say something new."""
    if not request.tools or request.body.get("tool_choice") == "none":
        return f"Still working, step {request.number}."
    name, schema = next(iter(request.tools.items()))
    return call(name, **_example({**schema, "type": "object"}, request.number))


def _example(schema, number):
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "object":
        return {key: _example(schema["properties"][key], number) for key in schema.get("required", [])}
    examples = {"integer": number, "number": number, "boolean": True, "array": []}
    return examples.get(str(schema.get("type")), f"item {number}")


def _tokens(value):
    return max(1, len(json.dumps(value, ensure_ascii=False)) // 4)


class ScriptedModel:
    """`script` is a text, a `Reply`, or a function from a `Request` to either."""

    def __init__(self, script="Done."):
        self.script = script
        self.usage = True  # as at OpenAI, a stream reports usage only when the request asks for it
        self.fixed_usage = None  # (prompt, completion) tokens of every call; by default 4 characters a token
        self.limit = 500  # later requests get status 400, so that a runaway test ends
        self.requests = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def calls(self):
        return len(self.requests)

    @property
    def prompt_tokens(self):
        return sum(request.prompt_tokens for request in self.requests)

    @property
    def completion_tokens(self):
        return sum(request.completion_tokens for request in self.requests)

    @property
    def tokens(self):
        return self.prompt_tokens + self.completion_tokens

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, body):
        with self._lock:
            request = Request(self.calls + 1, body)
            self.requests.append(request)
        if request.number > self.limit:
            return request, Reply(f"the scripted model takes {self.limit} requests", status=400)
        reply = self.script(request) if callable(self.script) else self.script
        reply = Reply(reply) if isinstance(reply, str) else reply
        if reply.status == 200:
            request.prompt_tokens, request.completion_tokens = self.fixed_usage or (
                _tokens([request.messages, *body.get("tools", [])]),
                _tokens([reply.text, *reply.tool_calls]),
            )
        return request, reply


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.path.split("?")[0].endswith("/chat/completions"):
            return self._fail(404, f"the scripted model does not serve {self.path}")
        model = self.server.model
        request, reply = model.answer(json.loads(body))
        if reply.status != 200:
            return self._fail(reply.status, reply.text)
        message = {"role": "assistant", "content": reply.text}
        if reply.tool_calls:
            message["tool_calls"] = [
                {
                    "id": f"call_{request.number}_{index}",
                    "type": "function",
                    "function": {"name": name, "arguments": json.dumps(arguments)},
                }
                for index, (name, arguments) in enumerate(reply.tool_calls)
            ]
        finish = "tool_calls" if reply.tool_calls else "stop"
        head = {"id": f"chatcmpl-{request.number}", "created": 1, "model": request.body.get("model")}
        usage = {
            "prompt_tokens": request.prompt_tokens,
            "completion_tokens": request.completion_tokens,
            "total_tokens": request.prompt_tokens + request.completion_tokens,
        }
        if not request.body.get("stream"):
            choice = {"index": 0, "message": message, "finish_reason": finish}
            whole = {**head, "object": "chat.completion", "choices": [choice]}
            return self._send(200, json.dumps({**whole, "usage": usage} if model.usage else whole))
        chunks = [{"choices": [{"index": 0, "delta": d, "finish_reason": None}]} for d in _deltas(message)]
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
        if model.usage and (request.body.get("stream_options") or {}).get("include_usage"):
            chunks.append({"choices": [], "usage": usage})
        events = [json.dumps({**head, "object": "chat.completion.chunk", **chunk}) for chunk in chunks]
        self._send(200, "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]), "text/event-stream")

    def _fail(self, status, text):
        self._send(status, json.dumps({"error": {"message": text or "scripted failure", "type": "scripted"}}))

    def _send(self, status, text, content_type="application/json"):
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("retry-after-ms", "1")  # keeps the client's own retries quick
        self.end_headers()
        self.wfile.write(data)


def _deltas(message):
    text = message["content"] or ""
    yield {"role": "assistant", "content": None if message["content"] is None else ""}
    for start in range(0, len(text), 8):
        yield {"content": text[start : start + 8]}
    for index, tool_call in enumerate(message.get("tool_calls", [])):
        yield {"tool_calls": [{"index": index, **tool_call}]}
