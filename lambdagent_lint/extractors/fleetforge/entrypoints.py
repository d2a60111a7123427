"""Follows `module:callable` to the graph, crew or team that a step runs."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ...model import Items, Reference, Route, Router, Span, Step, Term
from ...sources.files import File
from ...sources.nodes import Map, Node, Scalar, Seq, text_of
from ...sources.workspace import Workspace, ancestors
from ...suggest import near_match
from ..code import Call, Class, Part, Trace, name_in, work_of
from ..fields import Fields

if TYPE_CHECKING:
    from ..project import Project

_ADAPTER_OF = {"langgraph": "langgraph", "langchain": "langgraph", "autogen": "autogen", "crewai": "crewai"}
_DYNAMIC = re.compile(
    r"import \*|globals\(\)|__getattr__|__path__|setattr\(|sys\.modules|^[ \t]*global ", re.M
)
_DEFINED = re.compile(r"^(?:(?:async +)?def|class) +([^\W_]\w*)|^([^\W_]\w*) *(?::[^=\n]+)?= *[\w.]+\(", re.M)
_NOT_LOADED = "the runner cannot load it"


def follow(project: "Project", spec: File, inputs: Fields, step: Step) -> None:
    """Give the step its body, and the facts about its entrypoint. What is not found leaves it opaque."""
    if (entrypoint := inputs.value("entrypoint", str).value) is None or re.search(r"[$<{]", entrypoint):
        return
    module, _, attribute = entrypoint.partition(":")
    well_formed = all(part.isidentifier() for part in (*module.split("."), *attribute.split(".")))
    remedy = "write it as `package.module:function`"
    demand = "needs an entrypoint of the form `module:callable`"
    step.facts.append(
        inputs.demand(well_formed, "entrypoint", demand, consequence=_NOT_LOADED, remedy=remedy)
    )
    if not well_formed:
        return
    roots = list(_roots(project, spec, inputs))
    name, *attributes = attribute.split(".")
    file = next(filter(None, (_module_file(project.workspace, root, module) for root in roots)), None)
    value = project.python.resolve(file or module, name, spec.folder)
    reference = Reference(
        owner="an agent step",
        name=inputs.value("entrypoint", str),
        kind="entrypoint",
        candidates=Items(complete=False),
        consequence=_NOT_LOADED,
    )
    if value:
        for part in attributes:
            value = project.python.attribute(value, part)
        _run(project, value, step)
        _check_adapter(inputs, step)
    elif not file:
        step.facts += _missing_module(project.workspace, roots, module, attribute, reference)
    elif file.syntax and not file.mentions(_DYNAMIC):
        names = Items(f"{module}:{defined or assigned}" for defined, assigned in _DEFINED.findall(file.text))
        step.facts.append(replace(reference, candidates=names))


def _roots(project: "Project", spec: File, inputs: Fields) -> Iterator[str]:
    """What `python.path` is relative to is not documented, so each folder above the spec is tried."""
    listed = [path for node, _ in inputs.section("python").items("path") if (path := text_of(node))]
    bases = [folder for folder in ancestors(spec.folder) if folder.startswith(project.root)]
    for paths in ([path for path in listed if not os.path.isabs(path)], ["."]):
        yield from (os.path.normpath(os.path.join(base, path)) for base in bases for path in paths)


def _module_file(workspace: Workspace, root: str, module: str) -> File | None:
    path = os.path.join(root, *module.split("."))
    return workspace.file(os.path.join(path, "__init__.py")) or workspace.file(f"{path}.py")


def _missing_module(
    workspace: Workspace, roots: list[str], module: str, attribute: str, reference: Reference
) -> Iterator[Reference]:
    """A module that is not here may be installed, unless its package is here."""
    parts = module.split(".")
    for depth in reversed(range(len(parts))):
        for root in roots:
            package = _module_file(workspace, root, ".".join(parts[:depth])) if depth else None
            listing = workspace.listing(os.path.join(root, *parts[:depth]))
            if any(entry.partition(".")[0] == parts[depth] for entry in listing):
                return  # it is there in a form that we do not read, or only a part below it is missing
            beside = [e.removesuffix(".py") for e, folder in listing.items() if folder or e.endswith(".py")]
            is_ours = bool(package and package.name == "__init__.py" and not package.mentions(_DYNAMIC))
            if is_ours or near_match(parts[depth], beside):
                modules = (".".join([*parts[:depth], name, *parts[depth + 1 :]]) for name in beside)
                found = Items(
                    f"{m}:{attribute}" for m in modules if "__" not in m and _module_file(workspace, root, m)
                )
                if is_ours:
                    yield replace(reference, candidates=found)
                elif found:
                    consequence = f"{_NOT_LOADED}, unless a package of that name is installed"
                    yield replace(reference, candidates=found, fatal=False, consequence=consequence)
                return


def _run(project: "Project", value: Node, step: Step) -> None:
    python = project.python
    if isinstance(value, Class):
        value = next((made for made in value.instances if not made.trace.superseded), value)
    trace = python.trace(value)
    terms = [
        _term(project, built, step.span) for built in ([w.value for w in trace.returns] if trace else [value])
    ]
    known = list(dict.fromkeys(filter(None, terms)))
    if not known:
        work_of(project, trace, step)  # it may do the work itself
    elif len(known) == 1:
        step.body = known[0]
    else:
        routes = Items(Route(term.name, term.span, term) for term in known)
        step.body = Router(
            name=step.name, framework=step.framework, span=step.span, implicit=True, routes=routes
        )
    step.opaque = not known or None in terms


def _term(project: "Project", built: Node, at: Span) -> Term | None:
    """The term of an object, as its framework sees a run of it."""
    if isinstance(built, Seq) and len(built.items) == 2:
        return project.run_by(_call(built.items[0], "initiate_chat", at, built.items[1]))
    if not isinstance(built, Call):
        return None
    if built.cls and (crew := project.python.trace(project.python.attribute(built, "crew"))):
        built = crew.returns[0].value if len(crew.returns) == 1 else built
    if name_in(built, "langgraph") == "StateGraph":
        built = _call(built, "compile", built.span)
    for method in ("invoke", "kickoff", "run"):
        term = project.run_by(_call(built, method, at, Node(at)))
        if term and not (isinstance(term, Step) and term.implicit and not term.body):
            return term
    return None


def _call(receiver: Node, method: str, at: Span, *args: Node) -> Call:
    call = Call(Part(receiver, Scalar(method, at), True, at), Seq(args, at), Map(at), at, Trace(private=True))
    if isinstance(receiver, Call):
        call.conditions, call.order = receiver.conditions, sys.maxsize
    return call


def _check_adapter(inputs: Fields, step: Step) -> None:
    adapter = inputs.value("adapter", str)
    needed = _ADAPTER_OF.get(step.body.framework) if step.body and not step.opaque else None
    if step.body and needed and (adapter.is_unset or adapter.value in _ADAPTER_OF.values()):
        chosen = adapter.value or "langgraph"
        step.facts.append(
            inputs.demand(
                chosen == needed,
                "adapter" if adapter.value else "entrypoint",
                f"gives {step.body.title} to the `{chosen}` adapter, which cannot run it",
                fatal=adapter.is_written,  # which adapter is the default is not documented
                remedy=f"set `adapter` to `{needed}`",
            )
        )
