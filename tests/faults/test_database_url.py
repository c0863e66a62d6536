import pytest
from django.core.exceptions import ImproperlyConfigured

from gameplay.site import environment
from tests import needs
from tests.postgres import free_port
from tests.server import Server

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "url",
    [
        "nonsense",
        "mysql://me:hush@localhost/db",
        "postgres://me:hush@localhost",
        "postgres://me:hush@localhost:port/db",
        "postgres://me:hush@[/db",
    ],
)
def test_a_malformed_address_is_refused_without_showing_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        environment.postgresql(url)
    assert "hush" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match='"postgres" extra'):
        environment.postgresql("postgres://localhost/db")


def test_the_command_says_so_plainly(tmp_path):
    done = Server(tmp_path, DATABASE_URL="nonsense").run("simulate")
    assert (done.returncode, done.stderr.strip()) == (1, environment.MALFORMED)


def test_a_database_that_is_down_gets_a_plain_message(tmp_path):
    needs.postgresql()
    done = Server(tmp_path, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/db").run("simulate")
    assert done.stderr.startswith("Cannot open the database db")
