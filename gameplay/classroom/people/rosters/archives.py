"""The ZIP archive that an .xlsx or .ods file is, checked before a library opens it."""

import io
import zipfile

from gameplay.classroom.people.rosters.limits import MAX_UNZIPPED_BYTES, workbook_too_large
from gameplay.classroom.people.rosters.other_formats import damaged, locked, refuse_other_archives

# More than a spreadsheet program fits in the unzipped limit, so such a file need not be parsed.
MAX_ELEMENTS = 2_000_000


def unzipped(data: bytes) -> io.BytesIO:
    """A plain copy of the archive, with no part larger than it claimed to be."""
    copy, elements = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        refuse_other_archives(archive.namelist())
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise workbook_too_large()
        for part in archive.infolist():
            if part.flag_bits & 1:
                raise locked()
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise damaged()
            with archive.open(part) as source:
                content = source.read(part.file_size)
            # No spreadsheet declares XML entities, and they can expand far past the limit.
            if b"<!ENTITY" in content.replace(b"\x00", b"") and "/media/" not in part.filename:
                raise damaged()
            elements += content.count(b"<") - content.count(b"</")
            if elements > MAX_ELEMENTS:
                raise workbook_too_large()
            plain.writestr(part.filename, content)
    return copy
