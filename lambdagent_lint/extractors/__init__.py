"""Located values to the model, one framework at a time."""

from .api import Extractor, Lowering
from .project import Project

__all__ = ["Extractor", "Lowering", "Project"]
