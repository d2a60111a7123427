"""Notices a run that goes nowhere, and a message that asks for the end."""

import re
from collections import defaultdict, deque
from collections.abc import Hashable

WINDOW, REPEATS = 5, 3
BLANKS = 3

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
# What makes the exit word a mere mention: a condition, or just before it a denial, a plan or an instruction.
_HEDGE = re.compile(
    r"\b(?:if|when|once|until|unless)\b"
    r"|(?:\b(?:not|cannot|never|will|would|should|may|might|say|reply|respond|write|type|word)|n['’]t)\b"
    r"(?:\W+\w+){0,2}\W*$",
    re.IGNORECASE,
)


class Repeats:
    """The last steps of each lane. Lanes, such as the inputs of one batch, may rightly be alike."""

    def __init__(self) -> None:
        self._lanes: dict[Hashable, deque[object]] = defaultdict(lambda: deque(maxlen=WINDOW))

    def count(self, lane: Hashable, state: object) -> int:
        """Take a step, and say how often its state is among the last steps."""
        steps = self._lanes[lane]
        steps.append(state)
        return steps.count(state)


def asks_to_end(text: str, word: str = "TERMINATE") -> bool:
    """Whether `word` stands in `text` as a signal, in any case or spacing, and not as part of a sentence."""
    spaced = r"\s*".join(map(re.escape, "".join(word.split())))
    sentences = [sentence for sentence in _SENTENCE.findall(text) if sentence.strip()]
    for sentence in sentences:
        found = re.search(rf"(?<![^\W_])({spaced})(?!\()[\W_]*$", sentence, re.IGNORECASE)
        if not found or "?" in sentence:
            continue
        before, is_last = sentence[: found.start()], sentence is sentences[-1]
        if not any(character.isalnum() for character in before):
            if is_last or found[1].isupper():
                return True
        elif is_last and not _HEDGE.search(before):
            return found[1].isupper() or not before.rstrip()[-1].isalnum()
    return False
