from collections.abc import Iterator

from ...model import Template
from ...suggest import listing, near_match
from ..api import Problem, level_of, rule, with_consequence


@rule("VAR", "unbound-variable", severity="error", meaning="free variable in a prompt")
def check(template: Template) -> Iterator[Problem]:
    """A prompt placeholder has no input, or a placeholder that the framework needs is missing.

    The framework raises, or the model is sent the placeholder in place of the value.
    """
    names = {placeholder.value for placeholder in template.placeholders}
    for placeholder in template.placeholders if template.supplied.complete else ():
        if (name := placeholder.value) is not None and name not in template.supplied:
            near = near_match(name, set(template.supplied) - names)
            yield Problem(
                with_consequence(f"{template.owner} uses `{{{name}}}`, which no input supplies", template),
                at=placeholder.span or template.span,
                help=f"did you mean `{{{near}}}`?"
                if near
                else template.remedy or f"pass `{name}`, or remove the placeholder",
                related=[(template.supplied.span, "the inputs")],
                level=level_of(template),
                cause=name,
            )
    if template.placeholders.complete and (lacking := [n for n in template.demanded if n not in names]):
        wanted = listing(f"{{{name}}}" for name in lacking)
        yield Problem(
            with_consequence(f"the prompt of {template.owner} lacks {wanted}", template),
            at=template.span,
            help=template.remedy or f"add {wanted} to the prompt",
            level=level_of(template),
        )
