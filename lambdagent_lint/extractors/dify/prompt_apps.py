"""The apps that have a prompt in place of a graph: chat, completion and agent-chat."""

import re

from ...model import Agent, Bound, Items, Prompt, Span, Template, Term, default, written
from ...sources.text import Source
from ..fields import Fields
from . import known
from .agents import enabled_tools, loop_with, retrieval_calls
from .reading import entries, is_on, model_of, sections, text
from .variables import matches_in

_PLACEHOLDER = re.compile(r"\{\{([a-zA-Z_][a-zA-Z0-9_]{0,29})\}\}")


def lower_prompt_app(config: Fields, mode: str, name: str, span: Span, source: Source) -> Term:
    pieces = _prompt_pieces(config)
    agent = Agent(
        name=name,
        framework=known.FRAMEWORK,
        span=span,
        noun="app",
        model=model_of(config.section("model")),
        prompts=[
            Prompt(key, piece.value(key, str), exact="{{" not in text(piece, key)) for piece, key in pieces
        ],
    )
    inputs = [field for item in entries(config, "user_input_form") for field in sections(item).values()]
    inputs += entries(config, "external_data_tools")
    form = config.items("user_input_form")
    agent.facts.append(
        Template(
            owner=agent.title,
            span=span,
            placeholders=Items(
                written(f"{{{match[1]}}}", at)
                for piece, key in pieces
                for match, at in matches_in(source, piece.node(key), _PLACEHOLDER)
            ),
            supplied=Items((f"{{{text(i, 'variable')}}}" for i in inputs), form.complete, form.span),
            fatal=False,
            consequence="the model is sent the placeholder as it stands",
            remedy="add the variable to `user_input_form`, or remove the placeholder",
        )
    )
    search = config.section("dataset_configs")
    listed = entries(search.section("datasets"), "datasets")
    datasets = [entry for entry in listed if is_on(entry.section("dataset"))]
    if datasets:
        agent.retrieval = written(True, search.key_span("datasets"))
    if mode == "agent-chat":
        settings = config.section("agent_mode")
        rounds = settings.bound("max_iteration", default(known.AGENT_APP_ROUNDS, "Dify"), least=None)
        cap = Bound("Dify's cap on iterations", default(known.AGENT_APP_MOST_ROUNDS), tunable=False)
        loop_with(agent, enabled_tools(settings, "tools"), rounds, cap)
        agent.closing_calls = 1
    elif datasets:
        routed = text(search, "retrieval_model") == "single" and len(datasets) > 1
        agent.overhead = retrieval_calls(search, config.section("model") if routed else None, name)
    return agent


def _prompt_pieces(config: Fields) -> list[tuple[Fields, str]]:
    """Each mapping that holds a part of the prompt in use, with the key of its text."""
    if text(config, "prompt_type") != "advanced":
        return [(config, "pre_prompt")]
    if text(config.section("model"), "mode") == "completion":
        return [(config.section("completion_prompt_config").section("prompt"), "text")]
    return [(message, "text") for message in entries(config.section("chat_prompt_config"), "prompt")]
