"""The REST API. A request holds all that is analysed: the server's disk is never read."""

import asyncio
import hmac
import os
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, Self, get_type_hints

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.types import Message

from ..analysis.credentials import mask
from ..errors import UsageError
from ..formatters.escaping import printable
from ..version import __version__
from .inputs import as_file, of_files, turn
from .results import Analysis, EngineFailure

TOKEN_VARIABLE = "LAMBDAGENT_API_TOKEN"
MAX_BODY_BYTES = 5_000_000
_ENGINE_THREAD = ThreadPoolExecutor(1)  # analyses take turns, so more threads would only wait
_ROUTES: dict[str, tuple[Callable[[Analysis], BaseModel], str]] = {
    "lint": (Analysis.lint, "Report what will crash, loop, race or overspend"),
    "type-check": (Analysis.types, "Check that each step takes what it is handed"),
    "cost": (Analysis.cost, "Bound the cost of one run"),
    "parallel-safety": (Analysis.parallel, "Find conflicts between steps that can overlap"),
    "full": (Analysis.full, "Run all four analyses"),
}
_REFUSALS = {
    400: "The body cannot be decoded",
    401: "The server has a token, and the request does not carry it",
    413: f"The body is larger than the limit of {MAX_BODY_BYTES:,} bytes",
    422: "The request is malformed, or holds no agent definition that can be read",
    500: "The linter or a plugin failed",
}
_EXAMPLE = "type: react\nsystemPrompt: Help.\nmodel: {name: gpt-4o}\nreact: {maxSteps: 5}\n"


class AnalyzeRequest(BaseModel):
    """Give `config` or `files`."""

    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"config": _EXAMPLE}, {"files": {"agents/helper.yml": _EXAMPLE}}]},
    )

    config: str | dict[str, Any] | None = Field(
        None, description="One file: YAML, JSON or Python, or an object."
    )
    files: dict[str, str] | None = Field(None, description="A project: each text under its relative path.")
    framework: str = Field("auto", description="Read only this framework, or several with commas.")

    @model_validator(mode="after")
    def _one_input(self) -> Self:
        if (self.config is None) == (self.files is None):
            raise ValueError("give either `config` or `files`")
        if self.files == {}:
            raise ValueError("`files` is empty")
        return self


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")


class Health(BaseModel):
    status: Literal["ok"]
    version: str


def create_app() -> FastAPI:
    token = read_token()
    app = FastAPI(
        title="lambdagent-lint",
        summary="Static analysis of LLM agent definitions",
        version=__version__,
        exception_handlers={RequestValidationError: _malformed, UsageError: _refused},
    )

    @app.get("/health", operation_id="health", summary="Say that the server is up")
    async def health() -> Health:
        return Health(status="ok", version=__version__)

    router = APIRouter(
        prefix="/api/v1/analyze",
        responses={code: {"model": Refusal, "description": text} for code, text in _REFUSALS.items()},
        route_class=_guarded_route(token),
        dependencies=[Depends(HTTPBearer())] if token else [],  # this puts the scheme in the OpenAPI document
    )
    for name, (answer, summary) in _ROUTES.items():
        shape = get_type_hints(answer)["return"]
        route = router.post(f"/{name}", operation_id=name, summary=summary, response_model=shape)
        route(_endpoint(answer))
    app.include_router(router)
    return app


def read_token() -> str | None:
    token = os.environ.get(TOKEN_VARIABLE)
    if token is not None and not token.strip():  # a secret that failed to arrive must not open the server
        raise UsageError(f"{TOKEN_VARIABLE} is empty; give it a value, or unset it to serve with no token")
    return token and token.strip()


def _endpoint(answer: Callable[[Analysis], BaseModel]) -> Callable[..., Awaitable[BaseModel]]:
    def analyze(request: AnalyzeRequest) -> BaseModel:
        with turn():
            return answer(of_files(request.files or as_file(request.config or ""), request.framework))

    async def endpoint(request: AnalyzeRequest) -> BaseModel:
        return await asyncio.wrap_future(_ENGINE_THREAD.submit(analyze, request))

    return endpoint


def _guarded_route(token: str | None) -> type[APIRoute]:
    """Checks the token and the size. A dependency could not: it runs after the body is read and parsed."""

    class GuardedRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def guarded(request: Request) -> Response:
                if token and not _carries(request, token):
                    detail = "send the server's token as `Authorization: Bearer TOKEN`"
                    raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
                return await handle(_limited(request))

            return guarded

    return GuardedRoute


def _carries(request: Request, token: str) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(
        given.strip().encode("latin-1"), os.fsencode(token)
    )


def _limited(request: Request) -> Request:
    """FastAPI's `max_body_size` answers in plain text, and does not say what the limit is."""
    declared, size = int(request.headers.get("content-length", 0)), 0

    async def receive() -> Message:
        nonlocal size
        if declared <= MAX_BODY_BYTES:
            message = await request.receive()
            if (size := size + len(message.get("body", b""))) <= MAX_BODY_BYTES:
                return message
        raise HTTPException(413, f"the body is larger than the limit of {MAX_BODY_BYTES:,} bytes")

    return Request(request.scope, receive)


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, credentials and all."""
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        detail = f"the body is not valid JSON: {first['ctx']['error']} at character {first['loc'][-1]}"
    elif not isinstance(error.body, dict):
        detail = "the body has to be a JSON object, sent with `Content-Type: application/json`"
    elif first["loc"][1:2] == ("config",):
        detail = "`config` has to be a text or an object"
    else:
        where, message = ".".join(map(str, first["loc"][1:])), first["msg"].removeprefix("Value error, ")
        detail = f"`{where}`: {message}" if where else message
    return JSONResponse({"detail": printable(mask(detail))}, 422)


async def _refused(request: Request, error: UsageError) -> Response:
    return JSONResponse({"detail": str(error)}, 500 if isinstance(error, EngineFailure) else 422)
