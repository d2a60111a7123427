"""Faults for keyword arguments in every framework, and for LangChain, AutoGen, OpenAI Agents and ADK.

Each function says why the framework fails on its changes.
"""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from benchmarks.planted.sources import (
    Code,
    Place,
    Project,
    Site,
    argument,
    elements,
    entries,
    get,
    items,
    last_name,
    mappings,
    pairs,
    scalar,
    string,
    swap,
)

_TEAMS = "RoundRobinGroupChat SelectorGroupChat Swarm"
_TEMPLATES = "PromptTemplate ChatPromptTemplate from_template from_messages"
_KEYWORDS = {
    (
        "crewai",
        "Agent Task Crew",
    ): "role goal backstory tools llm max_iter allow_delegation verbose description "
    "expected_output agent context output_file output_json output_pydantic agents tasks process manager_llm",
    ("langgraph", "create_react_agent"): "model tools prompt checkpointer name",
    ("langchain", "create_agent AgentExecutor from_agent_and_tools"): "model agent tools system_prompt "
    "middleware checkpointer max_iterations handle_parsing_errors memory verbose",
    ("langchain", "ChatOpenAI"): "model temperature max_tokens",
    ("autogen", f"ConversableAgent AssistantAgent UserProxyAgent GroupChat {_TEAMS}"): "system_message "
    "llm_config human_input_mode is_termination_msg max_consecutive_auto_reply code_execution_config "
    "max_round speaker_selection_method model_client tools termination_condition max_turns description",
    ("openai-agents", "Agent ModelSettings"): "instructions tools handoffs model model_settings output_type "
    "input_guardrails output_guardrails tool_choice temperature",
    ("adk", "Agent LlmAgent SequentialAgent ParallelAgent LoopAgent"): "model instruction description tools "
    "sub_agents output_key max_iterations",
}


def sites(project: Project) -> Iterator[Site]:
    for code in project.code:
        for faults in (_templates, _pipes, _teams, _speakers, _tool_names, _adk_state, _adk_loops):
            yield from faults(code)
    yield from _keywords(project)
    yield from _components(project)
    yield from _adk_files(project)


def _keywords(project: Project) -> Iterator[Site]:
    """An unknown keyword raises, or is dropped together with its setting."""
    for (framework, names), keywords in _KEYWORDS.items():
        for code, call in project.calls(framework, names):
            for keyword in call.keywords:
                if keyword.arg in keywords.split():
                    yield Site(framework, "key", "keyword", "KEY", code.word(keyword))


def _steps(code: Code, node: ast.AST) -> list[ast.AST]:
    value = code.value(node)
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.BitOr):
        return [*_steps(code, value.left), value.right]
    return [node]


def _templates(code: Code) -> Iterator[Site]:
    """A prompt template raises KeyError on a dict that lacks one of its variables."""
    templates = code.calls("langchain", _TEMPLATES)
    for run in code.methods("invoke ainvoke stream astream") if templates else ():
        template = code.value(_steps(code, run.func.value)[0])
        if template not in templates:
            continue
        written = code.value(argument(template, "template", 0) or argument(template, "messages"))
        messages = [elements(message) or [message] for message in elements(written) or [written]]
        texts = [code.value(parts[-1]) for parts in messages if string(parts[0]) != "placeholder"]  # optional
        given = code.value(argument(run, "input", 0))
        for key, value in entries(given):
            pattern = rf"(?<!\{{)\{{({re.escape(string(key))})(?=\}})"
            if uses := [use for text in texts if string(text) for use in code.at(text).find(pattern)]:
                right = [*uses, code.at(run), code.at(given)]
                yield Site(
                    "langchain", "input", "chain input", "VAR T-COMPOSE", [code.without(key, value)], right
                )
                yield Site("langchain", "reference", "placeholder", "VAR T-COMPOSE", uses[0], right)


def _pipes(code: Code) -> Iterator[Site]:
    """`prompt | parser | model` raises, since a parser takes no prompt value."""
    parsers = code.calls("langchain", "StrOutputParser JsonOutputParser")
    templates = code.calls("langchain", _TEMPLATES)
    for pipe in code.nodes(ast.BinOp) if parsers else ():
        steps = _steps(code, pipe)
        if len(steps) > 2 and code.value(steps[-1]) in parsers and code.value(steps[-3]) in templates:
            change = swap(code.at(steps[-2]), code.at(steps[-1]))
            yield Site("langchain", "swap", "model and parser", "T-COMPOSE", change, [code.at(pipe)])


def _teams(code: Code) -> Iterator[Site]:
    """A team with no termination condition and no `max_turns` never stops."""
    for team in code.calls("autogen", _TEAMS):
        if stops := [k for k in team.keywords if k.arg in ("termination_condition", "max_turns")]:
            yield Site(
                "autogen", "exit", "team's stops", "L021", list(map(code.without, stops)), [code.at(team)]
            )


