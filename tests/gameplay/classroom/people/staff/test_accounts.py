import pytest
from django.utils import timezone

from gameplay.classroom.models import Invitation, User
from gameplay.classroom.people.staff.admins import first_admin_path
from tests.gameplay.classroom.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def sign_up(client, path, name):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def test_the_first_admin_link_works_once(client):
    path = first_admin_path()
    assert sign_up(client, path, "first").status_code == 302
    assert sign_up(client, path, "second").status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("first", True)]


def test_a_guessed_link_creates_nobody(client):
    assert sign_up(client, "/setup/guess/", "first").status_code == 404
    assert not User.objects.exists()


def test_a_thai_name_is_kept_whole_and_signs_in(client):
    sign_up(client, first_admin_path(), "น้ำ\u200bฝน")
    assert User.objects.get().username == "น้ำฝน"
    client.logout()
    client.post("/admin/login/", {"username": "น้ำฝน", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/teach/sign-in/", {"username": name, "password": password, **more})


def is_signed_in(client):
    return client.get("/teach/account/").status_code == 200


def test_the_first_admin_lands_on_the_desk(client):
    assert sign_up(client, first_admin_path(), "first").url == "/teach/"


def test_a_teacher_with_a_thai_name_signs_in_and_out(client):
    UserFactory(username="ครู น้ำฝน")
    assert sign_in(client, " ครู  น้ำ\u200bฝน", next="//elsewhere.example/").url == "/teach/"
    assert client.get("/teach/sign-out/").status_code == 405
    assert is_signed_in(client)
    client.post("/teach/sign-out/")
    assert not is_signed_in(client)


def test_wrong_passwords_count_against_the_cleaned_name_alone(client, settings):
    UserFactory(username="น้ำฝน")
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, "น้ำ" + "\u200b" * attempt + "ฝน", "wrong")
    assert sign_in(client, "น้ำฝน").status_code == 429
    assert sign_in(client, UserFactory().username).status_code == 302


def test_an_invitation_makes_one_plain_teacher(client):
    path = Invitation.objects.create().get_absolute_url()
    assert "Use only letters" in sign_up(client, path, "<b>").text
    assert sign_up(client, path, "ปิติ").url == "/teach/"
    assert sign_up(client, path, "second").status_code == 404
    assert list(User.objects.values_list("username", "is_staff", "is_superuser")) == [
        ("ปิติ", False, False)
    ]


def test_an_expired_invitation_makes_nobody(client):
    path = Invitation.objects.create(expires_at=timezone.now()).get_absolute_url()
    assert sign_up(client, path, "late").status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize(("old", "changes"), [(PASSWORD, True), ("wrong", False)])
def test_changing_a_password_takes_the_old_one(client, old, changes):
    client.force_login(UserFactory())
    new = {"new_password1": "snail shell 7", "new_password2": "snail shell 7"}
    client.post("/teach/account/", {"button": "password", "old_password": old, **new})
    assert User.objects.get().check_password("snail shell 7") == changes
    assert is_signed_in(client)


@pytest.mark.parametrize(("zone", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("Mars", "Asia/Bangkok")])
def test_only_a_real_time_zone_is_saved(client, zone, kept):
    client.force_login(UserFactory())
    client.post("/teach/account/", {"button": "time_zone", "time_zone": zone})
    assert User.objects.get().time_zone == kept
