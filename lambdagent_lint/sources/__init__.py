"""Bytes to located values: YAML, JSON, Python and notebooks. Knows no framework."""
