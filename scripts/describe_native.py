"""Writes the native format's JSON Schema, and the key tables of its page, from the layout."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lambdagent_lint.model.printing.layout import MARKS, TERMS, TOP_LEVEL
from lambdagent_lint.model.printing.schema import native_schema
from lambdagent_lint.model.printing.shapes import Atom, Key, Many, Named, Record, Shape

ROOT = Path(__file__).parent.parent
SCHEMA = ROOT / "lambdagent_lint/schemas/native.json"
PAGE = ROOT / "docs/native-format.md"


def schema_text() -> str:
    """One definition a line."""
    schema = native_schema()
    definitions = schema.pop("$defs")

    def lines(entries: dict[str, object], indent: str) -> str:
        return ",\n".join(f'{indent}"{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in entries.items())

    return f'{{\n{lines(schema, "  ")},\n  "$defs": {{\n{lines(definitions, "    ")}\n  }}\n}}\n'


def page_text() -> str:
    common = [key for key in TERMS["simple"].keys if all(key in record.keys for record in TERMS.values())]
    groups = {"Any term": common, "The top level": list(TOP_LEVEL), "Any mapping": list(MARKS)}
    groups |= {f"`type: {name}`": [k for k in r.keys if k not in common] for name, r in TERMS.items()}
    seen: dict[Key, str] = {}
    tables = "".join(
        f"\n### {title}\n\n| Key | Meaning |\n|---|---|\n{''.join(rows(keys, '', seen))}"
        for title, keys in groups.items()
    )
    return re.sub(r"(?s)(<!-- generated[^>]*-->\n).*", lambda m: m[1] + tables, PAGE.read_text("utf-8"))


def rows(keys: Iterable[Key], prefix: str, seen: dict[Key, str]) -> Iterator[str]:
    """The keys of a mapping are listed where they first stand."""
    for key in keys:
        shape: Shape = key.shape
        path = prefix + key.name
        while isinstance(shape, Many | Named):
            shape, path = shape.item, path + ("[]" if isinstance(shape, Many) else ".<name>")
        inner = shape.keys if isinstance(shape, Record) else ()
        choices = [f"`{c}`" for c in shape.choices if isinstance(c, str)] if isinstance(shape, Atom) else []
        notes = [f"One of {', '.join(choices)}."] if choices else []
        notes += [
            f"Also has the keys of `{other}`." for other in {seen[k]: 0 for k in inner if k in seen} if other
        ]
        yield f"| `{path}` | {' '.join([key.doc, *notes])} |\n"
        seen.setdefault(key, prefix[:-1])
        yield from rows([k for k in inner if k not in seen], f"{path}.", seen)


if __name__ == "__main__":
    SCHEMA.write_text(schema_text(), "utf-8")
    PAGE.write_text(page_text(), "utf-8")
