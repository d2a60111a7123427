"""Finds the setting that drives a cost, by trying other values for the likely ones."""

from dataclasses import dataclass
from math import inf

from ...model import START, Agent, Bound, Graph, Term, walk
from ..graphs import forward_order, successors
from .evaluation import Evaluation
from .figures import counted, dollars
from .load import NOTHING, Load
from .notes import Setting

_CANDIDATES = 5
_HIGHEST = 50  # what we suggest stays within what `high-step-bound` accepts


@dataclass(frozen=True)
class Advice:
    term: Term  # the loop
    bound: Bound
    value: int
    fits: bool  # with this value the run meets the budget
    sentence: str


def advise(term: Term, evaluation: Evaluation, usd: float, tokens: float) -> Advice | None:
    now = evaluation.loads.get(term, NOTHING)
    by_tokens = not now.usd or (now.usd <= usd and tokens < inf)
    lowest = {s: _lowest(s) for s in evaluation.settings.values()}
    settings = [s for s, low in lowest.items() if low < _current(s)]
    if now.calls < inf:  # a limit that is not set is not what the run goes to
        settings = [s for s in settings if _current(s) < inf] or settings

    def size(load: Load) -> float:
        return load.tokens if by_tokens else load.usd

    def fits(load: Load) -> bool:
        return load.usd <= usd and load.tokens <= tokens and load.calls < inf

    def trial(group: list[Setting], value: int) -> Load:
        return Evaluation(evaluation.cost, {s.key: value for s in group if value < _current(s)}).load(term)

    def plan(group: list[Setting]) -> tuple[bool, int, Load]:
        """The highest value that fits, or else one that saves much and leaves room to work."""
        low = max(lowest[s] for s in group)
        high = int(min(_current(group[0]) - 1, max(_HIGHEST, low)))
        if not fits(load := trial(group, low)):
            return False, (low := max(low, min(high // 2, 10))), trial(group, low)
        while low < high:
            middle = (low + high + 1) // 2
            if fits(tried := trial(group, middle)):
                low, load = middle, tried
            else:
                high = middle - 1
        return True, low, load

    settings.sort(key=lambda s: (size(evaluation.loads.get(s.term, NOTHING)), _current(s)), reverse=True)
    trials = {s: trial([s], lowest[s]) for s in settings[:_CANDIDATES]}
    # Of the settings that can meet the budget, the highest has the most to give.
    ranks = {
        s: (0, -_current(s)) if fits(load) else (1, size(load)) if size(load) < inf else (2, -_current(s))
        for s, load in trials.items()
    }
    if not (driver := min(ranks, key=ranks.__getitem__, default=None)):
        return None
    alike = [driver, *(s for s in settings if s is not driver and s.bound.setting == driver.bound.setting)]
    plans = [(plan(group), group) for group in ([driver], alike)[: 1 + (len(alike) > 1)]]
    (fitting, value, load), group = max(
        plans, key=lambda p: (p[0][0], p[0][1] if p[0][0] else -size(p[0][2]))
    )
    if size(load) >= size(now) or value >= _current(driver):
        return None
    kinds, others = evaluation.kinds(term), sum(value < _current(s) for s in group[1:])
    where = "" if driver.term is term and not others else f" on {driver.term.title}"
    where += f" and in {counted(others, 'other place')}" if others else ""
    what = "the known part" if "count" in kinds or ("price" in kinds and not by_tokens) else "this"
    figure = counted(load.tokens, "token") if by_tokens else dollars(load.usd)
    sentence = f"`{driver.bound.setting}: {value}`{where} brings {what} to {figure}"
    sentence += f" ({counted(load.calls, 'call')})"
    if not fitting:
        sentence += "; for less, lower other bounds or the output limit, or use a cheaper model"
    return Advice(driver.term, driver.bound, value, fitting, sentence)


def _current(setting: Setting) -> float:
    return inf if setting.bound.limit.value is None else setting.bound.limit.value


def _lowest(setting: Setting) -> int:
    """The lowest value with which a run can still finish."""
    bound, term = setting.bound, setting.term
    rounds = 0 if bound.least == 0 else 1
    if isinstance(term, Graph) and bound.unit in ("rounds", "steps") and bound in term.bounds:
        rounds = _first_pass(term) + bound.raises
    elif bound.unit == "calls":
        rounds = sum(isinstance(part, Agent) for part in walk(term))
    needed = ((rounds - 1) * bound.divisor - bound.offset) // max(bound.scale, 1) + 1 if rounds else 0
    return max(needed, bound.least or 0)


def _first_pass(graph: Graph) -> int:
    """The steps that a run takes when it goes round no cycle."""
    links, depth = successors(graph), {START: 0}
    place = {name: i for i, name in enumerate(forward_order(links))}
    for name in place:
        for target in links[name] if name in depth else ():
            if place[target] > place[name]:
                depth[target] = max(depth.get(target, 0), depth[name] + 1)
    return max(depth.values())
