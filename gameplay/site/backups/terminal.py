"""How backing up and restoring speak in a terminal."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import Error
from django.utils import translation
from django.utils.translation import gettext as _

from gameplay.site.backups.archive import BackupError
from lifecycle.terminal import terminal_language


@contextmanager
def in_plain_words() -> Iterator[None]:
    """In the terminal's language, and with a failure as a `CommandError`."""
    with translation.override(terminal_language()):
        try:
            yield
        except BackupError as error:
            raise CommandError(f"{error}\n{_('Nothing was changed.')}") from error
        except (OSError, Error, sqlite3.Error) as error:
            cause = _("A file or the database could not be used: %s") % error
            raise CommandError(f"{cause}\n{_('Nothing was changed.')}") from error
