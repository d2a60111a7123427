"""Finds the steps of a run spec by their shape, and records their keys, policy and budget."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from ...model import UNSET, Choice, Fact, Guard, Namespace, Step, Value, written
from ...sources.files import File
from ...sources.nodes import Map, Node, Seq, text_of
from ..fields import Fields, value_of
from . import catalog

if TYPE_CHECKING:
    from ..project import Project

FRAMEWORK = "fleetforge"
_REFUSED = "FleetForge rejects the spec"
_UUID = re.compile(r"(?:urn:uuid:)?(?:-?[0-9a-fA-F]){32}")
_PLACEHOLDER = re.compile(r"[$<{]")
_HOMES = {
    key: f"move it under the step's `{section}`"
    for section, keys in (
        ("inputs", catalog.INPUT_KEYS),
        ("policy", catalog.POLICY_KEYS),
        ("execution", catalog.EXECUTION_KEYS),
    )
    for key in keys
} | dict.fromkeys(("policy", "execution"), "move it up to the step")


def step_lists(node: Node) -> Iterator[list[Map]]:
    """Each agent step, with the steps of any type that are listed beside it."""
    if isinstance(node, Map) and _is_agent(node):
        yield [node]
    elif isinstance(node, Seq) and any(map(_is_agent, node.items)):
        yield [item for item in node.items if isinstance(item, Map)]
    elif isinstance(node, Seq | Map):
        for inner in node.items if isinstance(node, Seq) else (e.value for e in node.entries.values()):
            yield from step_lists(inner)


def _is_agent(node: Node) -> bool:
    inputs = node.get("inputs") if isinstance(node, Map) and text_of(node.get("type")) == "agent" else None
    return isinstance(inputs, Map) and "entrypoint" in inputs


def _name(step: Map) -> str:
    entrypoint = Fields(step).section("inputs").value("entrypoint", str).value
    return entrypoint or text_of(step.get("id")) or "step"


def spec_facts(root: Node, steps: list[Map]) -> Iterator[Fact]:
    if "dag" in (spec := Fields(root, "the run spec")):
        seed = spec.value("seed", int)
        yield spec.demand(
            seed.is_unknown or (seed.value or 0) > 0,
            "seed",
            "needs a `seed` above 0",
            consequence=_REFUSED,
            remedy="give `seed` a positive whole number",
        )
    yield Namespace(owner="the run spec", kind="step", names=[Fields(s).value("id", str) for s in steps])
    for step in steps:
        yield from _step_facts(Fields(step, f"step `{_name(step)}`"), is_alone=len(steps) == 1)


def _step_facts(step: Fields, is_alone: bool) -> Iterator[Fact]:
    yield step.keys(catalog.STEP_KEYS, _HOMES, fatal=True, consequence=_REFUSED)
    yield step.choice("type", catalog.STEP_TYPES, consequence=_REFUSED)
    yield from step.kinds(
        {"id": str, "inputs": dict, "policy": dict, "execution": dict}, consequence=_REFUSED
    )
    for key in () if is_alone else ("id", "type", "inputs"):
        yield step.demand(
            step.given(key) is not False, key, f"needs `{key}`", consequence=_REFUSED, remedy=f"add `{key}`"
        )
    if (id := step.value("id", str).value) is not None and not _PLACEHOLDER.search(id):
        remedy = "make one with `uuidgen`"
        yield step.demand(
            bool(_UUID.fullmatch(id)), "id", "needs a UUID for `id`", consequence=_REFUSED, remedy=remedy
        )
    policy, execution = step.section("policy"), step.section("execution")
    budget = policy.section("budget")
    yield _slips(policy, "policy", catalog.POLICY_KEYS)
    yield _slips(budget, "policy.budget", catalog.BUDGET_KEYS)
    yield _slips(execution, "execution", catalog.EXECUTION_KEYS)
    yield from policy.kinds({"budget": dict, "guardrails": list, "packs": list}, fatal=False)
    yield from budget.kinds({"tokens": float, "cost": float}, fatal=False)
    yield from execution.kinds({"max_attempts": int}, fatal=False)
    for flag, _ in policy.items("guardrails"):
        yield from _misspelt(step.owner, "policy.guardrails", flag, catalog.GUARDRAILS)
    for pack, _ in policy.items("packs"):
        yield from _misspelt(step.owner, "policy.packs", Fields(pack).node("name"), catalog.PACKS)


def _meant(word: object, known: Collection[str]) -> list[str]:
    return [] if word in known else get_close_matches(str(word), known, n=1, cutoff=0.85)


def _slips(fields: Fields, section: str, known: Collection[str]) -> Fact:
    """Other keys may be allowed here, so only a near miss or a key from another section is recorded."""
    keys = fields.keys(known, _HOMES, consequence="the setting that was meant is not applied")
    keys.owner = f"`{section}`"
    keys.present = [
        key for key in keys.present if key.value in known or key.value in _HOMES or _meant(key.value, known)
    ]
    return keys


def _misspelt(owner: str, setting: str, node: Node | None, known: Collection[str]) -> Iterator[Fact]:
    name, colon, argument = (text_of(node) or "").partition(":")
    for meant in _meant(name, known):
        yield Choice(
            owner=owner,
            setting=setting,
            value=value_of(node, str),
            allowed=[meant + colon + argument],
            fatal=False,
            consequence="the policy that was meant is not applied",
        )


def lower_step(project: "Project", file: File, node: Map) -> Step | None:
    if not _is_agent(node):
        return None
    from .entrypoints import follow

    name = _name(node)
    fields = Fields(node, f"step `{name}`")
    inputs, policy = fields.section("inputs"), fields.section("policy")
    step = Step(name=name, framework=FRAMEWORK, span=inputs.site("entrypoint"), opaque=True)
    step.facts += _input_facts(inputs)
    budget = policy.section("budget")
    packs = [Fields(pack) for pack, _ in policy.items("packs")]
    caps = [
        p.section("options").value("max_tokens", int)
        for p in packs
        if p.value("name", str).value == "budget_caps"
    ]
    step.cost_budget = budget.value("cost", float)
    step.token_budget = _lowest([budget.value("tokens", int), *caps])
    attempts = fields.section("execution").value("max_attempts", int)
    if attempts.span and (attempts.value or 0) > 1:
        retries = written((attempts.value or 0) - 1, attempts.span)
        step.guards.append(Guard("execution.max_attempts", attempts.span, retries, validates=False))
    follow(project, file, inputs, step)
    return step


def _lowest(limits: list[Value[Any]]) -> Value[Any]:
    return min((limit for limit in limits if limit.value), key=lambda limit: limit.value or 0, default=UNSET)


def _input_facts(inputs: Fields) -> Iterator[Fact]:
    yield _slips(inputs, "inputs", catalog.INPUT_KEYS)
    yield _slips(inputs.section("python"), "inputs.python", catalog.PYTHON_KEYS)
    if not _PLACEHOLDER.search(inputs.value("adapter", str).value or ""):
        yield inputs.choice("adapter", (*catalog.ADAPTERS, None), consequence="no such adapter is registered")
    yield from inputs.kinds({"entrypoint": str})
    yield from inputs.kinds({"python": dict, "env": dict, "adapter_inputs": dict}, fatal=False)
    yield from inputs.section("python").kinds({"path": list}, fatal=False)
    yield inputs.demand(
        "state" not in inputs or "initial_state" not in inputs,
        "state",
        "gives both `initial_state` and its alias `state`",
        fatal=False,
        remedy="keep one of them",
    )
