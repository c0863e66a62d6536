"""A site must keep one admin who can sign in."""

from gameplay.classroom.models import User

ADMIN_RIGHTS = ("is_active", "is_staff", "is_superuser")


def is_only_admin(user: User) -> bool:
    admins = User.objects.filter(**dict.fromkeys(ADMIN_RIGHTS, True))
    return list(admins.values_list("pk", flat=True)[:2]) == [user.pk]
