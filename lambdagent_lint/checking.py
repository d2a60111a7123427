"""Runs the rules on a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from .config import Config
from .findings import Finding, Report
from .model import NOWHERE, Fact, Pipeline, Span, Term, walk
from .rules import Context, Problem, Rule

Subject = tuple[Term | Fact | Pipeline, str, Span]  # with its framework and where it stands


def subjects(
    terms: Sequence[Term], pipelines: Iterable[Pipeline], facts: Iterable[tuple[str, Fact]]
) -> Iterator[Subject]:
    for term in walk(*terms):
        yield term, term.framework, term.span
        yield from ((fact, term.framework, term.span) for fact in term.facts)
    yield from ((pipeline, pipeline.term.framework, pipeline.term.span) for pipeline in pipelines)
    yield from ((fact, framework, NOWHERE) for framework, fact in facts)


def check(rules: Iterable[Rule], found: Iterable[Subject], config: Config, report: Report) -> list[Finding]:
    """The findings, in order and one for each cause. A rule that crashes is named in `report.failures`."""
    by_class: dict[type, list[Subject]] = defaultdict(list)
    for subject in found:
        by_class[type(subject[0])].append(subject)
    findings: dict[tuple[str, Span, str], Finding] = {}
    by_id = {rule.id: rule for rule in rules}

    def options_of(path: str, rule_id: str) -> Mapping[str, Any]:
        setting = config.setting(by_id[rule_id], path) if rule_id in by_id else None
        return {**by_id[rule_id].options, **setting.options} if setting and setting.enabled else {}

    for rule in by_id.values():
        crashed = False
        for item, framework, home in (
            s for c, group in by_class.items() if issubclass(c, rule.subject) for s in group
        ):
            options = {**rule.options, **config.setting(rule, home.path).options}
            context = Context(options, config.cost, partial(options_of, home.path))
            try:
                for problem in rule.run(item, context):
                    if finding := _finding(rule, problem, framework, problem.at or home, config, report):
                        key = (rule.id, finding.span, problem.cause)
                        if key not in findings or findings[key].level.rank < finding.level.rank:
                            findings[key] = finding
            except Exception as error:
                if not crashed:
                    where = f" on {report.workspace.relative(home.path)}:{home.line}" if home.path else ""
                    report.failures.append(report.mask(f"rule {rule.id} crashed{where}: {error!r}"))
                crashed = True
    return sorted(findings.values(), key=lambda f: (f.span, f.rule, f.message))


def _finding(
    rule: Rule, problem: Problem, framework: str, at: Span, config: Config, report: Report
) -> Finding | None:
    setting = config.setting(rule, at.path)
    if not setting.enabled:
        return None

    def shown(span: Span) -> Span:
        return span._replace(path=report.workspace.relative(span.path))

    return Finding(
        rule=rule.id,
        name=rule.name,
        level=setting.level or problem.level or rule.severity,
        message=report.mask(problem.message),
        lambda_meaning=rule.meaning,
        fix=report.mask(problem.help),
        framework=framework,
        span=shown(at),
        related=tuple(
            (shown(s), report.mask(label)) for s, label in problem.related if s and s.path and s != at
        ),
        change=problem.change,
    )
