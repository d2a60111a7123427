"""The seeded benchmark of planted faults. `run.py` says how it is used and scored."""
