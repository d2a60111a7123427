"""What we refuse to read. Each limit is far above real use; docs/limits.md lists them."""

MAX_FILE_BYTES = 10_000_000
MAX_PYTHON_BYTES = 2_000_000  # its syntax tree can take 400 times as much
MAX_PYTHON_ITEMS = 300_000  # lines, commas and semicolons, which is what parsing time goes by
MAX_NOTEBOOK_BYTES = 50_000_000
MAX_NESTING = 100
MAX_VALUES = 500_000  # keys and values in one YAML or JSON file, counting each alias in full
MAX_KEYS = 20_000  # in one mapping
MAX_NUMBER_LENGTH = 100  # characters of a number in YAML or JSON
MAX_CELLS = 2_000  # code cells of one notebook
MAX_PYTHON_STEPS = 200_000  # statements and calls in one module body or one top-level function call
MAX_IDLE_CALL_STEPS = 1_000  # after so many steps that touch no framework, calls are no longer followed
MAX_IDLE_LOOP_STEPS = 25_000  # and after so many, loops are no longer unrolled
MAX_FILE_LOOP_STEPS = 15_000  # nor are they in a file whose other functions took so many steps of any kind
MAX_ALTERNATIVES = 32  # values that one variable may hold
MAX_CALL_DEPTH = 16
MAX_UNROLLED = 20_000  # items of a loop or a computed list
MAX_BITS = 256  # of a whole number in Python
MAX_STRING = 1_000_000  # characters of a computed string
MAX_IGNORE_LINES = 10_000  # of one .gitignore
MAX_WILDCARDS = 8  # in one pattern, whose matching time grows exponentially with them
MAX_PARTNER_FILES = 5_000  # files looked at around a path that is only part of a project
