from django import template

from lifecycle.questions.question import Question

register = template.Library()


@register.filter
def places(question: Question) -> list[tuple[str, str]]:
    """Each place to fill: its label, and the key of the option that belongs there."""
    return list(zip(question.slot_labels, question.answer, strict=False))
