"""The places where Python code starts a crew, and the inputs that it gives."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import is_

from ...model import Constraint, Fact, Items, Span, Template
from ...sources.nodes import Map, Node, Seq, is_null
from ...sources.python import FilePath
from ...suggest import listing
from ..code import Call, Symbol, arguments_of, record_kind, state_use
from ..project import Project
from .checks import input_facts, input_names
from .specs import Spec

SINGLE = ("kickoff", "kickoff_async", "akickoff")
FOR_EACH = ("kickoff_for_each", "kickoff_for_each_async", "akickoff_for_each")
KICKOFF_KEYS = {"inputs", "input_files", "from_checkpoint"}
_HINTS = dict.fromkeys(("input", "topic", "query"), "give the values as `inputs={...}`")
_TIMES = (
    "datetime.datetime.now",
    "datetime.datetime.today",
    "datetime.date.today",
    "datetime.datetime",
    "datetime.date",
)


def kickoff_facts(
    project: Project, crew: Spec, runs: list[Call], others: list[Call], hooks: list[Node]
) -> Iterator[Fact]:
    """`runs` start this crew and `others` one of the same definition. `hooks` may add to the inputs."""
    added = _added_by(project, hooks)
    for run in runs:
        given_to = arguments_of(run, owner=f"`{run.method}`")
        yield given_to.keys(KICKOFF_KEYS, _HINTS, fatal=True, consequence="Python raises TypeError")
    runs = [run for run in runs if run.kwargs.entries.keys() <= KICKOFF_KEYS]
    given = [(inputs, site) for run in runs for inputs, site in _inputs(run)]
    supplies = [input_names(*pair) for run in [*runs, *others] for pair in _inputs(run)]
    for inputs, site in given:
        own = input_names(inputs, site)
        names = Items([*own, *added], own.complete and added.complete, own.span)
        # A fault of one start among several is not one of every run.
        alike = all(other.complete and set(other) <= set(own) for other in supplies)
        if names:
            fatal, consequence = alike, "CrewAI raises at kickoff"
        else:
            fatal, consequence = False, "with no inputs, the model is sent the placeholder as it stands"
        templates = input_facts(project, crew, names, fatal=fatal, consequence=consequence)
        yield from _one_for_the_run(list(templates), names, {name for other in supplies for name in other})
        if isinstance(inputs, Map) and not hooks and (effect := crew.since("0.102")):
            for name, entry in inputs.entries.items():
                if kind := _refused_kind(entry.value):
                    yield Constraint(
                        owner=f"the input `{name}` of {crew.title}",
                        holds=False,
                        at=entry.site,
                        demand=f"is {kind}",
                        consequence="CrewAI takes only JSON-like values, and raises at kickoff",
                        remedy="turn it into a string or a list",
                        **effect,
                    )


def _one_for_the_run(templates: list[Template], names: Items[str], anywhere: set[str]) -> Iterator[Template]:
    """What only this run lacks is one fault, however many prompts use it."""
    lacking = anywhere - set(names) if names.complete else set()
    own = [template for template in templates if template.supplied is names]
    uses = [(template, use) for template in own for use in template.placeholders if use.value in lacking]
    if uses:
        template, first = uses[0]
        wanted = listing(dict.fromkeys(str(use.value) for _, use in uses))
        yield replace(
            template, placeholders=Items([first]), supplied_elsewhere=True, remedy=f"give that run {wanted}"
        )
    for template in own:
        template.supplied = Items([*names, *sorted(lacking)], names.complete, names.span)
    yield from templates


def _inputs(run: Call) -> Iterator[tuple[Node | None, Span]]:
    inputs = run.argument(0, "inputs")
    site = inputs.span if isinstance(inputs, Map) else run.span
    if run.method in SINGLE:
        yield inputs, site
    elif isinstance(inputs, Seq) and inputs.complete:
        yield from inputs.located()
    else:
        yield Node(site), site


def _refused_kind(value: Node) -> str:
    if isinstance(value, Seq) and value.kind != "list":
        return f"a {value.kind}"
    if isinstance(value, FilePath):
        return "a path"
    if isinstance(value, Call) and value.cls and record_kind(value.cls) in ("BaseModel", "dataclass"):
        return f"an instance of `{value.cls.name}`"
    return "a date" if isinstance(value, Call) and value.name in _TIMES else ""


def _added_by(project: Project, hooks: list[Node]) -> Items[str]:
    added: Items[str] = Items()
    for hook in hooks:
        inputs = Symbol("inputs", hook.span)
        if not (trace := project.python.trace(hook, inputs)):
            return Items(complete=False)
        assigned = state_use(project.python, trace, partial(is_, inputs)).assigned
        added += (access.key for access in assigned)
        added.complete &= assigned.complete and all(
            way.value is inputs or is_null(way.value) for way in trace.returns
        )
    return added
