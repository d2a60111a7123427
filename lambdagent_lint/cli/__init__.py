"""The commands. Each is a module here with `configure(parser)` and `run(args)`, imported when chosen."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import UsageError
from .parser import Parser
from .streams import abandon, note, prepare, write_out

COMMANDS = {
    "lint": "report what will crash, loop, race or overspend",
    "cost": "show the worst-case cost of one run of each pipeline",
    "inspect": "print the normalized model that the rules see",
    "graph": "draw each pipeline",
    "rules": "list the rules, with their level and origin",
    "explain": "say what a rule finds, and why it matters",
    "init": "write a starter .lambdagentrc",
    "serve": "serve the REST API",
    "lsp": "start the language server for editors",
    "mcp": "start the MCP server for coding assistants",
    "run": "run an agent under the guard; this is the one command that runs your code",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """`lambdagent`"""
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        return _execute(words[0], f"lambdagent {words[0]}", words[1:])
    parser = Parser("lambdagent", "ESLint for LLM agents.")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", required=True, parser_class=argparse.ArgumentParser
    )
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if words and not words[0].startswith("-"):
        from ..suggest import near_match

        meant = near_match(words[0], COMMANDS) or f"lint {words[0]}"
        parser.error(f"there is no command {words[0]!r}; did you mean `lambdagent {meant}`?")
    parser.parse_args(words)
    return 2


def lint_main(argv: Sequence[str] | None = None) -> int:
    """`lambdagent-lint`"""
    return _execute("lint", "lambdagent-lint", argv)


def mcp_main(argv: Sequence[str] | None = None) -> int:
    """`lambdagent-mcp-server`"""
    return _execute("mcp", "lambdagent-mcp-server", argv)


def _execute(name: str, prog: str, words: Sequence[str] | None) -> int:
    gc.set_threshold(20_000)  # a run builds trees that live to its end, so frequent collection is wasted
    atexit.register(gc.freeze)  # and so is collecting them as the process ends
    prepare()
    try:
        command = import_module(f"{__name__}.{name}")
        summary = COMMANDS[name]
        parser = Parser(prog, f"{summary[0].upper()}{summary[1:]}.")
        command.configure(parser)
        # Paths may stand on both sides of an option.
        parse = parser.parse_intermixed_args if parser.get_default("intermixed") else parser.parse_args
        code = int(command.run(parse(words)))
        write_out("")
    except UsageError as error:
        note(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        abandon(sys.stdout)
        return _PIPE_CLOSED
    except MemoryError:
        note("error: there is not enough memory; lint fewer paths at once")
        return 2
    except Exception:  # Python would exit with 1, which means findings
        import traceback

        note(f"{traceback.format_exc()}error: this is a bug in lambdagent-lint; please report it")
        return 2
    return code