def _speakers(code: Code) -> Iterator[Site]:
    """A Swarm raises on a handoff to a stranger, a group chat on an unknown way to select, and a
    termination's misspelt source never matches."""
    agents = code.calls("autogen", "AssistantAgent UserProxyAgent")
    names = {string(argument(agent, "name", 0)) for agent in agents} - {""}
    members = (
        m for swarm in code.calls("autogen", "Swarm") for m in elements(argument(swarm, "participants", 0))
    )
    lists = [argument(code.value(member), "handoffs") for member in members]
    lists += [argument(c, "sources") for c in code.calls("autogen", "TextMentionTermination")]
    lists += [argument(c, "sources", 0) for c in code.calls("autogen", "SourceMatchTermination")]
    for name in (name for listed in lists for name in elements(listed) if string(name) in names):
        yield Site("autogen", "reference", "agent name", "REF L023", code.word(name))
    for chat in code.calls("autogen", "GroupChat"):
        if string(method := argument(chat, "speaker_selection_method")):
            yield Site("autogen", "reference", "selection method", "VALUE REF", code.word(method))


def _components(project: Project) -> Iterator[Site]:
    """Loading a component with an unknown provider raises, and an unknown key of its config is dropped."""
    for data in project.mentioning("autogen_agentchat."):
        for node in mappings(data.root):
            if scalar(node, "provider").startswith("autogen_agentchat."):
                word = data.at(get(node, "provider")).find(r"\w+")[-1]
                yield Site("autogen", "reference", "component provider", "REF VALUE", word)
                for key, _ in pairs(get(node, "config")):
                    if key.value in (
                        "system_message",
                        "model_client",
                        "termination_condition",
                        "max_messages",
                    ):
                        yield Site("autogen", "key", "component key", "KEY", *data.at(key).find(r"\w+"))


def _tool_names(code: Code) -> Iterator[Site]:
    """A tool to stop at, or to force, that the agent does not have never stops it, or is refused."""
    for agent in code.calls("openai-agents", "Agent"):
        tools = set(map(last_name, elements(argument(agent, "tools")))) - {""}
        names = [argument(code.value(argument(agent, "model_settings")), "tool_choice")]
        names += elements(argument(code.value(argument(agent, "tool_use_behavior")), "stop_at_tool_names"))
        for name in (name for name in names if string(name) in tools):
            yield Site("openai-agents", "reference", "tool name", "REF", code.word(name))


def _adk_state(code: Code) -> Iterator[Site]:
    """`{key}` in an instruction raises unless the key is in the state, where an earlier step put it."""
    for sequence in code.calls("adk", "SequentialAgent"):
        steps = elements(argument(sequence, "sub_agents"))
        for first, second in permutations(steps, 2):
            writer, text = code.value(first), code.value(argument(code.value(second), "instruction"))
            key = string(argument(writer, "output_key"))
            uses = code.at(text).find(rf"\{{({re.escape(key)})\}}") if key and string(text) else []
            once = len(re.findall(rf"[\"']{re.escape(key)}[\"']", code.text)) == 1
            if uses and once and steps.index(first) < steps.index(second):
                keyword = next(keyword for keyword in writer.keywords if keyword.arg == "output_key")
                yield Site("adk", "reference", "placeholder", "VAR REF", uses[0])
                yield Site("adk", "swap", "sub-agents", "ORDER", swap(code.at(first), code.at(second)), uses)
                yield Site("adk", "input", "output_key", "VAR", [code.without(keyword)], uses)


def _adk_loops(code: Code) -> Iterator[Site]:
    """A LoopAgent with no bound, in a file where nothing escalates, runs into the limit of model calls."""
    for loop in code.calls("adk", "LoopAgent") if "escalate" not in code.text else ():
        members = [code.value(member) for member in elements(argument(loop, "sub_agents"))]
        if members and all(member in code.calls("adk", "Agent LlmAgent") for member in members):
            tools = [tool for member in members for tool in elements(argument(member, "tools"))]
            stops = [k for k in loop.keywords if k.arg == "max_iterations"]
            stops += [tool for tool in tools if last_name(tool) == "exit_loop"]
            if stops:
                yield Site(
                    "adk", "exit", "loop's stops", "L004a", list(map(code.without, stops)), [code.at(loop)]
                )


def _adk_files(project: Project) -> Iterator[Site]:
    """Loading an agent file with an unknown key, or one that names a missing file, raises."""
    for data in project.mentioning("agent_class:"):
        for key, _ in pairs(data.root):
            if key.value in ("model", "instruction", "description", "sub_agents", "tools", "output_key"):
                yield Site("adk", "key", "YAML key", "KEY", data.at(key))
        for member in items(get(data.root, "sub_agents")):
            if (data.path.parent / scalar(member, "config_path")).is_file():
                stem: Place = data.at(get(member, "config_path")).find(r"(\w+)\.ya?ml")[0]
                yield Site("adk", "reference", "config_path", "REF", stem)
