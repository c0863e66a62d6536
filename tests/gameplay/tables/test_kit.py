from collections import Counter
from random import Random

from gameplay.rules.dealing import deal
from gameplay.tables.deck import Deck
from gameplay.tables.kit import question_cards, tiles_needed
from lifecycle.models import Cycle, Role, Step
from tests.lifecycle.factories import StepFactory


def test_there_are_tiles_enough_for_any_deal(content):
    cards, rng = Deck().cards, Random(1)
    printed = Counter(tiles_needed(cards))
    for players in (2, 3, 4) * 300:
        assert Counter(deal(cards, players, rng).setup.intermediate_tiles.values()) <= printed


def test_the_kit_follows_the_content(client, content):
    Cycle.objects.filter(key="fasciola").update(dealable=False)
    Cycle.objects.filter(key="spirometra").update(status="retired")
    Step.objects.filter(cycle__key="opisthorchis", key="cat").update(points=1)
    page = client.get("/print/")
    assert [len(cycles) for cycles in page.context["card_pages"]] == [6]
    assert [len(sheet) for sheet, _ in page.context["worksheets"]] == [6, 1]
    assert "<span>Cat</span><b>1</b>" in page.text
    assert set(Counter(card.key for card in page.context["drive_cards"]).values()) == {6}
    printed = {question.cycle for _, question in page.context["questions"]}
    assert printed == {cycle.key for cycle in Deck().cycles}


def test_each_question_card_has_one_answer_under_its_number_in_any_printing(client, content):
    page = client.get("/print/")
    numbers, questions = zip(*page.context["questions"], strict=True)
    assert numbers == tuple(range(1, 49))
    assert {question.kind for question in questions} == {"one"}
    assert list(questions) == question_cards(Deck().cycles)
    assert "".join(f"<li>{q.right_tiles[0].label}</li>" for q in questions) in page.text
    assert "Your turn opens with the swim" in page.text


def test_ten_cycles_have_two_worksheets_and_one_key_which_comes_last(client, content):
    for _ in range(2):
        StepFactory(cycle__dealable=False, role=Role.DEFINITIVE, host__name_en="Yak")
    *_, first, second, key = client.get("/print/").text.split('<section class="sheet')
    assert [sheet.count('class="exercise"') for sheet in (first, second)] == [8, 2]
    assert "Answer key" not in first + second
    assert (key.count('scope="row"'), key.count("<td>Yak</td>")) == (10, 2)


def test_the_second_pack_has_its_own_worksheet_and_leaves_the_cards_one_alone(client, more_content):
    page = client.get("/print/")
    (cards, card_words), (others, other_words) = page.context["worksheets"]
    assert [each.start for each in cards] == ["Egg"] * 8
    assert "Soil" in set(other_words) - set(card_words)
    boxes = {each.cycle.key: (each.start, len(each.way)) for each in others}
    assert boxes["plasmodium"] == ("Sporozoite", 1)
    assert boxes["strongyloides"] == ("Rhabditiform larva", 1)
    assert "<td>Human (Liver, Red blood cells)</td>" in page.text
    assert "<td></td>" not in page.text.split("<tbody>")[-1]
