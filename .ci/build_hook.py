"""Compile the translations, and put templates, static files and the guide inside a built wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for package in ("lifecycle", "gameplay"):
            for path in Path(self.root, package).rglob("*.po"):
                with path.open("rb") as source, path.with_suffix(".mo").open("wb") as target:
                    write_mo(target, read_po(source))
        if version != "editable":
            for name in ("templates", "static", "docs/teachers.md", "docs/teachers.th.md"):
                build_data["force_include"][name] = f"gameplay/site/bundled/{name}"
