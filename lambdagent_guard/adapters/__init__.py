"""One module a framework, imported only when the framework is. Each has `install`, `attach` and `signal`."""

import sys
import threading
from importlib import import_module
from types import ModuleType

from ..intercept import follow_thread_pools

PACKAGES = {
    "langchain": "langchain_core",
    "crewai": "crewai",
    "classic": "autogen",
    "agentchat": "autogen_agentchat",
}
_installed: dict[str, ModuleType] = {}
_lock = threading.RLock()


def load(name: str) -> ModuleType:
    """The adapter, with its hooks in place."""
    with _lock:
        if name not in _installed:
            adapter = import_module(f"{__name__}.{name}")
            follow_thread_pools()
            adapter.install()
            _installed[name] = adapter
        return _installed[name]


def install_imported() -> None:
    """A tool may call into another framework, and that counts against the same budget."""
    for name, package in PACKAGES.items():
        if name not in _installed and package in sys.modules:
            try:
                load(name)
            except (ImportError, AttributeError):
                continue  # a release that we cannot guard need not be the one that this run uses


def adapter_for(target: object, *names: str) -> ModuleType | None:
    """The first of these adapters that can guard `target`."""
    loaded = (load(name) for name in names if PACKAGES[name] in sys.modules)
    return next((adapter for adapter in loaded if isinstance(target, adapter.TARGETS)), None)
