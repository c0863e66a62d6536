"""docs/nginx.conf itself, with only its name, ports and certificate changed."""

import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests import needs
from tests.faults.cluster import two_servers
from tests.faults.players import PATIENCE, Player, until
from tests.postgres import free_port
from tests.server import ROOT

pytestmark = pytest.mark.slow
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def documented(changes):
    text = (ROOT / "docs/nginx.conf").read_text("utf-8")
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, servers, https, http):
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext"
    subprocess.run(
        [*request.split(), "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key],
        check=True,
        capture_output=True,
    )
    site = documented(
        {
            "127.0.0.1:8001;": f"127.0.0.1:{servers[0].port};",
            "127.0.0.1:8002;": f"127.0.0.1:{servers[1].port};",
            "listen 443": f"listen 127.0.0.1:{https}",
            "listen 80": f"listen 127.0.0.1:{http}",
            "https://islands.example.edu": f"https://127.0.0.1:{https}",
            "/etc/ssl/islands/fullchain.pem": str(certificate),
            "/etc/ssl/islands/privkey.pem": str(key),
        }
    )
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ access_log off; {paths}\n{site} }}"
    )
    process = subprocess.Popen([needs.nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        until(lambda: process.poll() is not None or is_open(https))
        yield ssl.create_default_context(cafile=certificate)
    finally:
        process.terminate()
        process.wait()


def test_a_game_is_played_and_pushed_over_https_and_outlives_one_process(postgres, tmp_path):
    needs.nginx()
    https, http = free_port(), free_port()
    url = f"https://127.0.0.1:{https}"
    with (
        two_servers(tmp_path, postgres.new_database(), PARASITE_ISLANDS_URL=url) as servers,
        nginx(tmp_path, servers, https, http) as trust,
        httpx.Client(base_url=url, verify=trust, timeout=PATIENCE, trust_env=False) as browser,
    ):
        plain = httpx.get(f"http://127.0.0.1:{http}/play/", trust_env=False)
        assert plain.headers["location"] == f"{url}/play/"
        home = browser.get("/").raise_for_status()
        assert "Secure" in home.headers["set-cookie"]
        assert "max-age" in home.headers["strict-transport-security"]

        browser.headers.update({"X-CSRFToken": browser.cookies["csrftoken"], "Origin": url})
        player = Player(url, game=None, number=0, sessionid="")
        player.browser = browser
        player.play_again()

        def move():
            player.find_seat()
            return player.move()

        with player.screen() as screen:
            for _ in range(6):
                assert screen.reaches(until(move))
        servers[0].stop()
        with player.screen() as screen:
            assert screen.reaches(until(move))
        assert [server.errors for server in servers] == ["", ""]
