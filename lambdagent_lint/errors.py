"""Mistakes in what the caller asked for."""


class UsageError(ValueError):
    """The request cannot be carried out as it was given. The message says why."""
