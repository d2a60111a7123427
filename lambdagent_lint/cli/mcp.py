"""`lambdagent mcp`"""

import argparse
from importlib.util import find_spec

from .common import missing_extra


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It speaks over standard input and output. Relative paths start at the working directory."


def run(args: argparse.Namespace) -> int:
    if not find_spec("mcp") or not find_spec("mcp.server.mcpserver"):  # the second is new in version 2
        return missing_extra("mcp")
    from ..servers.mcp import create_server

    create_server().run()
    return 0
