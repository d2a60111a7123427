"""Prompt templates: their variables, which come from their text, and the texts that LangChain refuses."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from string import Formatter

from ...model import Items, Prompt, Span, Value, written
from ...sources.nodes import Map, Node, Scalar, Seq, text_of
from ..code import Call, Op, Part, Text, arguments_of, locate, prompt_of, root_of
from ..fields import Fields
from .flow import PROMPT_VALUE, Flow, Needs, Piece, is_message
from .names import called, class_of, is_changed, name_of, place_of
from .reader import Reader, step_for

ROLES = ("human", "user", "ai", "assistant", "system", "placeholder")
FORMATS = ("format", "format_messages", "format_prompt", "aformat", "aformat_messages")
_MUSTACHE = re.compile(r"\{\{[{&]?\s*([#^/!>=]?)\s*([\w-]*)")
_PLAIN_VARIABLE = re.compile(r"(?<!\{)\{(\w+)\}(?!\})")
_ESCAPE = "write `{{` and `}}` for braces that are not a variable"


@dataclass
class Form:
    """A prompt template."""

    variables: Items[Value[str]] = field(default_factory=Items)  # those that need an input
    filled: set[str] = field(default_factory=set)  # optional ones, and those that `partial` has given
    lists: dict[str, Span] = field(default_factory=dict)  # placeholders for messages
    texts: list[Prompt] = field(default_factory=list)

    def add(self, other: "Form") -> "Form":
        self.variables += other.variables
        self.variables.complete &= other.variables.complete
        self.filled |= other.filled
        self.lists |= other.lists
        self.texts += other.texts
        return self

    def given(self, values: Node | None) -> "Form":
        """The form with `partial` values."""
        form, names = Form().add(self), Fields(values)
        kept = [v for v in self.variables if v.value not in names.map] if names.complete else []
        form.variables = Items(kept, self.variables.complete and names.complete)
        form.filled |= set(map(str, names.map.entries))
        return form


def _unread() -> Form:
    return Form(Items(complete=False))


def is_prompt(node: Node | None) -> bool:
    if isinstance(node, Op) and node.operator == "+":
        return _adds_up(node.operands[0])
    if isinstance(node, Text):  # `prompt + "more"`
        return bool(node.parts) and _adds_up(node.parts[0])
    if isinstance(node, Call) and node.method == "partial":
        return is_prompt(node.receiver)
    name = class_of(node)
    return name.endswith(("PromptTemplate", "PromptWithTemplates")) or name in ("pull", "load_prompt")


def _adds_up(first: Node) -> bool:
    """Whether adding to a value gives a template."""
    return is_prompt(first) or is_message(first) or class_of(first) == "MessagesPlaceholder"


def are_messages(node: Node | None) -> bool:
    """Whether a value is what only a model is given."""
    if isinstance(node, Seq):
        return any(is_message(item) or (isinstance(item, Map) and "role" in item) for item in node.items)
    if isinstance(node, Call):
        return is_prompt(node.receiver) and node.method in (*FORMATS, "invoke", "ainvoke")
    return isinstance(node, Part) and node.name == "messages"


def title_of(node: Node) -> str:
    return f"prompt `{name_of(node) or 'prompt'}`"


def read_form(reader: Reader, node: Node | None) -> Form:
    if node is None or not is_prompt(node):
        return _unread()
    if ("form", node) not in reader.memo:
        with reader.deeper() as allowed:
            reader.memo["form", node] = _Forms(reader, title_of(node)).of(node) if allowed else _unread()
    form: Form = reader.memo["form", node]
    return form


def needs_of(node: Node, form: Form) -> Needs:
    return Needs(title_of(node), place_of(node), form.variables, form.lists)


def prompt_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if not is_prompt(node):
        return None
    form, step = read_form(reader, node), step_for(node, "prompt", implicit=True)
    needs = needs_of(node, form)

    def feed(flow: Flow, at: Span) -> Flow:
        reader.facts += needs.facts(flow, at)
        return Flow(PROMPT_VALUE, needs.owner, at)

    return Piece(step, feed, "prompt", form.texts)


@dataclass
class _Forms:
    reader: Reader
    owner: str

    def of(self, node: Node) -> Form:
        if isinstance(node, Op | Text):
            return self._sum(*(node.operands if isinstance(node, Op) else node.parts))
        assert isinstance(node, Call)
        if node.method == "partial":
            return read_form(self.reader, node.receiver).given(node.kwargs)
        if node.cls or is_changed(node):
            return _unread()
        cls, _, method = called(node).partition(".")
        given = arguments_of(
            node, ("messages" if cls == "ChatPromptTemplate" and method != "from_template" else "template",)
        )
        syntax = given.value("template_format", str)
        style = "" if syntax.is_unknown else syntax.value or "f-string"
        if cls == "ChatPromptTemplate" and method in ("", "from_messages"):
            style = text_of(node.argument(1)) or style
            form = self._messages(given.node("messages"), style)
        elif "FewShot" in cls and not method:
            return self._few_shot(given, cls, style)
        elif "prompt" in given and not method:
            form = self._message(given.node("prompt") or node)
        elif method == "from_template" or (cls == "PromptTemplate" and not method):
            form = self._text(given.node("template"), style)
        else:
            return _unread()
        form = form.given(given.node("partial_variables"))
        if given.value("validate_template", bool).value:
            self._check_declared(form, given)
        return form

    def _sum(self, first: Node, *others: Node) -> Form:
        form = Form().add(self._message(first))
        # Texts that were joined before they were added may each hold half of a pair of braces.
        in_pieces = len(others) > 1 and not all(isinstance(other, Scalar) for other in others)
        if in_pieces or (isinstance(root := root_of(first), Call) and "template_format" in root.kwargs):
            return form.add(_unread())
        for other in others:
            form.add(self._messages(other, "f-string") if isinstance(other, Seq) else self._message(other))
        form.variables = Items(
            (v for v in form.variables if v.value not in form.filled), form.variables.complete
        )
        return form

    def _few_shot(self, given: Fields, cls: str, style: str) -> Form:
        if cls != "FewShotPromptTemplate":
            return Form() if "examples" in given and "input_variables" not in given else _unread()
        form = Form()
        for key in ("prefix", "suffix"):
            form.add(self._text(given.node(key), style) if given.node(key) else Form())
        return form.given(given.node("partial_variables"))

    def _check_declared(self, form: Form, given: Fields) -> None:
        declared = given.items("input_variables")
        names = [text_of(item) for item, _ in declared]
        if "input_variables" in given and declared.complete and None not in names:
            for variable in form.variables:
                if variable.value not in names:
                    demand = f"uses `{{{variable.value}}}`, which its `input_variables` lack"
                    self.reader.refuse(self.owner, given.site("input_variables"), demand, "ValueError")

    def _messages(self, messages: Node | None, style: str) -> Form:
        if not isinstance(messages, Seq) or not messages.complete:
            return _unread()
        form = Form()
        for message in messages.items:
            form.add(self._message(message, style))
        return form

    def _message(self, node: Node, style: str = "f-string") -> Form:
        if isinstance(node, Scalar | Text) and not is_prompt(node):
            return self._text(node, style)
        if isinstance(node, Seq) and node.complete and len(node.items) == 2:
            return self._with_role(node.items[0], node.items[1], style)
        if isinstance(node, Map) and (role := node.get("role")) and (content := node.get("content")):
            return self._with_role(role, content, style)
        if isinstance(node, Call) and is_message(node):  # its braces are text
            return Form(texts=[prompt_of("content", node.argument(0, "content"))])
        if isinstance(node, Call) and called(node) == "MessagesPlaceholder":
            given = arguments_of(node, ("variable_name",))
            return _placeholder(given.value("variable_name", str), given.value("optional", bool))
        return read_form(self.reader, node)

    def _with_role(self, role: Node, content: Node, style: str) -> Form:
        name = text_of(role)
        if name is not None and name not in ROLES:
            remedy = "use `system`, `human`, `ai` or `placeholder`"
            self.reader.refuse(self.owner, role.span, f"has the unknown role `{name}`", "ValueError", remedy)
        if name != "placeholder":
            return self._text(content, style) if name else _unread()
        if (text := text_of(content)) is None:
            return _unread()
        if text[:1] + text[-1:] != "{}":
            demand = f"needs braces around the placeholder `{text}`"
            self.reader.refuse(self.owner, content.span, demand, "ValueError", f"write `{{{text}}}`")
            return _unread()
        return _placeholder(written(text[1:-1], content.span), written(True))

    def _text(self, node: Node | None, style: str) -> Form:
        if node is None or not isinstance(node, Scalar | Text):
            return _unread()
        text, names = text_of(node), Items[str](complete=False)
        if isinstance(node, Text) and style == "f-string":
            self._check_pasted(node)
            parts = (text_of(part) or "" for part in node.parts)
            names += (name for part in parts for name in _PLAIN_VARIABLE.findall(part) if name.isidentifier())
        elif text is not None and not getattr(node, "assumed", False):
            names = self._variables(node, text) if style == "f-string" else _mustache(text, style)
        variables = (written(name, self._locate(node, name)) for name in dict.fromkeys(names))
        return Form(Items(variables, names.complete), texts=[prompt_of("template", node)])

    def _check_pasted(self, text: Text) -> None:
        """JSON that is pasted into a template has its braces read as variables."""
        for before, part in pairwise([None, *text.parts]):
            if not isinstance(part, Call) or (text_of(before) or "").endswith("{"):  # that escapes it
                continue
            data = part.argument(0) if part.name == "json.dumps" else None
            if (isinstance(data, Map) and data.entries and data.complete) or (
                part.method == "get_format_instructions" and class_of(part.receiver) == "PydanticOutputParser"
            ):
                demand = "has JSON pasted into its text, whose braces are read as variables"
                remedy = "put a variable there, and fill it with `.partial(...)`"
                self.reader.refuse(self.owner, part.span, demand, "an error", remedy)

    def _locate(self, node: Node, name: str) -> Span:
        project, word = self.reader.project, name.strip()
        spans = (locate(project, node, needle) for needle in (f"{{{name}}}", f"{{{name}", word) if needle)
        return next((span for span in spans if span != node.span), node.span)

    def _variables(self, node: Node, text: str) -> Items[str]:
        try:
            fields = [(name, spec or "") for _, name, spec, _ in Formatter().parse(text) if name is not None]
        except ValueError:
            self.reader.refuse(self.owner, node.span, "has a brace with no partner", "ValueError", _ESCAPE)
            return Items(complete=False)
        # Older releases let `{a.b}` and `{a:{b}}` through. They never took JSON.
        lenient = self.reader.release(node.span, "langchain-core").may_precede("1.0.7")
        for name, spec in fields:
            reaches_in = any(mark in name for mark in ".[]") or name.isdigit()
            if not reaches_in and "{" not in spec:
                continue
            if not (lenient and re.fullmatch(r"\w[\w.\[\]]*", name)):
                demand = f"cannot have the variable `{name}`" if reaches_in else "has braces inside braces"
                plain = name[:1].isalpha() and reaches_in
                remedy = "use a plain name, and pass the value itself" if plain else _ESCAPE
                self.reader.refuse(self.owner, self._locate(node, name), demand, "ValueError", remedy)
            return Items(complete=False)
        return Items(name for name, _ in fields)


def _mustache(text: str, style: str) -> Items[str]:
    tags = _MUSTACHE.findall(text)
    if style != "mustache" or any(sign for sign, _ in tags):
        return Items(complete=False)
    return Items(name for _, name in tags if name)


def _placeholder(name: Value[str], optional: Value[bool]) -> Form:
    if name.value is None or name.span is None or optional.is_unknown:
        return _unread()
    form = Form(filled={name.value}) if optional.value else Form(Items([name]))
    form.lists[name.value] = name.span
    return form
