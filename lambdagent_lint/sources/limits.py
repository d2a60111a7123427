"""What we refuse to read. Each limit is far above real use; docs/limits.md lists them."""

MAX_FILE_BYTES = 10_000_000
MAX_NOTEBOOK_BYTES = 50_000_000
MAX_NESTING = 100
MAX_EXPANDED_VALUES = 1_000_000  # values in one YAML file, counting each alias in full
MAX_PYTHON_STEPS = 200_000  # statements and calls in one module body or one top-level function call
MAX_IDLE_CALL_STEPS = 1_000  # after so many steps that touch no framework, calls are no longer followed
MAX_IDLE_LOOP_STEPS = 25_000  # and after so many, loops are no longer unrolled
MAX_ALTERNATIVES = 32  # values that one variable may hold
MAX_CALL_DEPTH = 16
MAX_UNROLLED = 20_000  # items of a loop or a computed list
MAX_STRING = 1_000_000  # characters of a computed string
MAX_PARTNER_FILES = 5_000  # files looked at around a path that is only part of a project
