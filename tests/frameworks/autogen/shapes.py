"""Programs that are both linted and run. Each defines `target`, and `start()` runs it."""

import json
import re

from tests.frameworks.scripted_model import never_stops

CLASSIC = """
from autogen import AssistantAgent, GroupChat, GroupChatManager, UserProxyAgent, register_function
from autogen.agentchat import initiate_group_chat
from autogen.agentchat.group.patterns import AutoPattern, DefaultPattern, RoundRobinPattern
config = {"config_list": [{"model": "gpt-4o-mini"}]}
def look_up(query: str) -> str:
    return "found"
def bot(name, **more):
    return AssistantAgent(name, system_message="Work.", llm_config=config, **more)
def proxy(name="user", **more):
    return UserProxyAgent(name, human_input_mode="NEVER", code_execution_config=False, **more)
"""

AGENTCHAT = """
import asyncio
from autogen_agentchat.agents import AssistantAgent, SocietyOfMindAgent
from autogen_agentchat.conditions import MaxMessageTermination, SourceMatchTermination, TextMentionTermination
from autogen_agentchat.teams import (
    DiGraphBuilder, GraphFlow, MagenticOneGroupChat, RoundRobinGroupChat, SelectorGroupChat, Swarm,
)
from autogen_agentchat.tools import AgentTool, TeamTool
from autogen_ext.models.openai import OpenAIChatCompletionClient
client = OpenAIChatCompletionClient(model="gpt-4o-mini", api_key="k3y-of-the-test")
def look_up(query: str) -> str:
    return "found"
def bot(name, **more):
    return AssistantAgent(name, client, **more)
def start():
    asyncio.run(target.run(task="Begin."))
"""


def pair(sender, recipient, chat=""):
    return f"""{CLASSIC}
sender, target = {sender}, {recipient}
def start():
    sender.initiate_chat(target, message="Begin.", silent=True, {chat})
"""


def group(settings, chat="", before="", size=2):
    return f"""{CLASSIC}
user = proxy()
bots = [bot(name) for name in {["alpha", "omega", "gamma"][:size]}]
{before}
target = GroupChatManager(GroupChat([user, *bots], {settings}), llm_config=config, silent=True)
def start():
    user.initiate_chat(target, message="Begin.", silent=True, {chat})
"""


def pattern(kind, rounds, more=""):
    return f"""{CLASSIC}
bots = [bot("alpha"), bot("omega"), bot("gamma")]
def start():
    initiate_group_chat({kind}(bots[0], bots, {more}), "Begin.", max_rounds={rounds})
"""


def team(expression, before=""):
    return f"{AGENTCHAT}\n{before}\ntarget = {expression}\n"


def graph(edges, more=""):
    before = f"""
a, b, c, d = bot("alpha"), bot("omega"), bot("gamma"), bot("delta")
builder = DiGraphBuilder().add_node(a).add_node(b).add_node(c).add_node(d)
builder{edges}
"""
    return team(f"GraphFlow(builder.get_participants(), builder.build(), {more})", before)


TOOL = 'register_function(look_up, caller=bots[0], executor=user, description="Look up")'
BUSY = 'bot("alpha", tools=[look_up], max_tool_iterations={}, reflect_on_tool_use={})'
INNER = 'RoundRobinGroupChat([bot("one"), bot("two")], max_turns=3, name="inner")'

