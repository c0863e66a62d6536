"""Turns the bytes of a file into a pack that is whole in itself, without asking the database."""

import base64
import json
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image

from lifecycle.pack.errors import PackError, fault, within
from lifecycle.pack.format import FORMAT, MAX_BYTES, MAX_MEGABYTES, SECTIONS, Item, Pack
from lifecycle.pack.items import read_list, read_object
from lifecycle.pictures import UPLOAD_PREFIX, clean_picture, picture_key
from lifecycle.thumbnails import STORED_SIDE


def read_pack(data: bytes) -> Pack:
    raw = _parsed(data)
    version = raw.get("format") if isinstance(raw, dict) else None
    if type(version) is not int or version < 1:
        raise PackError(_('This file is not a content pack: it does not say "format": 1.'))
    if version > FORMAT:
        raise PackError(
            _("This pack was made by a newer Parasite Islands. Upgrade this site to import it.")
        )
    read_object(raw, "", ["format", *SECTIONS, "pictures"], required=SECTIONS)
    items = {
        section: read_list(shape, raw[section], section) for section, shape in SECTIONS.items()
    }
    _check_references(items)
    return Pack(items, _pictures(raw.get("pictures", {}), items))


def _parsed(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise PackError(_("A pack can be at most %(limit)d MB.") % {"limit": MAX_MEGABYTES})
    try:
        # Given bytes, json tells UTF-8 from UTF-16 and UTF-32, with or without a BOM.
        return json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise PackError(_("This file is not a content pack, or is not saved as UTF-8.")) from error
    except json.JSONDecodeError as error:
        message = _(
            "Line %(line)d, column %(column)d: this is not valid JSON. "
            "Look for a missing or extra comma, quote or bracket."
        )
        raise PackError(message % {"line": error.lineno, "column": error.colno}) from error
    except (RecursionError, ValueError) as error:
        raise PackError(_("This file has a number too long or brackets too deep.")) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last, and lose what someone typed in the first."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            key = fields.get("key")
            place = within(key[:50] if isinstance(key, str) else "", name[:50])
            raise PackError(fault(place, _("This comes twice.")))
        fields[name] = value
    return fields


def _check_references(items: dict[str, list[Item]]) -> None:
    keys = {section: {item["key"] for item in items[section]} for section in SECTIONS}
    for cycle in items["cycles"]:
        for rows, shape in SECTIONS["cycles"].lists.items():
            for row in cycle[rows]:
                for name, section in shape.references.items():
                    if row[name] is not None and row[name] not in keys[section]:
                        place = within("cycles", cycle["key"], rows, row[shape.identity][:50], name)
                        cause = _("The pack has no “%(key)s” in its %(section)s.")
                        names = {"key": row[name][:50], "section": section}
                        raise PackError(fault(place, cause % names))


def _pictures(raw: object, items: dict[str, list[Item]]) -> dict[str, bytes]:
    """Only those in use are decoded and kept."""
    given = read_object(raw, "pictures", known=raw if isinstance(raw, dict) else ())
    pictures = {}
    for section in SECTIONS:
        for item in items[section]:
            key = item["art"]
            if key.startswith(UPLOAD_PREFIX) and key not in pictures:
                if key not in given:
                    cause = _("The pack has no “%(key)s” in its %(section)s.")
                    place = within(section, item["key"], "art")
                    raise PackError(fault(place, cause % {"key": key, "section": "pictures"}))
                pictures[key] = _picture(key, given[key])
    return pictures


def _picture(key: str, text: Any) -> bytes:
    """Keeps the bytes: another encoder would give others, and so another key."""
    place = within("pictures", key)
    try:
        data = base64.b64decode(text, validate=True)
    except (TypeError, ValueError) as error:
        raise PackError(fault(place, _("This must be a picture in base64."))) from error
    try:
        clean_picture(data)
    except ValidationError as error:
        raise PackError(fault(place, " ".join(error.messages))) from error
    with Image.open(BytesIO(data)) as image:
        is_still_webp = image.format == "WEBP" and not getattr(image, "is_animated", False)
        if not is_still_webp or max(image.size) > STORED_SIDE:
            cause = _("A pack’s picture must be a still WebP of at most %(side)d pixels a side.")
            raise PackError(fault(place, cause % {"side": STORED_SIDE}))
    if picture_key(data) != key:
        cause = _("This picture does not match its key, which should be “%(key)s”.")
        raise PackError(fault(place, cause % {"key": picture_key(data)}))
    return data
