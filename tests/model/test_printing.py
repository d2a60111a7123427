import dataclasses
import json
import random
import runpy
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from lambdagent_lint import lint_config, lint_paths
from lambdagent_lint import model as m
from lambdagent_lint.analysis.cost import compute_grade
from lambdagent_lint.analysis.parallel import check_store_independence
from lambdagent_lint.analysis.typecheck import type_check
from lambdagent_lint.model.printing import layout, to_native
from lambdagent_lint.model.printing.shapes import Many, Named, Record
from lambdagent_lint.model.printing.type_data import type_from_data, type_to_data

ROOT = Path(__file__).parents[2]
VALIDATOR = Draft202012Validator(
    json.loads((ROOT / "lambdagent_lint/schemas/native.json").read_text("utf-8"))
)
# What only places a finding or words a fix.
UNPRINTED = {"span", "facts", "home", "default_home", "exit_advice"}
TYPES = [
    *(m.STR, m.INT, m.FLOAT, m.BOOL, m.NULL, m.JSON, m.ANY, m.UNKNOWN_TYPE),
    m.Type("str", "Mood", choices=("up", "down")),
    m.Type("named", "Message"),
    m.Type("tuple", members=(m.STR, m.ANY)),
    m.array_of(m.Type("named", "File")),
    m.union_of([m.STR, m.NULL]),
    m.object_of({}),
    m.object_of({"title": m.JSON, "named": m.UNKNOWN_TYPE}, ["title"], name="Plan", open=True),
]


