"""The Python calls that start a chat or a team."""

from collections import defaultdict
from collections.abc import Iterator

from ...model import Access, Agent, Items, Parallel, Prompt, Step, Term, unknown
from ...sources.nodes import Node, Scalar, Seq, is_null
from ..code import Call, exclusive, head_of
from . import catalog
from .agentchat.agents import is_agent
from .agentchat.teams import lower
from .classic import agents
from .classic.chats import lower_chat, lower_queue, speaker, with_summary
from .classic.groups import lower_pattern, manager_of
from .models import model_of_client
from .python import PythonSpecs, is_classic, kind_of
from .specs import FRAMEWORK, Spec


def _with_async(*names: str) -> tuple[str, ...]:
    return (*names, *(f"a_{name}" for name in names))


CHATS = _with_async("initiate_chat")
QUEUES = _with_async("initiate_chats", "sequential_run")
RUNS = _with_async("run", "run_iter")
REPLIES = _with_async("generate_reply")
PATTERNS = _with_async("initiate_group_chat", "run_group_chat", "run_group_chat_iter")
SWARMS = _with_async("initiate_swarm_chat", "run_swarm")
TEAM_RUNS = ("run", "run_stream")
TURNS = ("on_messages", "on_messages_stream")


class Runs:
    def __init__(self, specs: PythonSpecs) -> None:
        self._specs = specs
        self._terms: dict[Call, Term | None] = {}

    def note_tasks(self) -> None:
        """Tell each team what it is run with, before any is lowered."""
        for call in self._specs.project.python.method_calls(*TEAM_RUNS):
            if (team := self._specs.spec(call.receiver)) and not team.classic:
                task, entry = call.argument(None, "task"), call.kwargs.entries.get("task")
                task = None if task is None or is_null(task) else self._specs.convert(task, call)
                team.tasks.append((task, entry.site if entry else call.span))
                token = call.kwargs.get("cancellation_token")
                idle = isinstance(token, Call) and kind_of(token) and not (token.escaped or token.calls())
                if token and not (idle or is_null(token)):
                    team.put("cancellation_token", token)

    def term(self, call: Call) -> Term | None:
        if call not in self._terms:
            self._terms[call] = self._lower(call)
        return self._terms[call]

    def _lower(self, call: Call) -> Term | None:
        if is_classic(call):
            return self._classic_function(call, kind_of(call))
        owner = self._specs.spec(call.receiver)
        if owner is None:
            return self._with_unknown_sender(call)
        if agents.is_agent(owner):
            return self._classic_method(call, owner)
        if call.method in (*TEAM_RUNS, *TURNS) and (is_agent(owner) or owner.kind in catalog.TEAMS):
            return lower(owner)
        if call.method in ("create", "create_stream") and owner.kind.endswith("ChatCompletionClient"):
            heading = owner.heading(span=call.span, noun="call of")
            return Agent(**heading, model=model_of_client(owner), prompts=[Prompt("messages", unknown())])
        return None

    def _with_unknown_sender(self, call: Call) -> Term | None:
        known = call.method in CHATS and self._specs.spec(call.argument(0, "recipient"))
        return lower_chat(self._spec("chat", call, catalog.CHAT.positional)) if known else None

    def _spec(self, kind: str, call: Call, positional: tuple[str, ...]) -> Spec:
        return self._specs.fill(self._specs.blank(kind, call, head_of(call)), call, positional)

    def _classic_function(self, call: Call, name: str) -> Term | None:
        if name in QUEUES:
            return self._queue(call, None)
        if name in SWARMS:
            leading = ("initial_agent", "messages", "agents", "user_agent")
            run, swarm = self._spec("run", call, leading), self._spec("Swarm", call, leading)
            swarm.label = "swarm"
            swarm.put("group_after_work", Node(call.span))
            run.put("pattern", swarm)
        elif name in PATTERNS:
            run = self._spec("run", call, ("pattern", "messages", "max_rounds"))
        else:
            return None
        term, pattern = lower_pattern(run, speaker), run.part("pattern")
        return with_summary(term, pattern, [manager_of(pattern), None]) if pattern else term

    def _classic_method(self, call: Call, agent: Spec) -> Term | None:
        if call.method in REPLIES:
            return speaker(agent, None, call)
        if call.method in QUEUES:
            return self._queue(call, agent)
        if call.method not in (*CHATS, *RUNS):
            return None
        chat = self._spec("run" if call.method in RUNS else "chat", call, catalog.CHAT.positional)
        chat.put("sender", agent)
        if chat.kind == "run" and chat.fields.given("recipient") is False:
            chat.put("sender", _executor(chat))
            chat.put("recipient", agent)
        return lower_chat(chat)

    def _queue(self, call: Call, sender: Spec | None) -> Term:
        run = self._spec("queue", call, ("chat_queue",))
        return lower_queue(run, run.fields.node("chat_queue"), run.label or "chats", sender, nested=False)

    def overlaps(self) -> Iterator[Term]:
        """Runs of one team that `asyncio.gather` starts together. A team takes one run at a time."""
        for gather in self._specs.project.python.calls("asyncio", "gather"):
            started: dict[Spec, list[Call]] = defaultdict(list)
            for value, site in gather.args.located():
                run = _run_in(value)
                team = self._specs.spec(run.receiver) if run and site.covers(run.span) else None
                if run and team and team.kind in catalog.TEAMS:
                    started[team].append(run)
            for team, runs in started.items():
                if len(runs) > 1 and not exclusive(runs[0].conditions, runs[1].conditions):
                    steps = Items[Term](_exclusive_run(team, run, n) for n, run in enumerate(runs, 1))
                    yield Parallel(name="gather", framework=FRAMEWORK, span=head_of(gather), branches=steps)


def _executor(chat: Spec) -> Spec:
    """The partner that `agent.run()` makes for itself."""
    user = Spec("ConversableAgent", chat.span, True, chat.release, "user")
    user.implicit = True
    user.fields.map.update(chat.fields.section("executor_kwargs").map)
    asks = chat.flag("user_input")
    mode = Node(chat.span) if asks is None else Scalar("ALWAYS" if asks else "NEVER", chat.span)
    user.put("human_input_mode", mode)
    user.put("executed", Seq((), chat.span, chat.fields.given("tools") is False))
    return user


def _run_in(value: Node) -> Call | None:
    """A run of a team, which may be wrapped in `Console(...)` or a task."""
    while isinstance(value, Call) and value.method not in TEAM_RUNS:
        if value.name.rpartition(".")[2] not in ("Console", "create_task") or not value.args.items:
            return None
        value = value.args.items[0]
    return value if isinstance(value, Call) else None


def _exclusive_run(team: Spec, run: Call, number: int) -> Step:
    access = Access(f"{team.name}@{team.order}", run.span, "executor", label=team.name)
    name = f"{team.name} #{number}"
    return Step(
        name=name, noun="run", framework=FRAMEWORK, span=run.span, body=lower(team), writes=Items([access])
    )
