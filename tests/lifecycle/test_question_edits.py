"""Questions follow the admin's edits, and stay safe through them."""

from random import Random

import pytest

from lifecycle.models import Cycle, Host, Role, Status, Step, Trap, Verdict
from lifecycle.questions.bank import Bank
from tests.lifecycle.every_question import every_question, wrong_keys
from tests.lifecycle.factories import CycleFactory, HostFactory, StepFactory
from tests.lifecycle.test_admin import admin_url, save

pytestmark = pytest.mark.usefixtures("content")


def questions(fact, form):
    return list(every_question(Bank(), [fact], [form]))


def offered_wrong(fact, form):
    return {key for q in questions(fact, form) for key in wrong_keys(q)}


def add_step(cycle, host, role, **fields):
    return StepFactory(
        cycle=Cycle.objects.get(key=cycle), host=Host.objects.get(key=host), role=role, **fields
    )


def test_wording_points_and_order_leave_the_facts_alone():
    before = {fact.key for fact in Bank().facts}
    Host.objects.filter(key="fish").update(name_en="Carp", name_th="")
    Step.objects.filter(key="human").update(points=1, position=99)
    Cycle.objects.filter(key="opisthorchis").update(species="Novus vermis", position=99)
    facts = Bank().facts
    assert ({fact.key for fact in facts}, facts[-1].cycle) == (before, "opisthorchis")
    [q] = questions("opisthorchis/step/fish", "next")
    assert "<em>Novus vermis</em>" in q.wording
    assert q.right_tiles[0].text == {"en": "Carp", "th": "Carp"}


def test_markdown_in_a_name_stays_text():
    Host.objects.filter(key="fish").update(name_en="*a_ [b](http://c) `<i> 5%s &lt; \\")
    Cycle.objects.filter(key="opisthorchis").update(species=" Vermis* sp. ")
    [q] = questions("opisthorchis/step/fish", "role")
    assert q.wording == (
        "What is the role of the *a_ [b](http://c) `&lt;i&gt; 5%s &amp;lt; \\ "
        "in the life cycle of <em>Vermis* sp.</em> (Southeast Asian liver fluke)?"
    )


def test_a_step_off_the_card_outranks_the_traps():
    assert "crab" in offered_wrong("opisthorchis/infection", "how")
    add_step("opisthorchis", "goat", Role.DEFINITIVE, on_card=False)
    add_step("opisthorchis", "crab", Role.PARATENIC, on_card=False)
    assert "goat" not in offered_wrong("opisthorchis/definitive", "which")
    assert "crab" not in offered_wrong("opisthorchis/step/fish", "next")
    assert "crab" not in offered_wrong("opisthorchis/infection", "how")
    assert not {"goat", "crab"} & offered_wrong("opisthorchis/path", "order")
    assert not {"goat", "crab"} & offered_wrong("opisthorchis/path", "build")
    assert "goat" not in offered_wrong("opisthorchis/definitive", "all-adult")


def test_a_new_host_is_wrong_nowhere_until_the_admin_says_so(admin_client):
    bird = HostFactory(key="bird")
    assert not any("bird" in wrong_keys(q) for q in every_question(Bank()))
    cycle = Cycle.objects.get(key="fasciola")
    row = cycle.traps.count()
    changes = {
        "traps-TOTAL_FORMS": row + 1,
        f"traps-{row}-host": bird.pk,
        f"traps-{row}-as_definitive": Verdict.WRONG,
        "never_by_skin": False,
    }
    assert save(admin_client, admin_url(cycle), changes).status_code == 302
    assert "bird" in offered_wrong("fasciola/definitive", "which")
    assert "by:skin" not in offered_wrong("fasciola/infection", "how")
    Host.objects.filter(key="bird").update(status=Status.RETIRED)
    assert "bird" not in offered_wrong("fasciola/definitive", "which")


def test_an_avoided_host_is_not_a_right_answer():
    traps = Trap.objects.filter(cycle__key="opisthorchis")
    traps.filter(host__key="cat").update(as_definitive=Verdict.AVOID)
    traps.filter(host__key="fish").update(as_intermediate=Verdict.AVOID)
    assert {q.answer[0] for q in questions("opisthorchis/definitive", "which")} == {"human", "dog"}
    keys = [fact.key for fact in Bank(["opisthorchis"]).facts]
    assert not {"opisthorchis/step/fish", "opisthorchis/path", "opisthorchis/infection"} & set(keys)


def test_a_ninth_cycle_without_traps_is_asked_safely():
    CycleFactory(key="ninth", position=9)
    assert Bank(["ninth"]).facts == []
    add_step("ninth", "snail", Role.INTERMEDIATE, key="snail")
    add_step("ninth", "fish", Role.INTERMEDIATE, key="fish")
    add_step("ninth", "cat", Role.DEFINITIVE)
    assert not offered_wrong("ninth/step/snail", "next")
    assert questions("ninth/definitive", "role")[0].answer == ("definitive",)
    assert list(Bank(["ninth"]).puzzles) == ["ninth/path"]
    assert offered_wrong("ninth/path", "build") == {"no:second"}
    order = Bank().rebuild("ninth", Random(0))
    assert (order.answer, wrong_keys(order)) == (("snail", "fish", "cat"), set())


def test_a_host_that_gains_a_second_role_is_neither_asked_nor_ordered():
    [fact] = [fact for fact in Bank().facts if fact.key == "opisthorchis/step/fish"]
    add_step("opisthorchis", "fish", Role.DEFINITIVE, on_card=False)
    assert Bank().ask(fact, Random(0), "role").form != "role"
    assert Bank().rebuild("opisthorchis", Random(0)) is None


@pytest.mark.parametrize("status", [Status.DRAFT, Status.RETIRED])
def test_an_unpublished_cycle_is_neither_asked_nor_offered(status):
    Cycle.objects.filter(key="fasciola").update(status=status)
    assert not any("fasciola" in {q.cycle, *wrong_keys(q)} for q in every_question(Bank()))


def test_an_emptied_section_is_not_linked_to():
    Cycle.objects.filter(key="fasciola").update(infection_en="", infection_th="")
    assert questions("fasciola/infection", "how")[0].anchor == "water-plant"
