"""What comes before any migration."""

import sys

from django.db import connection
from django.utils.translation import gettext as _

from gameplay.site.backups.archive import BackupError
from gameplay.site.backups.making import place_to_keep, save_backup
from gameplay.site.backups.terminal import in_plain_words
from gameplay.site.backups.versions import Migrations


def guard_upgrade() -> None:
    """Refuse a newer release's database, and back up an older one's. Raises `CommandError`."""
    migrations = Migrations(connection)
    if migrations.is_newer:
        with in_plain_words():
            raise BackupError(
                _(
                    "This database is from a newer version of Parasite Islands. Upgrade the "
                    "program, or restore an older backup: parasite-islands restore FILE"
                )
            )
    if migrations.is_older and connection.vendor == "sqlite":
        with in_plain_words():
            save_backup(path := place_to_keep("before-upgrade"))
            sys.stderr.write(_("The database was backed up before upgrading: %s") % path + "\n")
