"""`lambdagent run`"""

import argparse
import json
import os
from typing import Any

from lambdagent_guard.runner.job import ADAPTERS, GUARDRAILS, Job, job_of
from lambdagent_guard.runner.launch import launch

from ..api import load_config
from ..errors import UsageError
from .common import add_config_argument, note


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The entrypoint is imported and run with your permissions, in no sandbox. Standard output is one "
        "JSON envelope a line. Exit codes: 0 complete, 1 stopped or failed, 2 not run as given."
    )
    add = parser.add_argument
    add("target", metavar="MODULE:CALLABLE | STEP.json", help="what builds the agent, or an agent step")
    add("--adapter", choices=ADAPTERS, help="the entrypoint's framework (default: langgraph)")
    add("--input", metavar="JSON", help="a graph's first state, a crew's inputs, or {\"task\": ...}")
    add("--step", metavar="ID", help="the step to run, where the file has several")
    add("--token-budget", type=int, metavar="N", help="refuse a model call that could cross this many tokens")
    add("--cost-budget", type=float, metavar="USD", help="refuse a model call that could cross this cost")
    add("--max-effect", type=int, choices=range(4), help="refuse a tool that is graded above this")
    add("--guardrail", action="append", default=[], metavar="NAME", help=" or ".join(GUARDRAILS))
    add("--preflight", choices=("raise", "warn", "off"), help="what to do with faults found before the run")
    add("--no-loop-detection", action="store_true", help="let a run repeat a step with the same result")
    add_config_argument(parser)
    tape = parser.add_mutually_exclusive_group().add_argument
    tape("--record", metavar="FILE", help="log the model calls and checkpoints")
    tape("--replay", metavar="FILE", help="answer model calls from a recording; tools do run again")


def run(args: argparse.Namespace) -> int:
    job = _job(args)
    job.adapter = args.adapter or job.adapter
    if args.input is not None:
        job.state = _json(args.input, "--input")
        job.adapter_inputs = {k: v for k, v in job.adapter_inputs.items() if k not in ("task", "inputs")}
    job.limit("token_budget", args.token_budget, "--token-budget")
    job.limit("cost_budget", args.cost_budget, "--cost-budget")
    job.limit("max_effect", args.max_effect, "--max-effect")
    job.guard |= {"preflight": args.preflight, "loop_detection": not args.no_loop_detection}
    prices = load_config(args.config or ".").cost.get("prices", {})
    job.guard["prices"] = {
        model: rates for model, rates in prices.items() if {"input", "output"} <= set(rates)
    }
    for name in args.guardrail:
        job.add_guardrail(name)
    job.record, job.replay = (path and os.path.abspath(path) for path in (args.record, args.replay))
    return launch(job, note)


def _job(args: argparse.Namespace) -> Job:
    if not os.path.isfile(args.target) and not args.target.endswith(".json"):
        if args.step:
            raise UsageError("--step chooses a step of a file, so give the file")
        return Job(args.target, path=[os.getcwd()])
    try:
        with open(args.target, "rb") as file:
            spec = _json(file.read(), args.target)
    except OSError as error:
        raise UsageError(f"{args.target} cannot be read: {error.strerror}") from None
    try:
        return job_of(spec, os.path.dirname(os.path.abspath(args.target)), args.step)
    except UsageError as error:
        raise UsageError(f"{args.target}: {error}") from None


def _json(text: str | bytes, origin: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{origin} is not valid JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A second `policy` or `guardrails` would silently replace the first."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key `{key}` is repeated")
        mapping[key] = value
    return mapping
