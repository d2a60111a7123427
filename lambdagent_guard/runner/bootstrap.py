"""Starts the worker under any interpreter, lending it our packages where it has none of its own."""

import json
import sys
from importlib.machinery import PathFinder
from typing import Any


class Lender:
    """Finds the named packages only, so nothing else of our environment leaks into the user's."""

    def __init__(self, folders: "dict[str, str]") -> None:
        self.folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        return PathFinder.find_spec(name, [self.folders[name]]) if name in self.folders else None


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"error: {sys.executable} is older than Python 3.11")
    if not sys.flags.safe_path:
        del sys.path[0]  # this folder
    folders = json.loads(sys.argv.pop())
    # Our own code always comes from the command's installation, so both ends are of one release.
    sys.meta_path.insert(
        0, Lender({name: at for name, at in folders.items() if name.startswith("lambdagent")})
    )
    sys.meta_path.append(Lender(folders))
    from lambdagent_guard.runner.worker import main

    sys.exit(main())
