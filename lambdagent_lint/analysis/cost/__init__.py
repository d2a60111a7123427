"""The worst-case cost of a term."""
