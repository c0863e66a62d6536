import pytest
from django.utils import timezone

from gameplay.learning.models import Answer, Claim, Find, Learner
from tests.client import Client
from tests.gameplay.learning.answering import page_of
from tests.gameplay.tables.scenes import guest

pytestmark = pytest.mark.usefixtures("content")


def test_the_notebook_fills_with_this_browsers_finds(client):
    Find.objects.create(learner=guest(client), game=Answer().pk, cycle="fasciola", step="snail")
    assert (page_of(client, "fasciola").found, page_of(Client(), "fasciola").found) == (1, 0)


def test_a_claim_shows_only_what_was_done_under_it(client):
    student, session = Learner.objects.create(), client.session
    session["device"] = "phone"
    session.save()
    Find.objects.create(learner=student, game=Answer().pk, cycle="fasciola", step="snail")
    Claim.objects.create(learner=student, device="phone", since=timezone.now())
    Find.objects.create(learner=student, game=Answer().pk, cycle="fasciola", step="goat")
    assert [step.key for step, found in page_of(client, "fasciola").steps if found] == ["goat"]
