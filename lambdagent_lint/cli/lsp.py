"""`lambdagent lsp`"""

import argparse
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec

from .common import add_config_argument, missing_extra


def configure(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)
    parser.add_argument("--stdio", action="store_true", help="talk over standard input and output (default)")


def run(args: argparse.Namespace) -> int:
    if not find_spec("pygls"):
        return missing_extra("lsp")
    from ..servers.lsp.server import Server

    # The server closes its stream when it exits, and a plugin's `print` must not get into it.
    with open(sys.stdout.fileno(), "wb", closefd=False) as protocol, redirect_stdout(sys.stderr):
        Server(args.config).start_io(stdout=protocol)
    return 0