class Models:
    """Random models with every kind of term."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.made = []
        self.limit = m.written(7, self.span())

    def span(self):
        self.count += 1
        return m.Span("/project/a.py", self.count)

    def pick(self, *options):
        return self.random.choice(options)

    def value(self, *options):
        known = self.pick(*options)
        return self.pick(*[m.written(known, self.span())] * 6, m.default(known, "1.0"), m.unknown(), m.UNSET)

    def some(self, make, most=2, least=0):
        return m.Items([make() for _ in range(self.random.randint(least, most))], self.random.random() < 0.95)

    def bound(self):
        return m.Bound(
            self.pick("max_iter", "limit"),
            self.pick(self.limit, self.value(2, 5, 9, None)),
            self.pick("rounds", "rounds", "calls", "visits", "steps"),
            *self.pick((1, 0, 1), (2, -1, 3)),
            least=self.pick(1, None),
            raises=self.pick(True, False),
        )

    def access(self):
        kind = self.pick("state", "state", "file")
        return m.Access(
            self.pick("a", "b"), self.span(), kind, type=self.pick(*TYPES), required=self.pick(True, False)
        )

    def guard(self, check):
        flags = self.pick(True, False), self.pick(True, False)
        return m.Guard("retries", self.span(), self.value(0, 2), *flags, check=check)

    def handover(self):
        return m.Handover(producer="a", consumer="b", offered=self.pick(*TYPES), wanted=m.INT, at=self.span())

    def channel(self):
        return m.Channel(self.pick("a", "b"), self.span(), self.pick(*TYPES), self.value("add"))

    def common(self, depth):
        inner = (lambda: self.term(depth - 1)) if depth else (lambda: None)
        store = m.Store(self.some(self.channel), self.some(lambda: "a"), clash_raises=True)
        rarely = self.random.random() < 0.2
        return {
            "name": self.pick("same", f"term {self.count}", "${odd}"),
            "framework": self.pick("crewai", "langgraph"),
            "span": self.span(),
            "anonymous": self.pick(False, False, True),
            "input_type": self.value(*TYPES[:7], *TYPES[8:]),
            "output_type": self.value(*TYPES[:7], *TYPES[8:]),
            "reads": self.some(self.access),
            "writes": self.some(self.access),
            "store": self.pick(None, store),
            "bounds": list(self.some(self.bound)),
            "exits": self.some(lambda: m.Exit(self.pick("framework", "message"), text=self.value("DONE"))),
            "guards": list(self.some(lambda: self.guard(inner()))) if rarely else [],
            "overhead": [inner()] if rarely and depth else [],
            "facts": [self.handover()] if rarely else [],
            "keeps_history": self.pick(True, False),
        }

    def term(self, depth):
        if self.made and self.random.random() < 0.1:
            return self.pick(*self.made)
        kinds = (self.step, self.chain, self.router, self.parallel, self.loop, self.team, self.graph)
        make = self.pick(self.agent, *(kinds if depth else ()))
        self.made.append(term := make(lambda: self.term(depth - 1), depth, self.common(depth)))
        return term

    def agent(self, inner, depth, common):
        def tool():
            runs = inner() if depth else None
            return m.Tool(f"tool{self.span().line}", self.span(), runs, remote=self.value("docs"))

        def prompt():
            return m.Prompt("systemPrompt", self.value("Go on. " * 40), exact=self.pick(True, False))

        model = m.Model(self.value("gpt-4o"), max_tokens=self.value(100, None))
        return m.Agent(
            **common,
            model=self.pick(model, model, None),
            prompts=list(self.some(prompt)),
            tools=self.some(tool),
            loops=self.pick(True, False),
            closing_calls=self.pick(0, 1),
        )

    def step(self, inner, depth, common):
        return m.Step(**common, body=self.pick(None, inner()), opaque=self.random.random() < 0.1)

    def chain(self, inner, depth, common):
        return m.Chain(**common, steps=self.some(inner, 3), piped=self.pick(True, False))

    def router(self, inner, depth, common):
        routes = self.some(
            lambda: m.Route(f"label {self.span().line}", self.span(), self.pick(None, inner()))
        )
        return m.Router(
            **common, classifier=self.pick(None, inner()), routes=routes, default=self.pick(None, inner())
        )

    def parallel(self, inner, depth, common):
        return m.Parallel(**common, branches=self.some(inner, 3), merge=self.pick("tuple", "text", "other"))

    def loop(self, inner, depth, common):
        return m.Loop(
            **common, body=inner(), counted=self.pick(True, False), concurrent=self.pick(True, False)
        )

    def team(self, inner, depth, common):
        order = self.pick("any", "round_robin", "handoff")
        return m.Team(
            **common,
            members=self.some(inner),
            order=order,
            stays=frozenset(["same"]),
            selector=inner(),
            selections=self.pick(None, 0),
        )

    def graph(self, inner, depth, common):
        nodes = m.Items(m.Node(**self.common(0), id=id, body=inner()) for id in "xyz")
        counter = self.bound()

        def target():
            return m.Target(self.pick(*"xyz"), self.pick(m.default(1), m.written(3), m.unknown()))

        def outcome():
            return m.Outcome("go", self.span(), tuple(self.some(target)), self.pick(None, counter))

        edges = self.some(
            lambda: m.Edge(self.pick(("x",), ("x", "y")), self.pick("y", "z", m.END), self.span())
        )
        edges.append(m.Edge((m.START,), "x", self.span()))
        branches = self.some(
            lambda: m.Branch(self.pick(*"xyz"), "decide", self.span(), self.some(outcome, 3))
        )
        return m.Graph(
            **common,
            nodes=nodes,
            edges=edges,
            branches=branches,
            schedule=self.pick("superstep", "event", "dataflow"),
        )


def outline(part, seen):
    """A model without its spans. A term or counter that comes again is its number."""
    if isinstance(part, m.Term | m.Bound):
        if part in seen:
            return seen[part]
        seen[part] = len(seen)
    if isinstance(part, m.Value):
        return part.state, outline(part.value, seen), part.note
    if isinstance(part, list | tuple):
        return [outline(item, seen) for item in part], getattr(part, "complete", True)
    if not dataclasses.is_dataclass(part) or isinstance(part, m.Type):
        return part
    fields = {f.name: getattr(part, f.name) for f in dataclasses.fields(part) if f.name not in UNPRINTED}
    if isinstance(part, m.Term):  # the bound that is printed under `react` comes first
        fields["bounds"] = sorted(repr(outline(bound, {})) for bound in part.bounds)
    return type(part), {name: outline(value, seen) for name, value in fields.items()}


def results(term):
    grade = compute_grade(term)
    figures = (grade.status, grade.calls, grade.tokens, grade.seconds, grade.cost, grade.success)
    return figures, len(type_check(term)), len(check_store_independence(term))


def settings(term):
    """How many written limits there are, where several bounds may share one."""
    return len({id(b.limit) for part in m.walk(term) for b in part.bounds if b.limit.is_written})


def read_back(term):
    report = lint_config(to_native(term))
    assert not report.failures
    assert not [f.message for f in report.findings if f.rule in ("PARSE", "KEY", "VALUE", "REF", "DUP")]
    [found] = report.terms
    return found


@pytest.mark.parametrize("seed", range(40))
def test_a_printed_model_reads_back_the_same(seed):
    term = Models(seed).term(2)
    found = read_back(term)
    assert outline(found, {}) == outline(term, {})
    assert results(found) == results(term)
    assert settings(found) == settings(term)
    if seed < 5:
        VALIDATOR.validate(to_native(term))


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*/native-*")), ids=lambda path: path.name)
def test_a_native_project_keeps_its_cost_and_follows_the_schema(path):
    [term] = lint_paths(path).terms
    assert results(read_back(term)) == results(term)
    errors = list(VALIDATOR.iter_errors(yaml.safe_load((path / "agent-config.yml").read_text("utf-8"))))
    assert bool(errors) == (path.parent.name == "broken")


@pytest.mark.parametrize("type_", TYPES, ids=repr)
def test_a_type_reads_back(type_):
    assert type_from_data(type_to_data(type_)) == type_


def agent(name="a", **fields):
    return m.Agent(name=name, framework="crewai", span=m.NOWHERE, **fields)


def test_simple_things_print_simply():
    term = agent(
        model=m.Model(m.default("gpt-4o", "CrewAI"), temperature=m.unknown(), max_tokens=m.written(50)),
        prompts=[m.Prompt("role", m.written("Help."))],
        tools=m.Items([m.Tool("search", m.NOWHERE)]),
        loops=True,
        bounds=[m.Bound("max_iter", m.written(5))],
    )
    marks = {"defaulted": ["name"], "unknown": ["temperature"], "notes": {"name": "CrewAI"}}
    assert to_native(term) == {
        "agentId": "a",
        "name": "a",
        "type": "react",
        "framework": "crewai",
        "model": {"name": "gpt-4o", "maxTokens": 50, **marks},
        "systemPrompt": "Help.",
        "react": {"maxSteps": 5, "setting": "max_iter"},
        "mcp": {"localTools": ["search"]},
    }


def test_shared_terms_print_once_and_deep_ones_stay_readable():
    term = agent()
    for level in range(40):
        term = m.Chain(name=f"twice {level}", framework="crewai", span=m.NOWHERE, steps=m.Items([term, term]))
    for level in range(150):
        term = m.Step(name=f"step {level}", framework="crewai", span=m.NOWHERE, body=term)
    assert len(json.dumps(to_native(term))) < 30_000
    assert len(list(m.walk(read_back(term)))) == 191


def test_a_term_inside_itself_reads_back():
    first, second = agent(loops=True), agent(loops=True)
    first.tools.append(m.Tool("ask", m.NOWHERE, second))
    second.tools += [m.Tool("ask", m.NOWHERE, first), m.Tool("ask", m.NOWHERE, second)]
    found = read_back(first)
    other = found.tools[0].runs
    assert [tool.runs for tool in other.tools] == [found, other]


def test_every_field_of_the_model_is_printed():
    respelt = {"name", "framework", "loops", "routes", "merge"}
    missing = set()

    def attributes(record):
        for key in record.keys:
            shape = key.shape
            while isinstance(shape, Many | Named):
                shape = shape.item
            if key.is_section:
                yield from attributes(shape)
            elif isinstance(shape, Record) and shape.cls not in (None, dict, m.Handover):
                check(shape, set())
            yield key.attribute

    def check(record, excused):
        fields = {field.name for field in dataclasses.fields(record.cls)}
        missing.update(
            (record.cls.__name__, f) for f in fields - set(attributes(record)) - UNPRINTED - excused
        )

    for record in layout.TERMS.values():
        check(record, respelt)
    assert not missing, "add a key to model/printing/layout.py"


def test_the_schema_and_the_page_are_current():
    script = runpy.run_path(str(ROOT / "scripts/describe_native.py"))
    advice = "run scripts/describe_native.py"
    assert script["SCHEMA"].read_text("utf-8") == script["schema_text"](), advice
    assert script["PAGE"].read_text("utf-8") == script["page_text"](), advice
    Draft202012Validator.check_schema(VALIDATOR.schema)
