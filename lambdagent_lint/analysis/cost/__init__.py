"""The worst-case cost of a term."""

from .breakdown import Stage
from .grade import Grade, compute_grade

__all__ = ["Grade", "Stage", "compute_grade"]
