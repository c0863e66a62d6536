"""Versions of an entry: as it was edited, as it was shipped, and as it was signed."""

from django.db import models

from lifecycle.models.content import Cycle
from lifecycle.models.stamps import Stamped, StampedQuerySet


class Revision(models.Model):
    """An entry after one change. The author is a name, so that it outlives the account."""

    section = models.CharField(max_length=10)
    key = models.SlugField()
    content = models.JSONField()
    author = models.TextField(blank=True)
    comment = models.TextField(blank=True)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.section}/{self.key} #{self.pk}"


class Shipment(models.Model):
    """A term, host or cycle as it was shipped.

    It outlives a deleted entry, so that no upgrade adds that entry again.
    """

    section = models.CharField(max_length=10)
    key = models.SlugField(db_index=False)
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["section", "key"], name="shipped_once")]

    def __str__(self) -> str:
        return f"{self.section}/{self.key}"


class Signature(Stamped):
    """Someone's word that they checked a lesson. It holds only for the wording with this digest."""

    cycle = models.OneToOneField(Cycle, models.CASCADE, related_name="signature")
    name = models.CharField(max_length=100)
    signed_on = models.DateField()
    digest = models.CharField(max_length=64)

    objects = StampedQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
