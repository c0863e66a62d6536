"""A game page names some fifty static files, and working out each address added up."""

from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.urls: dict[str | None, str] = {}

    def url(self, name: str | None) -> str:
        if name not in self.urls:
            self.urls[name] = super().url(name)
        return self.urls[name]
