"""Finds the setting that drives a cost, by trying other values for the likely ones."""

from dataclasses import dataclass
from math import inf

from ...model import START, Agent, Bound, Graph, Term, walk
from ..graphs import forward_order, successors
from .evaluation import Evaluation
from .figures import counted, dollars
from .load import NOTHING, Load
from .settings import Setting

_CANDIDATES = 6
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
    by_tokens = usd == inf or not now.usd

    def size(load: Load) -> float:
        return load.tokens if by_tokens else load.usd

    def trial(setting: Setting, value: int) -> Load:
        return Evaluation(evaluation.cost, {setting.key: value}).load(term)

    def fits(load: Load) -> bool:
        return load.usd <= usd and load.tokens <= tokens and load.calls < inf

    def promise(setting: Setting) -> tuple[float, float]:
        return size(evaluation.loads.get(setting.term, NOTHING)), _current(setting)

    lowest = {
        s.key: _lowest(s) for s in sorted(evaluation.settings.values(), key=promise)[-3 * _CANDIDATES :]
    }
    likely = [s for key, low in lowest.items() if low < _current(s := evaluation.settings[key])]
    trials = [(trial(s, lowest[s.key]), s) for s in reversed(likely[-_CANDIDATES:])]
    if not (helping := [(load, s) for load, s in trials if size(load) < size(now)]):
        # Of several endless loops, bounding one changes nothing yet.
        return None
    # Of the settings that can meet the budget, the highest has the most to give.
    fitting = [pair for pair in helping if fits(pair[0])]
    load, setting = (
        max(fitting, key=lambda pair: _current(pair[1]))
        if fitting
        else min(helping, key=lambda p: size(p[0]))
    )
    low = lowest[setting.key]
    high = int(min(_current(setting) - 1, max(_HIGHEST, low)))
    if not fitting:  # most of the saving, at a value that still leaves room to work
        low = max(low, min(high // 2, 10))
        load = trial(setting, low)
    while fitting and low < high:
        middle = (low + high + 1) // 2
        if fits(tried := trial(setting, middle)):
            low, load = middle, tried
        else:
            high = middle - 1
    kinds = evaluation.kinds(term)
    figure = counted(load.tokens, "token") if by_tokens or "price" in kinds else dollars(load.usd)
    where = "" if setting.term is term else f" on {setting.term.title}"
    what = "the known part" if "count" in kinds else "this"
    sentence = (
        f"`{setting.bound.setting}: {low}`{where} brings {what} to {figure} ({counted(load.calls, 'call')})"
    )
    if not fitting:
        sentence += "; it also takes other bounds, a cheaper model or a lower output limit"
    return Advice(setting.term, setting.bound, low, bool(fitting), sentence)


def _current(setting: Setting) -> float:
    return inf if setting.bound.limit.value is None else setting.bound.limit.value


def _lowest(setting: Setting) -> int:
    """The lowest value with which a run can still finish."""
    bound = setting.bound
    rounds = 0 if bound.least == 0 else 1
    if isinstance(setting.term, Graph) and bound.unit in ("rounds", "steps") and bound in setting.term.bounds:
        rounds = _first_pass(setting.term) + bound.raises
    elif bound.unit == "calls":
        rounds = sum(isinstance(part, Agent) for part in walk(setting.term))
    needed = ((rounds - 1) * bound.divisor - bound.offset) // max(bound.scale, 1) + 1 if rounds else 0
    return max(needed, bound.least or 0)


def _first_pass(graph: Graph) -> int:
    """The steps that a run takes when it goes round no cycle."""
    links = successors(graph)
    depth = {START: 0}
    order = forward_order(links)
    place = {name: i for i, name in enumerate(order)}
    for name in order:
        for target in links[name] if name in depth else ():
            if place[target] > place[name]:
                depth[target] = max(depth.get(target, 0), depth[name] + 1)
    return max(depth.values())
