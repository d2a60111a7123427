"""FleetForge agent steps."""

import re
from collections.abc import Iterator

from ...model import Fact, Term
from ...sources.files import JSON_SUFFIXES
from ..api import Lowering
from .steps import FRAMEWORK, lower_step, spec_facts, step_lists

_AGENT_STEP = re.compile(r"""type["']?\s*:\s*["']?agent\b""")


class FleetForgeLowering(Lowering):
    def extract(self) -> Iterator[Term | Fact]:
        for file in self.project.documents(FRAMEWORK):
            if not file.mentions(_AGENT_STEP):
                continue
            if file.failure() and file.name.endswith(JSON_SUFFIXES) and file.mentions('"inputs"'):
                yield from self.project.definition(file)
            for root in file.roots:
                for steps in step_lists(root):
                    yield from self.project.definition(file)
                    yield from spec_facts(root, steps)
                    yield from filter(None, (lower_step(self.project, file, step) for step in steps))
