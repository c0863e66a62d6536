"""`python -m tests.releases.make` writes this release's folder. A released one never changes."""

import gzip
import os
from importlib.metadata import version
from pathlib import Path

import django


def main():
    os.environ.pop("TEST_SERVER", None)
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_DATABASE_URL": ""}
    django.setup()

    from gameplay.rules.record import write_record
    from gameplay.site.backups.backup import save_backup
    from gameplay.site.cli import set_up
    from lifecycle.pack.import_export import export_pack
    from tests.releases.school import build_school, write_facts

    folder = Path(__file__).with_name(version("parasite-islands"))
    folder.mkdir(exist_ok=True)
    set_up()
    finished = build_school()
    write_facts(folder / "facts.json")
    save_backup(folder / "backup.zip")
    (folder / "record.json").write_text(write_record(finished.game()), "utf-8")
    (folder / "pack.json.gz").write_bytes(gzip.compress(export_pack(), mtime=0))
    print(folder, sum(file.stat().st_size for file in folder.iterdir()) // 1000, "KB")


if __name__ == "__main__":
    main()
