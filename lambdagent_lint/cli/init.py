"""`lambdagent init`"""

import argparse
import os

from ..config.lookup import FILE_NAMES
from ..errors import UsageError
from ..linter import Linter
from ..sources.workspace import Workspace
from .common import note

STARTER = """\
# lambdagent-lint. `lambdagent rules` lists the rules, and `lambdagent explain ID` says why each matters.
extends: recommended            # strict makes every warning an error

# Patterns as in .gitignore. Ignored files and virtual environments are left out already.
# include: [agents/]
# exclude: ["**/drafts/**"]

rules:
  COST: {threshold: 5.00}       # USD, for the worst case of one run
  # L004a: warn                 # off, info, warn or error
  # high-step-bound: [error, {max: 30}]

# overrides:
#   - files: ["experiments/**"]
#     rules: {COST: off}

# cost:
#   prices: {my-model: {input: 0.5, output: 1.5}}    # USD per million tokens
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER", help="default: .")


def run(args: argparse.Namespace) -> int:
    workspace = Workspace()
    folder = workspace.absolute(args.folder)
    if existing := Linter().configs(workspace).file_in(folder):
        raise UsageError(
            f"{workspace.relative(existing.path)} already holds a configuration; it is left as it is"
        )
    path = workspace.relative(os.path.join(folder, FILE_NAMES[0]))
    try:
        with open(path, "x", encoding="utf-8") as stream:
            stream.write(STARTER)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}") from None
    note(f"Wrote {path}. Now run lambdagent-lint.")
    return 0
