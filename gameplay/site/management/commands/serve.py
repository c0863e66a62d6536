import contextlib
import errno
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from gameplay.classroom.joining.addresses import listening
from gameplay.classroom.staff.first_admin import first_admin_path
from gameplay.site.network import listen
from gameplay.site.tuning import tune_process
from gameplay.tables.push.hub import hub
from lifecycle.terminal import terminal_language


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # Or Ctrl-C would wait for streams, which never end.
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Serve the site. This is what runs when no subcommand is given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *, host: str, port: int, no_browser: bool, **options: Any) -> None:
        with translation.override(terminal_language()):
            listener = self.listen(host, port)
            listening.address, port = listener.getsockname()[:2]
            first_page = self.announce(port)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        config = uvicorn.Config(
            "gameplay.site.asgi:application",
            log_level="warning",
            access_log=False,
            lifespan="on",
            ws="none",
            proxy_headers=bool(settings.PROXIES),
            forwarded_allow_ips=settings.PROXIES,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        with contextlib.suppress(KeyboardInterrupt):
            config.load()
            tune_process()
            Server(config).run([listener])

    def listen(self, host: str, port: int) -> socket.socket:
        if not 0 <= port <= 65535:
            raise CommandError(_("The port must be a number from 0 to 65535."))
        try:
            return listen(host, port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                message = _(
                    "Port %(port)s is already in use. Parasite Islands may be running already; "
                    "if not, choose another port: parasite-islands serve --port %(other)s"
                ) % {"port": port, "other": port + 1}
            else:
                message = _("Cannot listen on %(address)s: %(cause)s") % {
                    "address": f"{host}:{port}",
                    "cause": error.strerror,
                }
            raise CommandError(message) from error

    def announce(self, port: int) -> str:
        """Print where the site is, and return the page to open."""
        here = f"http://{listening.name}:{port}"
        lines = [_("Parasite Islands is running. Press Ctrl-C to stop it."), ""]
        lines.append(_("On this computer: %s") % f"{here}/")
        if settings.PUBLIC_HOST:
            here = f"https://{settings.PUBLIC_HOST}"
            lines.append(_("Public address: %s") % f"{here}/")
        else:
            lines += [
                _("On phones on the same network: %s") % f"http://{address}:{port}/"
                for address in listening.for_phones()
            ] or [listening.why_not_for_phones()]
        lines.append(_("Data folder: %s") % settings.DATA_FOLDER)
        if path := first_admin_path():
            lines += ["", _("Create the admin with this one-time link: %s") % (here + path)]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        return here + (path or "/")
