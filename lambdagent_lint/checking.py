"""Runs the rules on a model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from .config import Config
from .config.naming import RuleIndex
from .findings import Finding, Level, Report
from .model import NOWHERE, Fact, Pipeline, Setting, Span, Term, Unparsable, walk
from .rules import Context, Problem, Rule
from .suppressions import Suppression, read_suppressions, silenced_by

Subject = tuple[Term | Fact | Pipeline, str, Span]  # with its framework and where it stands


def subjects(
    terms: Sequence[Term], pipelines: Iterable[Pipeline], facts: Iterable[tuple[str, Fact]]
) -> Iterator[Subject]:
    for term in walk(*terms):
        yield term, term.framework, term.span
        yield from ((fact, term.framework, term.span) for fact in term.facts)
    yield from ((pipeline, pipeline.term.framework, pipeline.term.span) for pipeline in pipelines)
    yield from ((fact, framework, NOWHERE) for framework, fact in facts)


class Checker:
    """Judges one project. A rule that crashes is named in `report.failures`, and the others still run."""

    def __init__(
        self,
        rules: Iterable[Rule],
        config_of: Callable[[str], Config],
        report: Report,
        in_tests: bool = False,
    ) -> None:
        self._in_tests = in_tests
        self._shared = list(rules)
        self._config_of = config_of
        self._report = report
        self._crashed: set[Rule] = set()

    def check(self, found: Iterable[Subject]) -> list[Finding]:
        """One finding for each cause."""
        groups: dict[tuple[str, type], list[Subject]] = defaultdict(list)
        for subject in found:
            groups[subject[2].path, type(subject[0])].append(subject)
        findings: dict[tuple[str, Span, str], Finding] = {}
        for (path, kind), group in groups.items():
            config = self._config_of(path)
            for rule in self._rules(config):
                if not issubclass(kind, rule.subject) or not config.may_run(rule):
                    continue
                options = {**rule.options, **config.setting(rule, path).options}
                context = Context(options, config.cost, partial(self._options_of, config, path))
                for subject in group:
                    for finding, cause in self._run(rule, subject, context):
                        key = (rule.id, finding.span, cause)
                        if key not in findings or findings[key].level.rank < finding.level.rank:
                            findings[key] = finding
        return list(findings.values())

    def suppress(self, findings: list[Finding], files: Mapping[str, str]) -> list[Finding]:
        """The findings that no comment in `files` silences, and those about the comments themselves."""
        report = self._report
        by_path: dict[str, list[Finding]] = defaultdict(list)
        for finding in findings:
            by_path[finding.path].append(finding)
        for path, framework in files.items():
            if not (file := report.workspace.file(path)) or not (comments := list(read_suppressions(file))):
                continue
            config, found = self._config_of(file.path), by_path[path]
            index = RuleIndex(self._rules(config))
            for comment in comments:
                rules = index.find(comment.word)
                comment.rules = {rule.id for rule in rules}
                comment.advice = "" if rules else index.advice(comment.word)
                # Only a rule that saw the whole file can prove a comment stale.
                ran = not (report.failures or file.error) and all(config.level(r, file.path) for r in rules)
                comment.stale = ran and "IGNORE" not in comment.rules
            for comment, silences in silenced_by(comments, found).items():
                comment.stale &= not silences
            found += self.check((comment, framework, comment.at) for comment in comments)
            silenced = {finding for silences in silenced_by(comments, found).values() for finding in silences}
            report.suppressed += silenced
            by_path[path] = [finding for finding in found if finding not in silenced]
        return [finding for found in by_path.values() for finding in found]

    def _rules(self, config: Config) -> list[Rule]:
        return [*self._shared, *config.own_rules]

    def _options_of(self, config: Config, path: str, rule_id: str) -> Mapping[str, Any]:
        for rule in self._rules(config):
            if rule.id == rule_id and (setting := config.setting(rule, path)).enabled:
                return {**rule.options, **setting.options}
        return {}

    def _run(self, rule: Rule, subject: Subject, context: Context) -> Iterator[tuple[Finding, str]]:
        item, framework, home = subject
        # A test builds faulty agents on purpose, and seldom calls a model. Its text is a file like any other.
        on_purpose = self._in_tests and not isinstance(item, Setting | Unparsable | Suppression)
        try:
            for problem in rule.run(item, context) or ():
                at = problem.at if problem.at and problem.at.path else home
                own = Level.INFO if on_purpose else problem.level
                if level := self._config_of(at.path).level(rule, at.path, own):
                    yield self._finding(rule, problem, level, framework, at), problem.cause
        except (Exception, SystemExit) as error:
            if rule not in self._crashed:
                where = f" on {self._report.workspace.relative(home.path)}:{home.line}" if home.path else ""
                self._report.failures.append(self._report.mask(f"rule {rule.id} crashed{where}: {error!r}"))
            self._crashed.add(rule)

    def _finding(self, rule: Rule, problem: Problem, level: Level, framework: str, at: Span) -> Finding:
        report = self._report

        def shown(span: Span) -> Span:
            return span._replace(path=report.workspace.relative(span.path))

        return Finding(
            rule=rule.id,
            name=rule.name,
            level=Level(level.upper()),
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
