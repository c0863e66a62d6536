"""A challenge game through its pages."""

from tests.gameplay.learning.answering import places


def panel(client, table, query=""):
    return client.get(f"/games/{table.pk}/quiz{query}")


def answer(client, table, *rights, query="?more=met"):
    """Answer as many questions as there are `rights`. Returns them."""
    asked = []
    for right in rights:
        asked.append(panel(client, table, query).context["answer"])
        url = f"/games/{table.pk}/quiz"
        client.post(url, places(asked[-1], right), headers={"HX-Request": "true"})
    return asked


def strokes(client, table):
    return panel(client, table).context["quiz"].strokes
