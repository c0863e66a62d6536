"""Turns an upload into a small WebP made by us, so nothing but its pixels reaches a player."""

from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image

from lifecycle.apart import TooCostlyError, call_apart
from lifecycle.thumbnails import opened, thumbnail

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 25
# Decoding more keeps Python's lock, and takes the server's memory, for longer than a move can wait.
MAX_PIXELS_IN_PROCESS = 1_000_000
MAX_MEGABYTES_TO_DECODE = 800
UPLOAD_PREFIX = "upload-"


def shipped_art() -> list[str]:
    folder = Path(finders.find("lifecycle/art") or "")
    return sorted(path.stem for path in folder.glob("*.svg"))


def picture_key(data: bytes) -> str:
    return UPLOAD_PREFIX + sha256(data).hexdigest()[:24]


def clean_picture(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        message = _("This file is larger than %(limit)d MB. Choose a smaller picture.")
        raise ValidationError(message % {"limit": MAX_MEGABYTES})
    try:
        # Opening reads only the header, so the size is known before any pixel is decoded.
        with opened(data) as image:
            pixels = image.width * image.height
        if pixels > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        if pixels > MAX_PIXELS_IN_PROCESS:
            return call_apart(thumbnail, data, MAX_MEGABYTES_TO_DECODE)
        return thumbnail(data)
    except TooCostlyError:
        message = _("This picture takes too much time or memory to read. Choose a smaller one.")
        raise ValidationError(message) from None
    except Image.DecompressionBombError:
        message = _("This picture has more than %(limit)d million pixels. Choose a smaller one.")
        raise ValidationError(message % {"limit": MAX_MEGAPIXELS}) from None
    except (OSError, SyntaxError, ValueError):
        message = _("This file is not a PNG, JPEG or WebP picture, or it is damaged.")
        raise ValidationError(message) from None
