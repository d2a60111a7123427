"""Works out the load of each kind of term."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import exp, expm1, inf, log, log1p
from typing import Any, Literal, NamedTuple

from ...model import Agent, Bound, Chain, Graph, Items, Loop, Parallel, Router, Span, Step, Team, Term, walk
from .assumptions import Assumptions
from .calls import model_call, prompt_tokens, reply_limit, tool_use
from .graph_load import Limits, graph_load
from .load import ENDLESS, HUGE, NOTHING, Load, in_turn, tightest, times, worst
from .prices import Price, find_price
from .schedule import TooManyRuns, Wiring
from .settings import Setting, handoff_graph, retry_bound, setting_key

_CERTAIN_FAILURE = 1000  # a risk whose chance of success is 0 as a float


class Note(NamedTuple):
    """What qualifies a load.

    | kind | means |
    |---|---|
    | endless | nothing limits this loop |
    | count | calls may be missing from the load, which has what is unknown run once |
    | price | dollars are missing from the load |
    | doubt | the load holds, and something that was not read may keep runs far below it |
    | remark | an assumption about this pipeline |
    """

    kind: Literal["endless", "count", "price", "doubt", "remark"]
    text: str
    at: Span
    term: Term


class Scope(NamedTuple):
    shared: bool = False  # calls add to a history that later ones are sent
    cap: float = 0  # when set, only terms with their own `calls` bound count, and a loop ends within it


Part = tuple[Term, Load, float]  # a stage, one run of it, and its number of runs


@dataclass
class Evaluation:
    """One pass over a term. Each sub-term is worked out once, however many places it stands in."""

    cost: Mapping[str, Any]
    limits: Mapping[Hashable, int] = field(default_factory=dict)  # values to try in place of settings
    defaults: bool = True  # False runs a loop once where only the framework's default limits it

    def __post_init__(self) -> None:
        self.assumed = Assumptions(**self.cost.get("assumptions", {}))
        self.notes: list[Note] = []
        self.settings: dict[Hashable, Setting] = {}
        self.parts: dict[Term, list[Part]] = {}
        self.loads: dict[Term, Load] = {}
        self.prices: dict[tuple[str, str | None, bool], Price | None] = {}
        self.tools = self.open_replies = False
        self._known: dict[tuple[Term, Scope], tuple[Load, list[Note]]] = {}
        self._open: set[tuple[Term, Scope]] = set()

    def load(self, term: Term, scope: Scope = Scope()) -> Load:  # noqa: B008
        key = term, scope
        if key in self._open:
            if not any(isinstance(part, Agent) and part.model for part in walk(term)):
                return NOTHING
            self._note("endless", f"{term.title} can start itself again, to any depth", term)
            return ENDLESS
        if key not in self._known:
            outer, self.notes = self.notes, []
            self._open.add(key)
            load = self._whole(term, scope)
            self._open.remove(key)
            load = load._replace(calls=inf) if load.calls > HUGE else load
            if load.calls < inf:
                self.notes = [note for note in self.notes if note.kind != "endless"]
            elif not any(note.kind == "endless" for note in self.notes):
                self._note("endless", f"the bounds of {term.title} allow more than 10^100 calls", term)
            self._known[key], self.notes = (load, _fewest(self.notes)), outer
            if not scope.cap:
                self.loads[term] = load
        self.notes += self._known[key][1]
        return self._known[key][0]

    def kinds(self, term: Term) -> set[str]:
        """The kinds of the notes on a term that has been worked out."""
        found = (self._known.get((term, Scope(shared))) for shared in (False, True))
        return {note.kind for known in found if known for note in known[1]}

    def _note(self, kind: Any, text: str, term: Term, at: Span | None = None) -> None:
        self.notes.append(Note(kind, text, at or term.span, term))

    def _whole(self, term: Term, scope: Scope) -> Load:
        cap = self._limit(term, "calls")
        if scope.cap and any(bound.unit == "calls" for bound in term.bounds):
            return self.load(term, Scope(scope.shared))
        inner = scope._replace(shared=scope.shared or term.keeps_history)
        load = self._attempts(term, scope, inner)
        if any(bound.unit == "calls" for bound in term.bounds):
            load = self._capped(term, load, cap, inner)._replace(own_calls=0)
        return load if scope.shared else load._replace(growth=0)

    def _attempts(self, term: Term, scope: Scope, inner: Scope) -> Load:
        load = self._body(term, inner)
        extras = [*term.overhead, *(guard.check for guard in term.guards if guard.check)]
        if extras:
            parts = self._each(extras, inner)
            if not scope.cap and term in self.parts:
                self.parts[term] = [*self.parts[term], *parts]
            load = in_turn([load, *(part[1] for part in parts)])
        if not isinstance(term, Agent):
            load = load.handed(prompt_tokens(term))
        if (rate := term.success_rate.value) is not None and 0 <= rate <= 1:
            load = load._replace(risk=-log(rate) if rate else _CERTAIN_FAILURE)
        attempts: float = 1
        for guard in term.guards if load.calls else ():
            if guard.counted and guard.retries.is_unknown:
                self._note("count", f"`{guard.setting}` of {term.title} could not be read", term, guard.span)
            elif guard.counted and guard.retries.value and (self.defaults or guard.retries.is_written):
                attempts += self._allows(term, retry_bound(guard))
        if attempts == 1:
            return load
        failure = -expm1(-load.risk)
        attempts = min(attempts, HUGE + 1)
        risk = -log1p(-(failure**attempts)) if failure < 1 - 1e-9 else max(0, load.risk - log(attempts))
        return (load if scope.shared else load._replace(growth=0)).repeated(attempts)._replace(risk=risk)

    def _body(self, term: Term, scope: Scope) -> Load:
        parts: list[Part] = []
        match term:
            case Agent():
                return NOTHING if scope.cap else self._agent(term, scope)
            case Step():
                if term.opaque:
                    self._note("count", f"{term.title} may make model calls that could not be read", term)
                return self.load(term.body, scope) if term.body else NOTHING
            case Chain():
                parts = self._each(self._read(term, term.steps, "steps"), scope)
                load = in_turn(part[1] for part in parts)
            case Parallel():
                parts = self._each(self._read(term, term.branches, "branches"), scope)
                loads = [part[1] for part in parts]
                load = in_turn(loads)._replace(seconds=worst(loads).seconds)
            case Router():
                targets = [*(route.target for route in self._read(term, term.routes, "routes")), term.default]
                parts = self._each(filter(None, [term.classifier]), scope)
                routes = self._each(filter(None, targets), scope)
                load = in_turn([*(part[1] for part in parts), worst(part[1] for part in routes)])
                parts += _only_the_costliest(routes, 1)
            case Loop():
                body = self.load(term.body, scope)
                passes = self._rounds(term, scope, body)
                load, parts = body.repeated(passes), [(term.body, body, passes)]
            case Team():
                load, parts = self._team(term, scope)
            case Graph():
                load, parts = self._graph(term, term, scope)
            case _:
                parts = self._each(term.parts(), scope)
                load = in_turn(part[1] for part in parts)
        if not scope.cap:
            self.parts[term] = parts
        return load

    def _each(self, terms: Iterable[Term], scope: Scope) -> list[Part]:
        return [(term, self.load(term, scope), 1) for term in terms]

    def _read(self, term: Term, items: Items[Any], what: str) -> Items[Any]:
        if not items.complete:
            self._note("count", f"not all {what} of {term.title} could be read", term, items.span)
        return items

    def _allows(self, term: Term, bound: Bound) -> float:
        key = setting_key(bound)
        if bound.tunable and not bound.limit.is_unknown:
            self.settings.setdefault(key, Setting(key, bound, term))
        limit = self.limits.get(key, bound.limit.value)
        return inf if limit is None else min(bound.allows(limit), HUGE + 1)

    def _limit(self, term: Term, unit: str) -> float:
        """The tightest known bound of one unit."""
        limit = inf
        for bound in term.bounds:
            if bound.unit == unit and bound.limit.is_unknown:
                self._note("doubt", _unread(term, bound), term, bound.limit.span)
            elif bound.unit == unit and (self.defaults or not bound.limit.is_default):
                limit = min(limit, self._allows(term, bound))
        return limit

    def _rounds(self, term: Term, scope: Scope, each: Load) -> float:
        rounds = self._limit(term, "rounds")
        if scope.cap and self.loads.get(term, NOTHING).calls and self._has_own_calls(term):
            rounds = min(rounds, scope.cap)
        return 1 if rounds == inf and each.calls and self._runs_once(term) else rounds

    def _has_own_calls(self, term: Term) -> bool:
        return any(self.loads.get(part, NOTHING).own_calls for part in term.parts())

    def _runs_once(self, term: Term, others: Iterable[Bound] = (), guessed: bool = False) -> bool:
        """For a loop with no known limit: whether one pass stands in for it, or it is endless."""
        bounds = [*(bound for bound in term.bounds if bound.unit != "calls"), *others]
        if unread := [bound for bound in bounds if bound.limit.is_unknown]:
            self._note("count", _unread(term, unread[0]), term, unread[0].limit.span)
        elif guessed:
            self._note("count", f"not all routes of {term.title} could be read", term)
        elif self.defaults or not any(b.limit.is_default and b.limit.value is not None for b in bounds):
            self._note("endless", f"nothing limits how often {term.title} repeats", term)
            return False
        return True

    def _call(self, agent: Agent) -> Load:
        if (model := agent.model) is None:
            return NOTHING
        key = model.name.value or "", model.provider.value, model.own_label
        if key not in self.prices:
            self.prices[key] = find_price(*key[:2], self.cost.get("prices"), own_label=model.own_label)
        price = self.prices[key]
        if not key[0]:
            known = "is not set" if model.name.is_unset else "could not be read"
            self._note("price", f"the model of {agent.title} {known}", agent, model.name.span)
        elif not price or price.cost(0, 0) is None:
            self._note("price", f"model `{key[0]}` has no known price", agent, model.name.span)
        self.open_replies |= not reply_limit(model)
        return model_call(agent, price, self.assumed)

    def _tool(self, agent: Agent, scope: Scope, last: bool) -> Load:
        """The costliest use of a tool. Only the last round can use one that ends the run."""
        if not agent.tools.complete:
            self._note("remark", "tools that could not be read make no model calls", agent)
        if agent.tools.proven_empty:
            return NOTHING
        self.tools = True
        runs = [tool.runs for tool in agent.tools if tool.runs and (last or not tool.ends_run)]
        inner = worst(self.load(run, Scope(cap=scope.cap)) for run in runs)
        use = tool_use(self.assumed)
        reply = max((self.assumed.reply_tokens for _ in runs), default=0)
        return inner.apart().then(use._replace(growth=max(use.growth, reply)))

    def _agent(self, agent: Agent, scope: Scope) -> Load:
        call = self._call(agent)
        last = call.then(self._tool(agent, scope, last=True))
        rounds = self._rounds(agent, scope, last) if agent.loops else 1
        each = call.then(self._tool(agent, scope, last=False)) if rounds > 1 else NOTHING
        return in_turn(
            [each.repeated(rounds - 1), last.repeated(min(rounds, 1)), call.repeated(agent.closing_calls)]
        )

    def _team(self, team: Team, scope: Scope) -> tuple[Load, list[Part]]:
        members = self._each(self._read(team, team.members, "members"), scope)
        loads = [part[1] for part in members]
        selector = self.load(team.selector, scope) if team.selector else NOTHING
        if not members:
            return NOTHING, []
        if team.order == "handoff":
            load, parts = self._graph(team, handoff_graph(team), scope)
            parts = [
                (node.body, each, runs) for node, each, runs in parts if isinstance(node, Step) and node.body
            ]
            turns = self._rounds(team, scope, selector) if team.selector else 0
        elif team.order == "any":
            turns = self._rounds(team, scope, worst([*loads, selector]))
            load, parts = worst(loads).repeated(turns), _only_the_costliest(members, turns)
        else:
            turns = self._rounds(team, scope, worst([*loads, selector]))
            laps, rest = (inf, 0) if turns == inf else divmod(int(turns), len(members))
            load = in_turn(loads).repeated(laps).then(in_turn(loads[:rest]))
            parts = [(member, each, laps + (i < rest)) for i, (member, each, _) in enumerate(members)]
        if team.selector:  # it is sent the conversation, and adds nothing to it
            picks = turns if team.selections is None else min(turns, team.selections)
            picking = selector._replace(growth=worst(loads).growth).repeated(picks)
            load = picking._replace(growth=0).then(load)
            parts.append((team.selector, selector, picks))
        return load, parts

    def _graph(self, term: Term, graph: Graph, scope: Scope) -> tuple[Load, list[Part]]:
        try:
            wiring = Wiring(graph, lambda bound: self._allows(term, bound))
        except TooManyRuns:
            wiring = None
        if not graph.complete or not wiring or (wiring.guessed and graph.schedule == "dataflow"):
            self._note("count", f"not all steps and routes of {term.title} could be read", term)
        if not wiring:
            parts = self._each(graph.nodes, scope)
            return in_turn(part[1] for part in parts), parts
        loads = [self.load(node, scope) for node in wiring.nodes]
        if not any(load.calls for load in loads):
            return NOTHING, []
        for target, node in wiring.unknown_fans:
            if loads[node - 1].calls or node in wiring.branches or graph.schedule == "event":
                text = f"{wiring.nodes[node - 1].title} is started an unknown number of times"
                self._note("count", text, term, target.copies.span)
        for bound in wiring.counters:
            if bound.limit.is_unknown:
                self._note("doubt", _unread(term, bound), term, bound.limit.span)
        if wiring.guessed:
            self._note("doubt", f"a route of {term.title} that could not be read may lead to any step", term)
        limits = Limits(*(self._limit(term, unit) for unit in Limits._fields))
        if scope.cap and self._has_own_calls(term):
            limits = limits._replace(visits=min(limits.visits, scope.cap))
        found = graph_load(wiring, loads, limits)
        endless = found.load.calls == inf and min(limits) == inf and all(load.calls < inf for load in loads)
        if endless and self._runs_once(term, wiring.counters, wiring.guessed):
            found = graph_load(wiring, loads, Limits(rounds=len(loads)))
        elif endless and self.notes[-1].kind == "endless" and term is graph:
            cycle = [f"`{node.name}`" for node, n in zip(wiring.nodes, found.runs, strict=True) if n == inf]
            text = f"nothing limits the cycle through {', '.join(cycle[:6])} in {term.title}"
            self.notes[-1] = self.notes[-1]._replace(text=text)
        if found.rough:
            self._note(
                "doubt", f"{term.title} has too many possible runs, so every route counts as taken", term
            )
        return found.load, list(zip(wiring.nodes, loads, found.runs, strict=True))

    def _capped(self, term: Term, load: Load, cap: float, scope: Scope) -> Load:
        """At most `cap` calls, each as costly as any, and whatever runs under a `calls` bound of its own."""
        bounds = [bound for bound in term.bounds if bound.unit == "calls"]
        endless = [note for note in self.notes if note.kind == "endless"]
        if cap == inf:
            unread = next((bound for bound in bounds if bound.limit.is_unknown), None)
            waived = not self.defaults and any(b.limit.is_default and b.limit.value for b in bounds)
            if not (endless and (unread or waived)):
                return load
            cap = sum(isinstance(part, Agent) for part in _uncapped(term))
        else:
            unread = None
        if load.own_calls <= cap:
            return load
        self.notes = [note for note in self.notes if note.kind != "endless"]
        if unread:
            self._note("count", _unread(term, unread), term, unread.limit.span)
        rest = scope._replace(cap=max(cap, 1))
        inside = list(_uncapped(term))
        agents = [part for part in inside if isinstance(part, Agent) and part in self.loads]
        each = worst(self._call(agent).then(self._tool(agent, rest, last=True)) for agent in agents)
        if not any(part.keeps_history or (part.repeats and part in agents) for part in inside):
            each = each if scope.shared else each._replace(growth=0)
        prompts = max((prompt_tokens(part) for part in inside if not isinstance(part, Agent)), default=0)
        capped = each.handed(prompts).repeated(cap).then(self._attempts(term, rest, rest))
        return tightest(load, capped)


def chance(risk: float) -> float:
    return exp(-risk)


def _uncapped(root: Term) -> Iterator[Term]:
    """The terms whose calls the `calls` bound of `root` counts."""
    found = {root: None}
    queue = [root]
    for term in queue:
        yield term
        for child in term.children():
            if child not in found and not any(bound.unit == "calls" for bound in child.bounds):
                found[child] = None
                queue.append(child)


def _only_the_costliest(parts: list[Part], runs: float) -> list[Part]:
    top = max(parts, key=lambda part: (part[1].usd, part[1].tokens), default=None)
    return [(part[0], part[1], times(runs, part is top)) for part in parts]


def _unread(term: Term, bound: Bound) -> str:
    what = f"`{bound.setting}`" if bound.tunable else f"the size of `{bound.setting}`"
    return f"{what} of {term.title} is not known before the run"


def _fewest(notes: list[Note]) -> list[Note]:
    """Without repeats, and with few enough of each kind to read."""
    by_kind: dict[str, dict[str, Note]] = {}
    for note in notes:
        if len(texts := by_kind.setdefault(note.kind, {})) < 8:
            texts.setdefault(note.text, note)
    return [note for texts in by_kind.values() for note in texts.values()]
