"""The teacher's guide, from the Markdown that a git host shows, as the parts of a page."""

import posixpath
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote, urlsplit

import regex
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from gameplay.site.assets import DOCS_FOLDER, STATIC_FOLDER

SOURCES = {"en": "teachers.md", "th": "teachers.th.md"}
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Guide:
    title: str
    contents: list[tuple[str, str]]  # Each section's anchor and heading.
    body: SafeString


@cache
def guide_in(language: str) -> Guide:
    _, title, _, *tokens = _PARSER.parse((DOCS_FOLDER / SOURCES[language]).read_text("utf-8"))
    contents = []
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[place + 1].content
            token.attrSet("id", _anchor(heading))
            if token.tag == "h2":
                contents.append((_anchor(heading), heading))
        elif token.children and [child.type for child in token.children] == ["image"]:
            tokens[place - 1].tag = tokens[place + 1].tag = "figure"
            token.children = [_picture(token.children[0])]
        elif token.children:
            token.children = _without_outside_links(token.children)
    body = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return Guide(title.content, contents, mark_safe(body))


def _anchor(heading: str) -> str:
    """As git hosts make it, so that one link works there and here."""
    return regex.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _html(markup: str, *values: object) -> Token:
    return Token("html_inline", "", 0, content=format_html(markup, *values))


def _picture(image: Token) -> Token:
    name = str(image.attrs["src"]).removeprefix("../static/")
    # With its size known, a picture that arrives late does not push a section out of view.
    with Image.open(STATIC_FOLDER / name) as picture:
        width, height = picture.size
    return _html(
        '<a href="{0}"><img src="{0}" alt="{1}" width="{2}" height="{3}" class="{4}"></a>'
        '<figcaption aria-hidden="true">{1}</figcaption>',
        static(name),
        image.content,
        width,
        height,
        "upright" if height > width else "wide",
    )


def _without_outside_links(tokens: list[Token]) -> list[Token]:
    """The site has no other page of the manual, so a link to one becomes the name of its file."""
    kept, page = [], ""
    for token in tokens:
        if token.type == "link_open":
            page = unquote(urlsplit(str(token.attrs["href"])).path)
        if not page or token.type not in ("link_open", "link_close"):
            kept.append(token)
        elif token.type == "link_close" and page not in SOURCES.values():
            file = posixpath.normpath(f"docs/{page}")
            kept.append(_html(' <small class="manual-page">({})</small> ', file))
    return kept


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "site/guide.html", {"guide": guide_in(request.LANGUAGE_CODE)})
