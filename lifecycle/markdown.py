"""An editor's Markdown as safe HTML."""

import re
from functools import lru_cache
from unicodedata import category

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

_THAI = re.compile(r"[\u0e01-\u0e5b\u200b]")  # U+200B may stand between Thai words.
_LONGEST_MARK = 3  # A longer run of marks is a blank to fill in.
_STARTS_WITH_A_DOMAIN = re.compile(r"([^\s/?#:@.]+\.)+[^\W\d_]{2,}(:\d+)?([/?#]|$)")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """A browser would look for "www.cdc.gov/dpdx" within our own site."""
        return super().normalizeLink(f"https://{url}" if _STARTS_WITH_A_DOMAIN.match(url) else url)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark looks for a space outside a mark, but a Thai word may end at any letter."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    if (length := state.pos - start) <= _LONGEST_MARK:
        before = state.src[start - 1] if start else " "
        after = state.src[state.pos] if state.pos < state.posMax else " "
        for mark in state.delimiters[-length:]:
            if _THAI.match(before) and not after.isspace() and category(after) not in {"Pe", "Pf"}:
                mark.open = True
            if _THAI.match(after) and not before.isspace() and category(before) not in {"Ps", "Pi"}:
                mark.close = True
    return True


# Raw HTML stays text. Pictures are off, so that no lesson asks another host for anything, and
# headings too, since a text sits under the page's own.
_PARSER = _Parser("commonmark", {"html": False}).disable(["image", "heading", "lheading"])
_PARSER.inline.ruler.at("emphasis", _emphasis)
_INLINE = {"a", "br", "code", "em", "strong"}
_BLOCK = _INLINE | {"blockquote", "hr", "li", "ol", "p", "pre", "ul"}


@lru_cache(maxsize=2048)
def render(text: str | None) -> SafeString:
    return _cleaned(_PARSER.render(text or ""), _BLOCK)


@lru_cache(maxsize=2048)
def render_inline(text: str | None) -> SafeString:
    """One line, with no paragraph around it."""
    return _cleaned(_PARSER.renderInline(text or ""), _INLINE)


def _cleaned(html: str, tags: set[str]) -> SafeString:
    return mark_safe(
        nh3.clean(
            html,
            tags=tags,
            attributes={"a": {"href", "title"}, "ol": {"start"}},
            url_schemes={"http", "https", "mailto"},
        )
    )
