"""Uploaded files, which are kept in the database."""

from django.db import models


class Picture(models.Model):
    """An upload, named after its bytes. Never changed or deleted: old games show it."""

    key = models.SlugField(unique=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.key


class PendingPack(models.Model):
    """A pack or a picture between its upload and its save: too big for a field or a session."""

    token = models.CharField(max_length=32, unique=True)
    data = models.BinaryField()
    uploaded_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.token
