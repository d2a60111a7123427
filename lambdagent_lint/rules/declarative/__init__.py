"""Rules that are written in YAML, with JMESPath over the printed model. They run no code."""

from .loading import load_rule_files

__all__ = ["load_rule_files"]
