import pytest

from gameplay.rules.simulation import simulate, summarise
from gameplay.tables.balance.chart import wilson_interval
from gameplay.tables.balance.models import BalanceRun
from gameplay.tables.balance.runs import follow
from gameplay.tables.deck import Deck
from lifecycle.models import Cycle, Step
from tests.gameplay.classroom.factories import UserFactory
from tests.gameplay.classroom.lesson import signed_in


@pytest.fixture
def editor(content):
    return signed_in(UserFactory(admin=True))


def press(editor, **changes):
    shown = {field.name: field.value() for field in editor.get("/balance/").context["form"]}
    return editor.post("/balance/", shown | {"players": 2, "games": 60} | changes)


@pytest.mark.slow  # The worker is a process.
def test_the_worker_reports_what_the_simulation_gives(editor):
    press(editor)
    run, cards = BalanceRun.objects.get(), Deck().cards
    follow(run)
    expected = summarise(cards, 2, simulate(cards, 2, 60, run.pk))["cycles"]
    page = editor.get("/balance/")
    assert [bar.rate for bar in page.context["bars"]] == pytest.approx(
        [100 * tally["wins"] / tally["played"] for tally in expected.values()]
    )
    assert "60 of 60 games" in page.text
    assert not page.context["is_running"]


def test_trial_points_are_played_and_not_saved(editor):
    step = Step.objects.get(cycle__key="opisthorchis", key="cat")
    press(editor, **{f"points-{step.pk}": 1})
    assert BalanceRun.objects.get().cards[0][2]["cat"] == 1
    assert Step.objects.get(pk=step.pk).points == step.points


def test_too_few_cards_are_refused(editor):
    unticked = {f"cycle-{cycle.pk}": "" for cycle in Deck().cycles[1:]}
    assert "Tick at least" in press(editor, **unticked).text
    assert not BalanceRun.objects.exists()


def test_the_margin_of_error_is_wilsons():
    assert wilson_interval(25, 100) == pytest.approx((0.1755, 0.3430), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_chart_names_the_host_of_each_number(editor):
    card = ["opisthorchis", ["snail"], {"cat": 3, "human": 9}]
    tallies = {"opisthorchis": {"played": 50, "wins": 20}}
    BalanceRun.objects.create(cards=[card], players=2, games=50, tallies=tallies)
    assert "Human&nbsp;9 · Cat&nbsp;3" in editor.get("/balance/").text


def test_a_stale_form_says_what_changed_and_keeps_what_was_typed(editor):
    stale = {field.name: field.value() for field in editor.get("/balance/").context["form"]}
    cat = Step.objects.get(cycle__key="opisthorchis", key="cat")
    Step.objects.filter(pk=cat.pk).delete()
    cat.pk = None
    cat.save()
    Cycle.objects.filter(key="fasciola").update(status="retired")
    form = editor.post("/balance/", stale | {"games": 77}).context["form"]
    [problem] = form.problems()
    for part in (f"“{cat.cycle}” now has points for: Cat.", "fluke” can no longer", "deleted"):
        assert part in problem
    assert not BalanceRun.objects.exists()
    editor.post("/balance/", {field.name: field.value() for field in form})
    assert BalanceRun.objects.get().games == 77


def test_a_bad_number_is_refused_by_the_name_of_its_box(editor):
    cat = Step.objects.get(cycle__key="opisthorchis", key="cat")
    assert f"{cat.cycle} · Cat: This field is" in press(editor, **{f"points-{cat.pk}": ""}).text
