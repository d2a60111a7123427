"""The names that a Jinja template uses. The template is parsed, and never rendered."""

import re

from ...model import Items, Template, written
from ..fields import Fields
from .node_reader import NodeReader
from .reading import text
from .variables import matches_in

_IMPLICIT = {"loop", "caller", "varargs", "kwargs", "self", "super"}
_FORGIVING = {"defined", "undefined", "default", "d"}


def read_template(reader: NodeReader, fields: Fields, key: str, variables: list[Fields]) -> None:
    template = text(fields, key)
    if "{" not in template or not reader.pool.is_live(reader.box):
        return
    from jinja2 import TemplateSyntaxError

    try:
        names = _free_names(template)
    except TemplateSyntaxError as error:
        demand = f"has a Jinja template that does not parse (its line {error.lineno}: {error.message})"
        remedy = "mend the template; it names a variable as `{{ name }}`, after binding it in the node"
        reader.require(False, fields.site(key), demand, remedy)
        return
    except (RecursionError, ValueError):
        return
    placeholders = []
    supplied = {text(variable, "variable") for variable in variables}
    for name in sorted(names):
        spelt = re.compile(rf"\{{[{{%][^{{}}]{{0,200}}?\b{re.escape(name)}\b")
        places = (
            [] if name in supplied else [at for _, at in matches_in(reader.source, fields.node(key), spelt)]
        )
        placeholders.append(written(f"{{ {name} }}", places[0] if places else fields.site(key)))
    reader.facts.append(
        Template(
            owner=reader.box.title,
            span=fields.site(key),
            placeholders=Items(placeholders),
            supplied=Items(f"{{ {name} }}" for name in sorted(supplied)),
            fatal=False,
            consequence="it renders as nothing, or the node fails on it",
            remedy="bind it in the node's variables, or remove it",
        )
    )


def _free_names(template: str) -> set[str]:
    """The names that the template reads, and neither sets nor expects to be missing."""
    from jinja2 import Environment, nodes

    environment = Environment()
    tree = environment.parse(template)
    used = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "load"}
    bound = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    bound |= {macro.name for macro in tree.find_all(nodes.Macro)}
    for check in (*tree.find_all(nodes.Test), *tree.find_all(nodes.Filter)):
        if check.name in _FORGIVING and isinstance(check.node, nodes.Name):
            bound.add(check.node.name)
    return used - bound - _IMPLICIT - set(environment.globals)
