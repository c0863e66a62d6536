"""A site gets its first admin by a link, and never loses its last."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from gameplay.classroom.models import User


def first_admin_path() -> str | None:
    """The link's path, for as long as the site has no admin."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
    return reverse("classroom:first_admin", args=[token])


def is_first_admin_path(path: str) -> bool:
    expected = first_admin_path()
    return expected is not None and constant_time_compare(path, expected)


ADMIN_RIGHTS = ("is_active", "is_staff", "is_superuser")


def is_only_admin(user: User) -> bool:
    admins = User.objects.filter(**dict.fromkeys(ADMIN_RIGHTS, True))
    return list(admins.values_list("pk", flat=True)[:2]) == [user.pk]
