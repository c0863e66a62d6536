from typing import Any

from django import template

from gameplay.classroom.homework.tasks import Task
from gameplay.classroom.steps.review.reviewers import counting_for
from gameplay.learning.review import days_reviewed

register = template.Library()


@register.simple_tag(takes_context=True)
def is_reviewed(context: template.Context, task: Task) -> bool:
    """One query serves all of a page's homework."""
    page: dict[Any, Any] = context.render_context.dicts[0]
    person = task.person
    key = f"reviews:{person.learner_id}"
    if key not in page:
        page[key] = days_reviewed([person.learner_id]).get(person.learner_id, [])
    return bool(counting_for(task.assignment, page[key], person.extended_to))