GROUPS = {
    **{
        f"round robin of {n}": group(f'max_round={n}, speaker_selection_method="round_robin"')
        for n in (2, 6, 11)
    },
    **{f"auto of {n}": group(f"max_round={n}") for n in (3, 8)},
    "auto with no retries": group("max_round=6, max_retries_for_selecting_speaker=0"),
    "round robin with a tool": group('max_round=8, speaker_selection_method="round_robin"', before=TOOL),
    "members that tire": group(
        'max_round=40, speaker_selection_method="round_robin"',
        before='bots.append(bot("gamma", max_consecutive_auto_reply=2))',
    ),
}
TEAMS = {
    **{f"lone agent {n} {r}": team(BUSY.format(n, r)) for n in (1, 4) for r in (False, True)},
    **{
        f"round robin, {stop}": team(f'RoundRobinGroupChat([{BUSY.format(2, True)}, bot("omega")], {stop})')
        for stop in (
            "max_turns=5",
            "termination_condition=MaxMessageTermination(7) | TextMentionTermination('DONE')",
            "termination_condition=MaxMessageTermination(3) & MaxMessageTermination(6)",
            "termination_condition=SourceMatchTermination(['omega'])",
            "termination_condition=MaxMessageTermination(9), max_turns=2",
        )
    },
    "swarm": team('Swarm([bot("alpha", handoffs=["omega"]), bot("omega")], max_turns=5)'),
    "selector": team('SelectorGroupChat([bot("alpha"), bot("omega"), bot("gamma")], client, max_turns=4)'),
    "selector of two": team('SelectorGroupChat([bot("alpha"), bot("omega")], client, max_turns=4)'),
    "magentic": team('MagenticOneGroupChat([bot("alpha"), bot("omega")], client, max_turns=9, max_stalls=1)'),
    "team in a team": team(f'RoundRobinGroupChat([{INNER}, bot("omega")], max_turns=4)'),
    "society": team(f'SocietyOfMindAgent("mind", {INNER}, client)'),
    "agent tool": team(f'bot("boss", tools=[AgentTool({BUSY.format(2, False)})], max_tool_iterations=2)'),
    "team tool": team(f'bot("boss", tools=[TeamTool({INNER}, "inner", "Ask")], max_tool_iterations=2)'),
    "fan-out": graph(".add_edge(a, b).add_edge(a, c).add_edge(b, d).add_edge(c, d)"),
    "any speaker ends it": team(
        'SelectorGroupChat([bot("alpha"), bot("omega")], client,'
        ' termination_condition=SourceMatchTermination(["alpha"]) | SourceMatchTermination(["omega"]))'
    ),
    "a speaker of an inner team ends it": team(
        'SelectorGroupChat([inner, bot("alpha")], client,'
        ' termination_condition=SourceMatchTermination(["alpha", "two"]))',
        'inner = RoundRobinGroupChat([bot("one"), bot("two")], name="omega",'
        ' termination_condition=SourceMatchTermination(["two"]))',
    ),
    "a filtered speaker ends it": team(
        'RoundRobinGroupChat([bot("omega"), quiet], termination_condition=SourceMatchTermination(["alpha"]))',
        "from autogen_agentchat.agents import MessageFilterAgent, MessageFilterConfig\n"
        'quiet = MessageFilterAgent("quiet", bot("alpha"), MessageFilterConfig(per_source=[]))',
    ),
    "cycle in its own group": graph(
        ".add_edge(a, b).add_edge(b, c).add_edge(c, b, lambda m: True, 'back')"
        ".add_edge(c, d, lambda m: True)",
        "max_turns=7",
    ),
    "cycle whose conditions are all met": graph(
        ".add_edge(a, b).add_edge(b, a, lambda m: True).add_edge(b, c, lambda m: True)"
        ".add_edge(c, d).set_entry_point(a)",
        "max_turns=7",
    ),
}
DOUBLING = graph(
    ".add_edge(a, b).add_edge(a, c).add_edge(b, a, lambda m: True, 'left')"
    ".add_edge(c, a, lambda m: True, 'right').add_edge(c, d, lambda m: True).set_entry_point(a)",
    "max_turns=6",
)
# What only the source shows: the arguments of a run.
CHATS = {
    "a task of several messages": team(
        'RoundRobinGroupChat([bot("alpha"), bot("omega")], termination_condition=MaxMessageTermination(5))'
    ).replace('task="Begin."', "task=[note, note, note]")
    + 'from autogen_agentchat.messages import TextMessage\nnote = TextMessage(content="Hi", source="user")\n',
    "the default prompt": pair("proxy()", 'AssistantAgent("b", llm_config=config)', "max_turns=1"),
    **{f"sender's limit {n}": pair(f"proxy(max_consecutive_auto_reply={n})", 'bot("b")') for n in (0, 3)},
    "recipient's limit": pair('bot("a")', 'bot("b", max_consecutive_auto_reply=4)'),
    **{
        f"{n} turns of {who}": pair(who, 'bot("b")', f"max_turns={n}")
        for n in (1, 4)
        for who in ("proxy()", 'bot("a")')
    },
    "summary": pair("proxy()", 'bot("b")', 'max_turns=2, summary_method="reflection_with_llm"'),
    "group, three times": group('max_round=4, speaker_selection_method="round_robin"', "max_turns=3"),
    "selection by code": group("max_round=5, speaker_selection_method=lambda last, chat: bots[0]"),
    "auto pattern": pattern("AutoPattern", 6, 'group_manager_args={"llm_config": config}'),
    "round robin pattern": pattern("RoundRobinPattern", 6),
    "default pattern": pattern("DefaultPattern", 6),
    "run": f'{CLASSIC}\nb = bot("b")\ndef start():\n    b.run(message="Begin.", max_turns=3).process()',
    "queue": f"""{CLASSIC}
def start():
    proxy().initiate_chats([{{"recipient": bot(f"b{{n}}"), "message": "Go", "max_turns": n}} for n in (2, 4)])
""",
    "nested": f"""{CLASSIC}
user, writer = proxy(), bot("writer")
user.register_nested_chats([{{"recipient": bot("critic"), "max_turns": 2}}], trigger=writer)
def start():
    user.initiate_chat(writer, message="Begin.", max_turns=3)
""",
}


def worst_model():
    """Never stops, names a speaker only on the third attempt, and never sees progress."""
    attempts = 0

    def script(request):
        nonlocal attempts
        if "is_request_satisfied" in request.text[-3000:]:
            answers = dict.fromkeys(("is_request_satisfied", "is_progress_being_made", "is_in_loop"), False)
            answers |= {"next_speaker": "alpha", "instruction_or_question": "Go on."}
            return json.dumps({key: {"reason": "", "answer": answer} for key, answer in answers.items()})
        if "role play game" in request.text:
            attempts += 1
            offered = re.search(r"next role from \[(.*?)\]", request.text)[1]
            return "nobody" if attempts % 3 else max(re.findall(r"\b[ago]\w+", offered))
        return never_stops(request)

    return script


def load(source, folder):
    path = folder / "main.py"
    path.write_text(source)
    program = {"__name__": "main"}
    exec(compile(source, str(path), "exec"), program)
    return program
