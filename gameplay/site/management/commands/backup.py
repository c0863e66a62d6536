from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from gameplay.site.backups.archive import BackupError
from gameplay.site.backups.backup import save_backup
from gameplay.site.backups.terminal import in_plain_words


class Command(BaseCommand):
    help = "Save everything that the site stores as one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        with in_plain_words():
            path = file.resolve()
            database = settings.DATA_FOLDER / "db.sqlite3"
            is_ours = path.parent == database.parent and path.name.startswith(database.name)
            if is_ours or path == settings.DATA_FOLDER / "secret-key":
                raise BackupError(_("The site itself uses that file. Choose another name."))
            if not path.parent.is_dir() or (path.exists() and not path.is_file()):
                raise BackupError(_("Name a file in a folder that exists, such as backup.zip."))
            save_backup(path)
            self.stdout.write(_("Saved the backup as %s") % file)
