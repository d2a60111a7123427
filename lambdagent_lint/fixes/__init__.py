"""From a finding to the text edits that mend it, or that suppress it."""

from .comments import suppression_for
from .edits import Edit, Fix, apply_edits
from .planning import fix_for, fixes_for

__all__ = ["Edit", "Fix", "apply_edits", "fix_for", "fixes_for", "suppression_for"]
