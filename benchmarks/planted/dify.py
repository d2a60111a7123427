"""Faults for Dify, in nodes that the start node leads to. Each function says why Dify fails on them."""

from collections.abc import Iterator
from functools import partial

import yaml

from benchmarks.planted.sources import Data, Place, Project, Site, get, items, scalar, swap

site = partial(Site, "dify")
_CLOSED = ("start", "llm", "code", "template-transform", "http-request", "parameter-extractor")


def sites(project: Project) -> Iterator[Site]:
    for data in project.mentioning("workflow:"):
        graph = get(data.root, "workflow", "graph")
        nodes = {scalar(node, "id"): get(node, "data") for node in items(get(graph, "nodes"))}
        edges = items(get(graph, "edges"))
        live = [name for name, node in nodes.items() if scalar(node, "type") == "start"]
        for name in live:
            live += {
                scalar(e, "target"): 0
                for e in edges
                if scalar(e, "source") == name
                if scalar(e, "target") not in live
            }
        nodes = {name: nodes[name] for name in live if name in nodes}
        edges = [edge for edge in edges if {scalar(edge, "source"), scalar(edge, "target")} <= nodes.keys()]
        reads = {name: list(_reads(data, node)) for name, node in nodes.items()}
        yield from _variables(data, nodes, [read for own in reads.values() for read in own])
        yield from _wires(data, nodes, edges, reads)


def _reads(data: Data, node: yaml.Node) -> Iterator[tuple[Place, Place, Place]]:
    """The node id, the variable and the whole of each selector and `{{#id.variable#}}` that is in use."""
    kind = scalar(node, "type")
    prompts = items(get(node, "prompt_template")) if kind == "llm" else []
    texts = [get(p, "text") for p in prompts if scalar(p, "edition_type") != "jinja2"]
    texts += [get(node, key) for own, key in (("answer", "answer"), ("http-request", "url")) if kind == own]
    for text in filter(None, texts):
        for use in data.at(text).find(r"\{\{#\w+\.\w+#\}\}"):
            yield *use.find(r"\w+"), use
    lists = {"code": "variables", "template-transform": "variables", "end": "outputs"}
    selectors = [get(entry, "value_selector") for entry in items(get(node, lists.get(kind, "")))]
    selectors += [get(node, "iterator_selector")] if kind == "iteration" else []
    for case in items(get(node, "cases")) if kind == "if-else" else ():
        selectors += [get(condition, "variable_selector") for condition in items(get(case, "conditions"))]
    for selector in selectors:
        words = [data.at(part).find(r"[\w.-]+") for part in items(selector)]
        if len(words) == 2 and all(len(found) == 1 and "." not in found[0].text for found in words):
            whole = data.at(selector)
            key = data.text.rfind("selector:", 0, whole.start)
            yield words[0][0], words[1][0], whole._replace(start=key)


def _variables(data: Data, nodes: dict, reads: list[tuple[Place, Place, Place]]) -> Iterator[Site]:
    """Reading a node or a variable that is not there fails, or gives nothing. So does a code node whose
    `main` is handed an argument that it lacks."""
    for producer, variable, whole in reads:
        if producer.text in nodes:
            yield site("reference", "node in a selector", "REF", producer, [whole])
            if scalar(nodes[producer.text], "type") in _CLOSED:
                yield site("reference", "variable in a selector", "REF T-COMPOSE", variable, [whole])
    for name, node in nodes.items():
        kind, code = scalar(node, "type"), scalar(node, "code")
        for entry in items(get(node, "variables")):
            variable = scalar(entry, "variable")
            if (
                kind == "code"
                and scalar(node, "code_language") == "python3"
                and "**" not in code
                and variable
            ):
                word = data.at(get(entry, "variable")).find(r"\w+")[0]
                yield site("key", "code argument", "T-COMPOSE", word, [data.at(get(node, "code"))])
            uses = [whole for *path, whole in reads if [part.text for part in path] == [name, variable]]
            if kind == "start" and uses:
                yield site("input", "start variable", "REF T-COMPOSE VAR", [_without(data, entry)], uses)


def _wires(data: Data, nodes: dict, edges: list[yaml.Node], reads: dict) -> Iterator[Site]:
    """An edge to a missing node is refused, an ending with no edge never runs, and a node that runs before
    the one that it reads finds nothing."""
    ends = [(scalar(edge, "source"), scalar(edge, "target")) for edge in edges]
    for edge, (source, target) in zip(edges, ends, strict=True):
        word = data.at(get(edge, "target")).find(r"[\w-]+")[0]
        yield site("reference", "edge", "REF L023", word, [data.at(edge)])
        if [end for end in ends if end[1] == target] != [(source, target)]:
            continue
        if scalar(nodes[target], "type") in ("end", "answer"):
            node = next(
                n for n in items(get(data.root, "workflow", "graph", "nodes")) if scalar(n, "id") == target
            )
            yield site("exit", "edge to an ending", "DEAD", [_without(data, edge)], [data.at(node)])
        uses = [whole for producer, _, whole in reads[target] if producer.text == source]
        if uses and all(scalar(nodes[name], "type") in _CLOSED[1:] for name in (source, target)):
            sides = [get(other, side) for other in edges for side in ("source", "target")]
            one, two = ([data.at(side) for side in sides if side.value == name] for name in (source, target))
            change = [swap(place, two[0])[0] for place in one] + [swap(place, one[0])[0] for place in two]
            yield site("swap", "two nodes", "ORDER", change, uses)


def _without(data: Data, item: yaml.Node) -> tuple[Place, str]:
    place = data.at(item)
    return place._replace(start=data.text.rfind("-", 0, place.start)).blank()
