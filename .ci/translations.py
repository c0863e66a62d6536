"""Keep each app's Thai catalog in step with its source and templates.

    python .ci/translations.py [APP ...]   add new strings, drop dead ones, compile
    python .ci/translations.py --check     fail on a missing, dead or broken translation

Django's makemessages would need GNU gettext, and would pool all of templates/ in one catalog.
"""

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
APPS = {
    "lifecycle": ROOT / "lifecycle",
    **{
        app: ROOT / "gameplay" / app
        for app in ("sheets", "learning", "tables", "classroom", "site")
    },
}
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_noop": None} | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")
}


def sources(app: str) -> Iterator[str]:
    for path in sorted(APPS[app].rglob("*.py")):
        yield path.read_text("utf-8")
    templates = list((ROOT / "templates" / app).rglob("*.*"))
    if (
        app == "site"
    ):  # Django looks for its error pages and admin overrides outside any app's folder.
        templates += [*ROOT.glob("templates/*.html"), *ROOT.glob("templates/admin/*.html")]
    templates += ROOT.glob(f"templates/admin/{app}/**/*.html")
    for path in sorted(templates):
        yield "\n".join(line.strip() for line in templatize(path.read_text("utf-8")).splitlines())


def updated(app: str, old: Catalog) -> Catalog:
    new = Catalog(locale="th", project="Parasite Islands", fuzzy=False, header_comment="#")
    new.creation_date = new.revision_date = old.creation_date
    for source in sources(app):
        for _, text, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            known = old.get(text, context)
            blank = "" if isinstance(text, str) else ("",)
            new.add(text, known.string if known else blank, context=context)
    return new


def faults(old: Catalog, new: Catalog) -> Iterator[str]:
    for message in new:
        thai = message.string if isinstance(message.string, str) else "".join(message.string or ())
        if message.id and not thai:
            yield f"no Thai for {message.id!r}"
    for message in old:
        if message.id and not new.get(message.id, message.context):
            yield f"unused: {message.id!r}"
    for message, errors in new.check():
        yield f"{message.id!r}: {errors[0]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=list(APPS))
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    found = []
    for app in options.apps:
        path = APPS[app] / "locale/th/LC_MESSAGES/django.po"
        old = read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog()
        new = updated(app, old)
        found += [f"{app}: {fault}" for fault in faults(old if options.check else new, new)]
        if len(new) and not options.check:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
                write_po(po, new, width=0, sort_output=True)
                write_mo(mo, new)
    print("\n".join(found) or "Every string has its Thai.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
