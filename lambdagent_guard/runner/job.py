"""What to run and under which policy, read from an agent step."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from lambdagent_lint import UsageError

from ..options import is_amount

ADAPTERS = ("langgraph", "autogen", "crewai")
GUARDRAILS = ("redact_pii", "deny_on_pii")
_STEP_KEYS = {"id", "type", "inputs", "policy", "execution"}
_INPUT_KEYS = {"entrypoint", "adapter", "initial_state", "state", "adapter_inputs", "python", "env"}
_INPUT_KEYS |= {"namespace", "token_estimate", "cost_estimate"}
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}


@dataclass
class Job:
    entrypoint: str
    adapter: str = "langgraph"
    state: Any = None
    adapter_inputs: dict[str, Any] = field(default_factory=dict)
    python: str | None = None
    venv: str | None = None
    path: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    namespace: str | None = None
    step_id: str | None = None
    guardrails: list[str] = field(default_factory=list)
    guard: dict[str, Any] = field(default_factory=dict)  # the guard's options
    warn_ratio: float | None = None
    record: str | None = None
    replay: str | None = None
    notes: list[str] = field(default_factory=list)  # for standard error

    def limit(self, option: str, amount: Any, where: str) -> None:
        """Of several limits, the tightest holds."""
        if amount is None:
            return
        if not is_amount(amount):
            raise UsageError(f"{where} must be a number, 0 or more")
        self.guard[option] = min(amount, self.guard.get(option, amount))

    def add_guardrail(self, name: Any) -> None:
        if name not in GUARDRAILS:
            raise _refusal(f"the guardrail `{name}`", GUARDRAILS)
        self.guardrails.append(name)

    def check(self) -> None:
        module, _, name = self.entrypoint.partition(":")
        if not all(part.isidentifier() for part in (*module.split("."), *name.split("."))):
            raise UsageError(f"the entrypoint `{self.entrypoint}` is not of the form module:callable")
        if self.adapter not in ADAPTERS:
            raise UsageError(f"there is no adapter `{self.adapter}`; choose from {', '.join(ADAPTERS)}")


def job_of(spec: Any, folder: str, step_id: str | None = None) -> Job:
    """The job of the agent step in `spec`. Its paths are relative to `folder`."""
    step = _choose(list(_agent_steps(spec)), step_id)
    if extra := sorted(step.keys() - _STEP_KEYS):
        raise UsageError(f"a step has no key `{extra[0]}`; a policy goes under `policy`")
    inputs = step["inputs"]
    if misplaced := sorted(inputs.keys() & {"policy", "budget", "guardrails", "packs"}):
        raise UsageError(
            f"`inputs.{misplaced[0]}` would not be enforced; a policy goes under the step's `policy`"
        )
    if "state" in inputs and "initial_state" in inputs:
        raise UsageError("`state` is another name for `initial_state`; give only one")
    env = _get(inputs, "inputs.env", dict)
    job = Job(
        entrypoint=_get(inputs, "inputs.entrypoint", str),
        adapter=_get(inputs, "inputs.adapter", str) or "langgraph",
        state=inputs.get("initial_state", inputs.get("state")),
        adapter_inputs=_get(inputs, "inputs.adapter_inputs", dict),
        env={name: _get(env, f"inputs.env.{name}", str, name) for name in env},
        namespace=_get(inputs, "inputs.namespace", str) or None,
        step_id=_get(step, "id", str) or None,
        notes=[f"`inputs.{key}` is not read" for key in sorted(inputs.keys() - _INPUT_KEYS)],
    )
    _read_python(job, _get(inputs, "inputs.python", dict), folder)
    _read_policy(job, _get(step, "policy", dict))
    execution = _get(step, "execution", dict)
    hint = _get(execution, "execution.cost_hint", dict)
    for option, hinted, estimate in (
        ("token_budget", "tokens", "token_estimate"),
        ("cost_budget", "usd", "cost_estimate"),
    ):
        for where, amount in (
            (f"execution.cost_hint.{hinted}", hint.get(hinted)),
            (f"inputs.{estimate}", inputs.get(estimate)),
        ):
            if option not in job.guard:
                job.limit(option, amount, f"`{where}`")
    scheduling = sorted(execution.keys() - {"cost_hint"})
    job.notes += [
        f"`execution.{key}` is for a scheduler; this command runs the step once" for key in scheduling
    ]
    return job


def _agent_steps(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        inputs = value.get("inputs")
        if value.get("type") == "agent" and isinstance(inputs, dict) and "entrypoint" in inputs:
            yield value
            return
        if value.get("policy") and any(_agent_steps(list(value.values()))):
            raise UsageError("a `policy` around the step is not implemented; put it on the step")
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _agent_steps(item)


def _choose(steps: list[dict[str, Any]], step_id: str | None) -> dict[str, Any]:
    if not steps:
        raise UsageError('there is no step with `"type": "agent"` and `inputs.entrypoint`')
    chosen = [step for step in steps if step_id in (None, step.get("id"))]
    if len(chosen) != 1:
        raise UsageError(f"choose one agent step with --step: {', '.join(str(s.get('id')) for s in steps)}")
    return chosen[0]


def _read_python(job: Job, python: dict[str, Any], folder: str) -> None:
    _only(python, "inputs.python", ("executable", "venv", "path"))
    roots = _get(python, "inputs.python.path", list)
    if not all(isinstance(root, str) for root in roots):
        raise UsageError("`inputs.python.path` must be a list of strings")
    job.path = [os.path.join(folder, root) for root in roots] + [folder]
    if venv := _get(python, "inputs.python.venv", str):
        job.venv = os.path.join(folder, venv)
    if executable := _get(python, "inputs.python.executable", str):
        job.python = os.path.join(folder, executable) if os.path.dirname(executable) else executable


def _read_policy(job: Job, policy: dict[str, Any]) -> None:
    _only(policy, "policy", ("budget", "guardrails", "packs"))
    budget = _get(policy, "policy.budget", dict)
    _only(budget, "policy.budget", ("tokens", "cost"))
    job.limit("token_budget", budget.get("tokens"), "`policy.budget.tokens`")
    job.limit("cost_budget", budget.get("cost"), "`policy.budget.cost`")
    for name in _get(policy, "policy.guardrails", list):
        job.add_guardrail(name)
    for pack in _get(policy, "policy.packs", list):
        name = pack.get("name") if isinstance(pack, dict) else pack
        if not isinstance(pack, dict) or name not in ("budget_caps", "pii_redaction"):
            raise _refusal(
                f"the policy pack `{name}`", ("budget_caps", "pii_redaction"), ', as {"name": ...}'
            )
        _only(pack, name, ("name", "phase", "hooks", "options"))  # a pack holds in every phase
        options = _get(pack, f"{name}.options", dict)
        _only(options, f"{name}.options", ("max_tokens", "warn_ratio") if name == "budget_caps" else ())
        if name == "pii_redaction":
            job.add_guardrail("redact_pii")
        job.limit("token_budget", options.get("max_tokens"), "`budget_caps.options.max_tokens`")
        job.warn_ratio = options.get("warn_ratio", job.warn_ratio)
        if job.warn_ratio is not None and not (is_amount(job.warn_ratio) and job.warn_ratio <= 1):
            raise UsageError("`budget_caps.options.warn_ratio` must be a number from 0 to 1")


def _get(parent: Mapping[str, Any], where: str, kind: type, key: str | None = None) -> Any:
    value = parent.get(key or where.rpartition(".")[2])
    if value is not None and not isinstance(value, kind):
        raise UsageError(f"`{where}` must be {_KINDS[kind]}")
    return kind() if value is None else value


def _only(mapping: Mapping[str, Any], where: str, known: tuple[str, ...]) -> None:
    if extra := sorted(mapping.keys() - set(known)):
        raise _refusal(f"`{where}.{extra[0]}`", known)


def _refusal(what: str, known: tuple[str, ...], form: str = "") -> UsageError:
    supported = f" Supported: {', '.join(known)}{form}." if known else ""
    return UsageError(f"{what} is not implemented, so the step was not run.{supported}")
