import pytest
from pytest_django.asserts import assertContains

from gameplay.classroom.models import Invitation, User
from tests.client import Client
from tests.gameplay.classroom.factories import PASSWORD, SchoolClassFactory, UserFactory
from tests.gameplay.classroom.lesson import signed_in

pytestmark = pytest.mark.django_db
STAFF = "/teach/staff/"


@pytest.fixture
def admin(client):
    client.force_login(user := UserFactory(admin=True))
    return user


def sign_in(teacher, password=PASSWORD):
    browser = Client()
    browser.post("/teach/sign-in/", {"username": teacher.username, "password": password})
    return browser


def is_signed_in(browser):
    return browser.get("/teach/account/").status_code == 200


def test_the_admin_creates_a_teacher_once(client, admin):
    form = {"button": "create", "username": "น้ำฝน", "password1": PASSWORD, "password2": PASSWORD}
    client.post(STAFF, form)
    assert "is taken" in client.post(STAFF, form).text
    teacher = User.objects.get(username="น้ำฝน", is_staff=False, is_superuser=False)
    assert is_signed_in(sign_in(teacher))


def test_an_invitation_is_shown_until_it_is_withdrawn(client, admin):
    page = client.post(STAFF, {"button": "invite", "note": "Piti"}, follow=True)
    invitation = Invitation.objects.get()
    assert invitation.get_absolute_url() in page.text
    client.post(STAFF, {"button": f"withdraw:{invitation.pk}"})
    assert Client().get(invitation.get_absolute_url()).status_code == 404


def test_a_reset_signs_the_teacher_out_and_lifts_their_lockout(client, admin, settings):
    browser = sign_in(teacher := UserFactory())
    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(teacher, "forgotten")
    new = {"new_password1": "snail shell 7", "new_password2": "snail shell 7"}
    client.post(f"{STAFF}{teacher.pk}/", {"button": "password", **new})
    assert not is_signed_in(browser)
    assert is_signed_in(sign_in(teacher, "snail shell 7"))


def test_a_deactivated_teacher_is_out_until_activated(client, admin):
    browser = sign_in(teacher := UserFactory())
    client.post(f"{STAFF}{teacher.pk}/", {"button": "deactivate"})
    assert not is_signed_in(browser)
    assert not is_signed_in(sign_in(teacher))
    client.post(f"{STAFF}{teacher.pk}/", {"button": "activate"})
    assert is_signed_in(sign_in(teacher))


def test_the_admin_cannot_deactivate_themselves(client, admin):
    assert client.post(f"{STAFF}{admin.pk}/", {"button": "deactivate"}).status_code == 404


def test_a_teacher_manages_nobody(client):
    client.force_login(UserFactory())
    assert client.post(STAFF, {"button": "invite"}).status_code == 404
    assert client.post(f"{STAFF}{UserFactory().pk}/", {"button": "deactivate"}).status_code == 404


def test_the_admin_gives_and_takes_the_editor_role():
    admin, teacher = signed_in(UserFactory(admin=True)), UserFactory()
    browser, page = signed_in(teacher), f"/teach/staff/{teacher.pk}/"
    assertContains(admin.post(page, {"button": "role", "role": "both"}, follow=True), ">Editor<")
    assert browser.get("/admin/lifecycle/host/add/").status_code == 200
    assert browser.get("/teach/classes/new/").status_code == 200
    admin.post(page, {"button": "role", "role": "teacher"})
    assert browser.get("/admin/lifecycle/host/add/").status_code == 302
    assert not teacher.groups.exists()


def test_an_editor_cannot_make_editors():
    editor, teacher = UserFactory(), UserFactory()
    editor.set_roles(is_teacher=True, is_editor=True)
    role = {"button": "role", "role": "both"}
    answer = signed_in(editor).post(f"/teach/staff/{teacher.pk}/", role)
    assert answer.status_code == 404


def test_an_editor_who_does_not_teach_has_the_content_and_their_own_account():
    admin, school_class = signed_in(UserFactory(admin=True)), SchoolClassFactory()
    editor = signed_in(school_class.owner)
    admin.post(f"{STAFF}{school_class.owner_id}/", {"button": "role", "role": "editor"})
    assert editor.get("/teach/").url == "/admin/"
    for page in ("/admin/lifecycle/host/add/", "/teach/account/"):
        assert editor.get(page).status_code == 200
    for page in ("/teach/classes/new/", "/teach/sessions/new/", school_class.get_absolute_url()):
        assert editor.get(page).status_code == 404
