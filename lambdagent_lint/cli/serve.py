"""`lambdagent serve`"""

import argparse
from importlib.util import find_spec

from ..errors import UsageError
from .common import missing_extra, note


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    add("--port", type=int, default=8000, help="default: 8000")
    add("--workers", type=int, default=1, help="processes, each with one analysis at a time (default: 1)")
    parser.epilog = "If LAMBDAGENT_API_TOKEN is set, each analysis needs it as a bearer token."


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise UsageError("--port has to be from 0 to 65535")
    if args.workers < 1:
        raise UsageError("--workers has to be at least 1")
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        return missing_extra("server")
    import uvicorn

    from ..servers import rest

    if not rest.read_token() and args.host not in ("127.0.0.1", "::1", "localhost"):
        note(f"warning: anyone who can reach {args.host} may use this server; set {rest.TOKEN_VARIABLE}")
    try:
        uvicorn.run(
            f"{rest.__name__}:create_app", factory=True, host=args.host, port=args.port, workers=args.workers
        )
    except SystemExit as stop:  # it has logged why it cannot listen
        return 2 if stop.code else 0
    return 0
