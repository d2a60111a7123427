"""The results that MCP, REST and the LangChain toolkit give. Their names are a public contract."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

_Unchecked = Annotated[
    list[str], Field(description="The parts that could not be followed. The verdict does not cover them.")
]


class Place(BaseModel):
    path: str
    line: int
    column: int


class Related(Place):
    message: str


class LintFinding(Place):
    end_line: int
    end_column: int
    rule: str
    name: str
    level: Literal["ERROR", "WARN", "INFO"]
    message: str
    lambda_meaning: str
    fix: str
    framework: str
    related: list[Related]


class DefiningFile(BaseModel):
    path: str
    framework: str


class SkippedFile(BaseModel):
    path: str
    reason: str


class LintResult(BaseModel):
    framework: str = Field(description="Several are joined by commas.")
    summary: str
    errors: list[LintFinding]
    warnings: list[LintFinding]
    infos: list[LintFinding]
    files: list[DefiningFile]
    skipped: list[SkippedFile]


class TypeMismatch(Place):
    stage: str = Field(description="The step that takes the value.")
    composition: str
    output_type: str
    input_type: str
    error: str
    fix: str
    raises: bool = Field(description="False where the framework lets the wrong value through.")


class TypesResult(BaseModel):
    type_safe: bool
    errors: list[TypeMismatch]
    unchecked: _Unchecked


class ParallelConflict(Place):
    agent_a: str
    agent_b: str
    shared_keys: list[str]
    kind: str
    risk: str
    fix: str
    raises: bool = Field(description="The framework fails the run when the two meet.")


class ParallelResult(BaseModel):
    safe: bool
    conflicts: list[ParallelConflict]
    unchecked: _Unchecked


class StageCost(BaseModel):
    stage: str
    llm_calls: int | None
    tokens: int | None
    cost: float | None
    probability: float | None
    share: float | None


class KnownCost(BaseModel):
    """The part that could be read and priced. It is no bound."""

    llm_calls: int | None
    tokens: int | None
    cost_usd: float | None


class Estimate(BaseModel):
    """The worst case of one run. A figure that is unbounded or unknown is null, and `reasons` says why."""

    status: Literal["bounded", "unbounded", "unknown"]
    llm_calls_upper_bound: int | None = None
    tokens_upper_bound: int | None = None
    latency_upper_bound_sec: float | None = None
    cost_upper_bound_usd: float | None = None
    success_probability: float | None = None
    reasons: list[str]
    known: KnownCost | None = None
    breakdown: list[StageCost] = []
    bottleneck: str | None = None
    assumptions: list[str] = []
    recommendation: str


class PipelineCost(Estimate):
    name: str
    path: str
    line: int
    framework: str


class CostGrade(BaseModel):
    p: float | None = Field(description="The chance that a run succeeds.")
    t: int | None = Field(description="Tokens, at most.")
    l: float | None = Field(description="Seconds, at most.")  # noqa: E741
    m: float | None = Field(description="USD, at most.")


class CostResult(Estimate):
    """The costliest pipeline. A figure that is unbounded or unknown is null, and `reasons` says why."""

    name: str | None = None
    grade: CostGrade
    pipelines: list[PipelineCost] = Field(description="All of them, the costliest first.")


class FullResult(BaseModel):
    lint: LintResult
    types: TypesResult
    cost: CostResult
    parallel: ParallelResult
