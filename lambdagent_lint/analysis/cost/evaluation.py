"""Works out the load of each kind of term."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from math import expm1, inf, log, log1p
from typing import Any

from ...model import Agent, Bound, Chain, Graph, Items, Loop, Parallel, Router, Span, Step, Team, Term, walk
from .assumptions import Assumptions
from .call_limits import capped
from .calls import model_call, prompt_tokens, reply_limit, tool_use
from .load import ENDLESS, HUGE, NOTHING, Load, in_turn, worst
from .notes import (
    BROKEN,
    Kind,
    Note,
    Part,
    Scope,
    Setting,
    fewest,
    only_the_costliest,
    retry_bound,
    setting_key,
    unread_limit,
)
from .prices import Price, find_price

_CERTAIN_FAILURE = 1000  # a risk whose chance of success is 0 as a float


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
            self.note("endless", f"{term.title} can start itself again, to any depth", term)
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
                self.note("endless", f"the bounds of {term.title} allow more than 10^100 calls", term)
            self._known[key], self.notes = (load, fewest(self.notes)), outer
            if not scope.cap:
                self.loads[term] = load
        self.notes += self._known[key][1]
        return self._known[key][0]

    def has_met(self, term: Term) -> bool:
        """Whether a run gets to a term: it has been worked out, or that is under way."""
        return term in self.loads or any((term, Scope(shared)) in self._open for shared in (False, True))

    def kinds(self, term: Term) -> set[str]:
        """The kinds of the notes on a term that has been worked out."""
        found = (self._known.get((term, Scope(shared))) for shared in (False, True))
        return {note.kind for known in found if known for note in known[1]}

    def note(self, kind: Kind, text: str, term: Term, at: Span | None = None) -> None:
        self.notes.append(Note(kind, text, at or term.span, term))

    def _whole(self, term: Term, scope: Scope) -> Load:
        cap = self.limit(term, "calls")
        if scope.cap and any(bound.unit == "calls" for bound in term.bounds):
            return self.load(term, Scope(scope.shared))
        inner = scope._replace(shared=scope.shared or term.keeps_history)
        load = self.attempts(term, scope, inner)
        if any(bound.unit == "calls" for bound in term.bounds):
            load = capped(self, term, load, cap, inner)._replace(own_calls=0)
        return load if scope.shared else load._replace(growth=0)

    def attempts(self, term: Term, scope: Scope, inner: Scope) -> Load:
        load = self._body(term, inner)
        extras = [*term.overhead, *(guard.check for guard in term.guards if guard.check)]
        if extras:
            parts = self.each(extras, inner)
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
                self.note("count", f"`{guard.setting}` of {term.title} could not be read", term, guard.span)
            elif guard.counted and guard.retries.value and (self.defaults or guard.retries.is_written):
                attempts += self.allows(term, retry_bound(guard))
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
                    self.note("count", f"{term.title} may make model calls that could not be read", term)
                return self.load(term.body, scope) if term.body else NOTHING
            case Chain():
                parts = self.each(self.read(term, term.steps, "steps"), scope)
                load = in_turn(part[1] for part in parts)
            case Parallel():
                parts = self.each(self.read(term, term.branches, "branches"), scope)
                loads = [part[1] for part in parts]
                load = in_turn(loads)._replace(seconds=worst(loads).seconds)
            case Router():
                targets = [*(route.target for route in self.read(term, term.routes, "routes")), term.default]
                parts = self.each(filter(None, [term.classifier]), scope)
                routes = self.each(filter(None, targets), scope)
                load = in_turn([*(part[1] for part in parts), worst(part[1] for part in routes)])
                parts += only_the_costliest(routes, 1)
            case Loop():
                body = self.load(term.body, scope)
                passes = self.rounds(term, scope, body)
                load, parts = body.repeated(passes), [(term.body, body, passes)]
            case Team():
                from .of_teams import team_parts

                load, parts = team_parts(self, term, scope)
            case Graph():
                from .of_graphs import graph_parts

                load, parts = graph_parts(self, term, term, scope)
            case _:
                parts = self.each(term.parts(), scope)
                load = in_turn(part[1] for part in parts)
        if not scope.cap:
            self.parts[term] = parts
        return load

    def each(self, terms: Iterable[Term], scope: Scope) -> list[Part]:
        return [(term, self.load(term, scope), 1) for term in terms]

    def read(self, term: Term, items: Items[Any], what: str) -> Items[Any]:
        if not items.complete:
            self.note("count", f"not all {what} of {term.title} could be read", term, items.span)
        elif not items and not (term.implicit or term.may_be_empty or any(term.parts())):
            self.note("count", f"{term.title} {BROKEN}: it has no {what}", term, items.span)
        return items

    def allows(self, term: Term, bound: Bound) -> float:
        key = setting_key(bound)
        if bound.tunable and not bound.limit.is_unknown:
            self.settings.setdefault(key, Setting(key, bound, term))
        limit = self.limits.get(key, bound.limit.value)
        return inf if limit is None else min(bound.allows(limit), HUGE + 1)

    def limit(self, term: Term, unit: str) -> float:
        """The tightest known bound of one unit."""
        limit = inf
        for bound in term.bounds:
            if bound.unit == unit and bound.limit.is_unknown:
                self.note("doubt", unread_limit(term, bound), term, bound.limit.span)
            elif bound.unit == unit and (self.defaults or not bound.limit.is_default):
                limit = min(limit, self.allows(term, bound))
        return limit

    def rounds(self, term: Term, scope: Scope, each: Load) -> float:
        rounds = self.limit(term, "rounds")
        if scope.cap and self.loads.get(term, NOTHING).calls and self.has_own_calls(term):
            rounds = min(rounds, scope.cap)
        return 1 if rounds == inf and each.calls and self.runs_once(term) else rounds

    def has_own_calls(self, term: Term) -> bool:
        return any(self.loads.get(part, NOTHING).own_calls for part in term.parts())

    def runs_once(self, term: Term, others: Iterable[Bound] = (), guessed: bool = False) -> bool:
        """For a loop with no known limit: whether one pass stands in for it, or it is endless."""
        bounds = [*(bound for bound in term.bounds if bound.unit != "calls"), *others]
        if unread := [bound for bound in bounds if bound.limit.is_unknown]:
            self.note("count", unread_limit(term, unread[0]), term, unread[0].limit.span)
        elif guessed:
            self.note("count", f"not all routes of {term.title} could be followed", term)
        elif self.defaults or not any(b.limit.is_default and b.limit.value is not None for b in bounds):
            self.note("endless", f"nothing limits how often {term.title} repeats", term)
            return False
        return True

    def call(self, agent: Agent) -> Load:
        if (model := agent.model) is None:
            return NOTHING
        key = model.name.value or "", model.provider.value, model.own_label
        if key not in self.prices:
            self.prices[key] = find_price(*key[:2], self.cost.get("prices"), own_label=model.own_label)
        price = self.prices[key]
        if not key[0]:
            known = "is not set" if model.name.is_unset else "could not be read"
            self.note("price", f"the model of {agent.title} {known}", agent, model.name.span)
        elif not price or price.cost(0, 0) is None:
            what = "is a deployment's own label, so it has" if model.own_label else "has"
            self.note("price", f"model `{key[0]}` {what} no known price", agent, model.name.span)
        self.open_replies |= not reply_limit(model)
        return model_call(agent, price, self.assumed)

    def tool(self, agent: Agent, scope: Scope, last: bool) -> Load:
        """The costliest use of a tool. Only the last round can use one that ends the run."""
        if not agent.tools.complete:
            self.note("remark", "tools that could not be read make no model calls", agent)
        if agent.tools.proven_empty:
            return NOTHING
        self.tools = True
        runs = [tool.runs for tool in agent.tools if tool.runs and (last or not tool.ends_run)]
        inner = worst(self.load(run, Scope(cap=scope.cap)) for run in runs)
        use = tool_use(self.assumed)
        reply = max((self.assumed.reply_tokens for _ in runs), default=0)
        return inner.apart().then(use._replace(growth=max(use.growth, reply)))

    def _agent(self, agent: Agent, scope: Scope) -> Load:
        call = self.call(agent)
        last = call.then(self.tool(agent, scope, last=True))
        rounds = self.rounds(agent, scope, last) if agent.loops else 1
        each = call.then(self.tool(agent, scope, last=False)) if rounds > 1 else NOTHING
        return in_turn(
            [each.repeated(rounds - 1), last.repeated(min(rounds, 1)), call.repeated(agent.closing_calls)]
        )
