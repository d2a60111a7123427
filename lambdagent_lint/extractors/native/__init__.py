"""The native format: the λA agent language, and the shape in which the model is printed."""

from .lowering import NativeLowering

__all__ = ["NativeLowering"]
