"""The model as plain data, in the native format."""

from .document import to_native

__all__ = ["to_native"]
