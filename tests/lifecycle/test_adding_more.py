import json

import pytest

from lifecycle import shipped
from lifecycle.models import Cycle, Host, Status, Term
from lifecycle.pack.format import SECTIONS, PackError
from lifecycle.pack.import_export import export_pack
from lifecycle.shipped import MORE, add_more, load_shipped, more_to_add
from tests.lifecycle.factories import CycleFactory, HostFactory


def site():
    return json.loads(export_pack())


@pytest.fixture
def corrected(tmp_path, monkeypatch):
    more = json.loads(MORE.read_bytes())
    for cycle in more["cycles"]:
        cycle["species"] = "Corrected"
    (tmp_path / "more.json").write_text(json.dumps(more))
    monkeypatch.setattr(shipped, "MORE", tmp_path / "more.json")


def test_it_is_off_until_asked_for(content):
    load_shipped()
    assert (Cycle.objects.count(), len(more_to_add())) == (8, 8)


def test_it_only_adds_and_the_eight_stay_the_game(content):
    CycleFactory(key="ours", dealable=False)
    Host.objects.filter(key="pig").update(name_en="Hog")
    before, more = site(), json.loads(MORE.read_bytes())
    assert len(add_more(None)) == 8
    assert site() == before | {name: before[name] + more[name] for name in SECTIONS}
    assert Cycle.objects.dealable().count() == 8


def test_a_second_click_adds_nothing(more_content):
    before = site()
    assert (add_more(None), more_to_add(), site()) == ([], [], before)


def test_the_sites_own_entries_of_the_same_key_stay_even_on_upgrading(content, corrected):
    CycleFactory(key="ascaris", name_en="Our worm", dealable=False)
    HostFactory(key="mosquito", name_en="Our mosquito")
    assert len(add_more(None)) == 7
    load_shipped()
    assert Cycle.objects.get(key="ascaris").name_en == "Our worm"
    assert Host.objects.get(key="mosquito").name_en == "Our mosquito"


def test_it_brings_back_a_term_that_it_needs(content):
    Term.objects.filter(key="adult").update(key="grown-up")
    Term.objects.filter(key="life-cycle").delete()
    add_more(None)
    assert [*Term.objects.filter(key__in=["adult", "life-cycle"]).values_list("key")] == [
        ("adult",)
    ]


def test_a_refusal_adds_nothing(content):
    HostFactory(key="mosquito", name_en="Gnat", status=Status.DRAFT)
    before = site()
    with pytest.raises(PackError, match="“Gnat” is still a draft"):
        add_more(None)
    assert site() == before


def test_once_added_it_gets_corrections(more_content, corrected):
    Cycle.objects.filter(key="ascaris").update(name_en="Our worm")
    load_shipped()
    assert Cycle.objects.filter(species="Corrected").count() == 7


def test_a_start_with_nothing_new_asks_once(more_content, django_assert_num_queries):
    with django_assert_num_queries(1):
        load_shipped()
