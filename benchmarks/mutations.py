"""Seeded changes to a file: to its characters, to its data, or to its Python syntax tree."""

import ast
import copy
import json
from random import Random
from typing import Any

import yaml

_SIGNS = [*"{}[]()\"'#:,-&*!|>%@`\\\t\r\n\0 ", "\ufeff", "\u2028", "\x85", "😀", "é", "<<: ", "---\n", "{{#"]
_DATA: list[Any] = [None, True, 0, -1, 1.5, 10**400, float("inf"), float("nan"), "", " ", "{", "{}", "a.b"]
_DATA += ["{x", "{{#a#}}", "²", "../x", "\0", [], [None], [[]], [{}], [1, "a"], {}, {1: 2}, {None: None}]
_CODE = [
    *("None", "True", "0", "-1", "1.5", "10**30", "1e999", "-1e999", "1e999 - 1e999", "1j", "...", "b'x'"),
    *("''", "'{'", "'{}'", "'{0.a[}'", "'a:b'", "'²'", r"'\0'", r"'\ud800'", "f'{unknown}'", "X + X", "-X"),
    *("[]", "()", "{}", "[None]", "[[]]", "[()]", "{1: 2}", "{None: X}", "{'a': X}", "{(1, 2): X}", "{X}"),
    *("[X]", "[X, X]", "(X,)", "[(X, X, X)]", "[*unknown, X]", "{**unknown}", "[X for _ in unknown]", "X[0]"),
    *("unknown", "unknown()", "unknown.a", "X()", "X.a", "X | X", "X if unknown else None", "unknown or X"),
    *("lambda: X", "lambda *a, **k: X", "lambda s: s", "dict", "str", "type(X)", "print", "list[X]"),
]
_WRAPPERS = [
    *("if unknown:\n X", "for _ in unknown:\n X", "for _ in range(2):\n X", "while unknown:\n X"),
    *("try:\n X\nexcept Exception:\n pass", "def later():\n X", "class Holder:\n X", "with unknown:\n X"),
]


def mutate(random: Random, name: str, text: str, word: str) -> str:
    """`word` is one that the framework knows, to try as a key, a value or a function."""
    if random.random() < 0.1:
        return _characters(random, text)
    try:
        if name.endswith(".py"):
            return _code(random, text, word)
        if name.endswith((".json", ".jsonc", ".ipynb")):
            return json.dumps(_data(random, json.loads(text), word), indent=1)
        return str(yaml.dump(_data(random, yaml.load(text, yaml.CSafeLoader), word), Dumper=yaml.CSafeDumper))
    except (SyntaxError, ValueError, IndexError, TypeError, RecursionError, yaml.YAMLError):
        return _characters(random, text)


def _characters(random: Random, text: str) -> str:
    at, other = (random.randrange(len(text) + 1) for _ in range(2))
    new = random.choice([random.choice(_SIGNS), text[other : other + 20], ""])
    return text[:at] + new + text[at + random.choice([0, 0, 1, 10, len(text)]) :]


def _data(random: Random, root: Any, word: str) -> Any:
    places: list[tuple[Any, Any]] = []
    holders = [root]
    for holder in holders:
        keys = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ()
        places += [(holder, key) for key in keys]
        holders += [holder[key] for key in keys]
    holder, key = random.choice(places)
    old, (other, other_key) = holder[key], random.choice(places)
    new = copy.deepcopy(
        random.choice([other[other_key], [old], [old, old], word, {word: old}, *random.sample(_DATA, 4)])
    )
    match random.randrange(6):
        case 0:
            del holder[key]
        case 1 | 2 if isinstance(holder, dict):
            holder[random.choice([other_key, None, 1, "", *[word] * 6])] = new
        case 1:
            holder.append(copy.deepcopy(old))
        case _:
            holder[key] = new
    return root


def _code(random: Random, text: str, word: str) -> str:
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    if random.random() < 0.25:
        _statement(random, random.choice([n.body for n in nodes if isinstance(getattr(n, "body", 0), list)]))
    elif random.random() < 0.4:
        _use_word(random, tree, word)
    elif random.random() < 0.25:
        _arguments(random, [node for node in nodes if isinstance(node, ast.Call)])
    else:
        callees = {node.func for node in nodes if isinstance(node, ast.Call)}
        values = [n for n in nodes if isinstance(n, ast.expr) and n not in callees and _is_read(n)]
        old, other = random.choice(values), random.choice(values)
        code = random.choice([random.choice(_CODE)] * 3 + [ast.unparse(other)])
        new = ast.parse(
            code.replace("X", f"({ast.unparse(old)})") if code in _CODE else code, mode="eval"
        ).body
        old.__class__, old.__dict__ = new.__class__, new.__dict__
    return ast.unparse(tree) + "\n"


def _use_word(random: Random, tree: ast.Module, word: str) -> None:
    nodes = list(ast.walk(tree))
    call = random.choice([node for node in nodes if isinstance(node, ast.Call)])
    names = [node.id for node in nodes if isinstance(node, ast.Name)]
    values = [random.choice(["X", random.choice(_CODE)]).replace("X", random.choice(names)) for _ in range(3)]
    if word[0].isupper():
        origin = random.choice([node.module for node in nodes if isinstance(node, ast.ImportFrom)])
        tree.body.insert(0, ast.ImportFrom(origin, [ast.alias(word)], 0))
        call.func = ast.Name(word)
    elif random.random() < 0.7:
        call.keywords.append(ast.keyword(word, ast.parse(values[0], mode="eval").body))
    else:
        tree.body += ast.parse(
            f"{random.choice(names)}.{word}({', '.join(values[: random.randrange(4)])})"
        ).body


def _is_read(node: ast.expr) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _statement(random: Random, body: list[ast.stmt]) -> None:
    at = random.randrange(len(body))
    wrapper: Any = ast.parse(random.choice(_WRAPPERS)).body[0]
    wrapper.body = [body[at]]
    if random.random() < 0.3:
        body.insert(random.randint(0, len(body)), body[at])
    else:
        body[at] = random.choice([ast.Pass(), wrapper])


def _arguments(random: Random, calls: list[ast.Call]) -> None:
    call, unknown = random.choice(calls), ast.Name("unknown")
    match random.randrange(6):
        case 0:
            call.args, call.keywords = [], []
        case 1:
            call.args, call.keywords = [*call.args, *(keyword.value for keyword in call.keywords)], []
        case 2:
            call.args, call.keywords = [ast.Starred(unknown)], [ast.keyword(None, unknown)]
        case 3:
            call.keywords.append(copy.deepcopy(random.choice(random.choice(calls).keywords)))
        case _:
            given: list[Any] = random.choice([each for each in (call.args, call.keywords) if each])
            del given[random.randrange(len(given))]
