"""An argument parser whose refusals are short, and name the near match."""

import argparse
import re
from typing import NoReturn

from ..version import __version__


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        super().__init__(prog=prog, description=description, allow_abbrev=False)
        self.add_argument("--version", action="version", version=f"lambdagent-lint {__version__}")

    def error(self, message: str) -> NoReturn:
        from ..suggest import near_match
        from .streams import note

        near = None
        if unknown := re.match(r"unrecognized arguments:.*? (--[\w-]+)", message):
            near = near_match(unknown[1], (flag for flag in self._option_string_actions if flag[1] == "-"))
        elif choice := re.search(r"invalid choice: '(.*)' \(choose from (.*)\)", message):
            near = near_match(choice[1], re.findall(r"[\w-]+", choice[2]))
        hint = f"; did you mean `{near}`?" if near else ""
        note(f"error: {message}{hint}\n`{self.prog} --help` shows the usage")
        self.exit(2)
