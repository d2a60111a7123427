"""`.lambdagentrc`."""

from .settings import Config, RuleSetting

__all__ = ["Config", "RuleSetting"]
