"""Located values to the model, one framework at a time."""

from ..sources.files import File
from ..sources.nodes import Map, Node, Scalar, Seq, is_null, text_of
from ..sources.versions import Release
from .api import Extractor, Lowering
from .fields import Fields, certain, items_of, switch, value_of
from .known_tools import grades_of
from .live import FrameworkExtractor, UnsupportedFrameworkError, extract_config
from .project import Project

__all__ = [
    "Extractor",
    "Fields",
    "File",
    "FrameworkExtractor",
    "Lowering",
    "Map",
    "Node",
    "Project",
    "Release",
    "Scalar",
    "Seq",
    "UnsupportedFrameworkError",
    "certain",
    "extract_config",
    "grades_of",
    "is_null",
    "items_of",
    "switch",
    "text_of",
    "value_of",
]
