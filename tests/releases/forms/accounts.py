from django.test import Client
from django.utils.crypto import salted_hmac

from gameplay.classroom.models import Invitation, User
from tests.gameplay.classroom.factories import PASSWORD, UserFactory
from tests.gameplay.classroom.lesson import signed_in

NEW = "mountain lake 77"


def _admin():
    return signed_in(UserFactory(admin=True))


def _member(**traits):
    member = UserFactory(**traits)
    return member, f"/teach/staff/{member.pk}/"


def first_admin():
    token = salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
    yield Client(), f"/setup/{token}/", {"username": "ann", "password1": NEW, "password2": NEW}
    admin = User.objects.get()
    assert (admin.username, admin.is_superuser, admin.check_password(NEW)) == ("ann", True, True)


def accept_invitation():
    url = f"/teach/invitation/{Invitation.objects.create().token}/"
    yield Client(), url, {"username": "ann", "password1": NEW, "password2": NEW}
    assert User.objects.get().check_password(NEW)
    assert not Invitation.objects.exists()


def sign_in():
    client, teacher = Client(), UserFactory()
    yield client, "/teach/sign-in/", {"username": teacher.username, "password": PASSWORD}
    assert client.get("/teach/").status_code == 200


def sign_out():
    client = signed_in(UserFactory())
    yield client, "/teach/sign-out/", {}
    assert client.get("/teach/").status_code == 302


def own_password():
    data = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    yield signed_in(UserFactory()), "/teach/account/", {"action": "password"} | data
    assert User.objects.get().check_password(NEW)


def own_time_zone():
    data = {"action": "time_zone", "time_zone": "Europe/Paris"}
    yield signed_in(UserFactory()), "/teach/account/", data
    assert User.objects.get().time_zone == "Europe/Paris"


def create_teacher():
    data = {"action": "create", "username": "ann", "password1": NEW, "password2": NEW}
    yield _admin(), "/teach/staff/", data
    assert User.objects.get(is_superuser=False, username="ann").check_password(NEW)


def invite_teacher():
    yield _admin(), "/teach/staff/", {"action": "invite", "note": "For Ann"}
    assert Invitation.objects.get().note == "For Ann"


def withdraw_invitation():
    withdrawn, kept = Invitation.objects.create(), Invitation.objects.create()
    yield _admin(), "/teach/staff/", {"withdraw": withdrawn.pk}
    assert Invitation.objects.get() == kept


def member_password():
    member, url = _member()
    yield _admin(), url, {"action": "password", "new_password1": NEW, "new_password2": NEW}
    assert User.objects.get(pk=member.pk).check_password(NEW)


def deactivate_member():
    member, url = _member()
    yield _admin(), url, {"action": "deactivate"}
    assert User.objects.get(is_active=False) == member


def activate_member():
    member, url = _member(is_active=False)
    yield _admin(), url, {"action": "activate"}
    assert User.objects.get(pk=member.pk).is_active


def member_role():
    member, url = _member()
    yield _admin(), url, {"action": "role", "role": "editor"}
    member.refresh_from_db()
    assert (member.is_teacher, member.is_editor) == (False, True)


def language():
    client = Client()
    reply = yield client, "/language/", {"language": "th", "next": "/cycles/"}
    assert reply.url == "/cycles/"
    assert client.get("/cycles/")["Content-Language"] == "th"
