"""Mistakes in what the caller asked for."""


class UsageError(ValueError):
    """The request cannot be carried out as it was given. The message says why."""


class ConfigError(UsageError):
    """A mistake in a configuration or a rule file. The message starts with its file and line."""
