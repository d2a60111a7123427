from collections.abc import Iterator

from ...findings import Level
from ...model import Exit, Prompt, Term, walk
from ..api import Problem, rule


@rule("L019", "string-termination", severity="info", meaning="base case is a string match")
def check(term: Term) -> Iterator[Problem]:
    """The loop ends on an exact string in the model's output.

    A model writes that string only when a prompt asks for it, and even then may change its case or spacing.
    It is a warning where no prompt asks for the string.

    Reported:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Judge the draft.}
    multiagent: {maxRounds: 6, terminationCondition: APPROVED}
    ```

    Not reported:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Judge the draft.}
    multiagent: {maxRounds: 6}
    ```
    """
    ways = [way for way in term.exits if way.kind == "message" and way.text.value]
    # One exit that can work is enough to end the loop.
    stuck = (
        term.exits.complete and len(ways) == len(term.exits) and not any(_may_be_said(w, term) for w in ways)
    )
    for way in ways[:1] if stuck else ways:
        text = way.text.value
        if not stuck:
            how, remedy = "matched as a string", "limit its turns too, in case the model words it differently"
        elif any(_asks_for(way, prompt) for part in walk(term) for prompt in part.prompts):
            how = "but the check does not see the replies of the agent that is asked to say it"
            remedy = "put the check on the agent that receives that reply"
        else:
            how, remedy = (
                "but no prompt asks for it",
                f"tell an agent to reply `{text}` when the work is done",
            )
        yield Problem(
            f"{term.title} ends on `{text}`, {how}",
            at=way.text.span or way.span,
            help=remedy,
            level=Level.WARN if stuck else None,
        )


def _may_be_said(way: Exit, term: Term) -> bool:
    if way.said_by is not None and not way.said_by.complete:
        return True
    prompts = [p for part in walk(term) for p in part.prompts] if way.said_by is None else way.said_by
    return any(p.text.is_unknown or not p.exact or _asks_for(way, p) for p in prompts)


def _asks_for(way: Exit, prompt: Prompt) -> bool:
    return (way.text.value or "").strip().casefold() in (prompt.text.value or "").casefold()
