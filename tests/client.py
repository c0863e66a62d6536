"""Django's test client, which also sends the idempotency token that a page draws in each form."""

from uuid import uuid4

from django import test


def with_token(form=None):
    return {"once": uuid4().hex, **(form or {})}


class Client(test.Client):
    def post(self, path, data=None, *args, **kwargs):
        is_a_form = not isinstance(data, str | bytes)
        return super().post(path, with_token(data) if is_a_form else data, *args, **kwargs)
