"""Where templates, static files and the guide are, and how browsers learn of a change."""

import hashlib
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries them in bundled/; a checkout has them at its top level. Directly inside this app,
# Django would find each twice, and a template that overrides the admin's would extend itself.
_ROOT = _HERE / "bundled" if (_HERE / "bundled").is_dir() else _HERE.parent.parent
TEMPLATE_FOLDER = _ROOT / "templates"
STATIC_FOLDER = _ROOT / "static"
DOCS_FOLDER = _ROOT / "docs"


def static_url() -> str:
    """A prefix that changes with the files, so phones cache them and nothing needs collecting."""
    digest = hashlib.sha256()
    for path in sorted(STATIC_FOLDER.rglob("*.*")):
        digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:8]}/"
