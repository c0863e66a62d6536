import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from lifecycle.shipped import load_shipped
from tests import needs
from tests.postgres import Postgres

pytest.register_assert_rewrite("tests.faults.players", "tests.releases.forms")
SHIPPED_ROWS = {}


@pytest.fixture
def content(db):
    """The shipped hosts and cycles. Their rows are kept from the first load, which is slow."""
    if not SHIPPED_ROWS:
        load_shipped()
    with connection.cursor() as cursor:
        for model in apps.get_app_config("lifecycle").get_models():
            table = model._meta.db_table
            if table not in SHIPPED_ROWS:
                cursor.execute(f"SELECT * FROM {table}")
                SHIPPED_ROWS[table] = cursor.fetchall()
            elif rows := SHIPPED_ROWS[table]:
                marks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)


@pytest.fixture(autouse=True)
def _english():
    """A request in Thai leaves its language active, which must not reach the next test."""
    with translation.override("en"):
        yield


@pytest.fixture(scope="session")
def postgres():
    needs.postgresql()
    with Postgres(fsync="off") as cluster:
        yield cluster
