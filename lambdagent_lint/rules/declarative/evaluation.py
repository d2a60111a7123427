"""JMESPath over a term. An expression whose result depends on an unknown value has no result."""

from typing import Any, TypeAlias

from jmespath.exceptions import JMESPathTypeError
from jmespath.visitor import TreeInterpreter

from ...model import Span, Term
from ...model.printing.printer import Printer

Expression: TypeAlias = Any  # a node of JMESPath's syntax tree

# The printer leaves out what is empty, so these take null for an empty list or text.
_OF_NOTHING = {"length": 0, "contains": False, "starts_with": False, "ends_with": False}
_SHALLOW = ("length", "type", "not_null")  # they do not look inside the items that they are given


class Undecided(Exception):
    """The result depends on something that could not be read."""


class View(TreeInterpreter):
    """Evaluates expressions on one term. The terms inside it are printed when they are reached."""

    def __init__(self, term: Term) -> None:
        super().__init__()
        self._term = term
        self._printer = Printer()
        self._printed: dict[Term, dict[str, Any]] = {}
        self._trail: list[tuple[Any, Span | None, Span | None]] = []  # a value, its place, its container's

    def value(self, expression: Expression) -> Any:
        self._trail.clear()
        return self.visit(expression, self._term)

    def holds(self, expression: Expression) -> bool:
        return _is_true(self.value(expression))

    def whole(self, value: Any, inside: tuple[int, ...] = ()) -> Any:
        """A value as plain data, if all of it is known."""
        value = self._open(value)
        if id(value) in inside or (isinstance(value, dict) and _unknown_keys(value)):
            raise Undecided
        if isinstance(value, dict):
            return {key: self.whole(item, (*inside, id(value))) for key, item in value.items()}
        return [self.whole(item, inside) for item in value] if isinstance(value, list) else value

    def locate(self, expression: Expression) -> tuple[Span | None, bool]:
        """Where an expression's value is written, and True; or else the nearest place around it."""
        try:
            found = self.value(expression)
        except Undecided:
            found = None
        for wanted in (found, *found[:1]) if isinstance(found, list) else (found,):
            for value, place, around in reversed(self._trail):
                if value is wanted is not None and (span := place or around) and span.path:
                    return span, place is not None
        places = (place for _, *both in reversed(self._trail) for place in both)
        return next((place for place in places if place and place.path), None), False

    def visit(self, node: Expression, *values: Any) -> Any:
        return self._open(super().visit(node, *map(self._open, values)))

    def visit_field(self, node: Expression, value: Any) -> Any:
        if not isinstance(value, dict):
            return None
        key, places = node["value"], self._printer.places(value)
        found = self._open(value.get(key))
        if isinstance(found, list):
            own = self._printer.places(found)
            self._trail += [(item, own.get(number), None) for number, item in enumerate(found)]
        self._trail.append((found, places.get(key), places.get(None)))
        if key in _unknown_keys(value):
            raise Undecided
        return found

    def visit_value_projection(self, node: Expression, value: Any) -> Any:
        base = self.visit(node["children"][0], value)
        if isinstance(base, dict) and _unknown_keys(base):
            raise Undecided
        return super().visit_value_projection(node, value)

    def visit_comparator(self, node: Expression, value: Any) -> Any:
        sides = [self.visit(child, value) for child in node["children"]]
        if None not in sides:
            sides = [self.whole(side) for side in sides]
        literals = [{"type": "literal", "value": side} for side in sides]
        return super().visit_comparator(node | {"children": literals}, value)

    def visit_function_expression(self, node: Expression, value: Any) -> Any:
        name, arguments = node["value"], [self.visit(child, value) for child in node["children"]]
        if name in _OF_NOTHING and arguments[0] is None:
            return _OF_NOTHING[name]
        if name not in _SHALLOW or (name == "length" and isinstance(arguments[0], dict)):
            arguments = [self.whole(argument) for argument in arguments]
        literals = [{"type": "literal", "value": argument} for argument in arguments]
        try:
            return super().visit_function_expression(node | {"children": literals}, value)
        except JMESPathTypeError as error:
            if error.current_value is None:
                return None
            raise

    def visit_or_expression(self, node: Expression, value: Any) -> Any:
        return self._either(node, value, decisive=True)

    def visit_and_expression(self, node: Expression, value: Any) -> Any:
        return self._either(node, value, decisive=False)

    def _either(self, node: Expression, value: Any, decisive: bool) -> Any:
        """`unknown || true` is true, and `unknown && false` is false."""
        left, right = node["children"]
        try:
            first = self.visit(left, value)
        except Undecided:
            # In `name || 'other'` the right side is a fallback, and must not stand in for the name.
            if self.visit(right, value) is decisive and _is_test(left):
                return decisive
            raise
        return first if _is_true(first) is decisive else self.visit(right, value)

    def _open(self, value: Any) -> Any:
        if not isinstance(value, Term):
            return value
        if value not in self._printed:
            self._printed[value] = data = self._printer.term(value)
            data["agentId"] = value.name
        self._trail.append((self._printed[value], value.span, None))
        return self._printed[value]


def _unknown_keys(mapping: dict[str, Any]) -> list[str]:
    listed = mapping.get("unknown")
    return (listed if isinstance(listed, list) else []) + (["body"] if mapping.get("opaque") is True else [])


def _is_true(value: Any) -> bool:
    return not (value is None or value is False or value in ("", [], {}))


def _is_test(node: Expression) -> bool:
    if node["type"] in ("or_expression", "and_expression"):
        return all(map(_is_test, node["children"]))
    tests = ("contains", "starts_with", "ends_with")
    return node["type"] in ("comparator", "not_expression") or (
        node["type"] == "function_expression" and node["value"] in tests
    )
