"""The manual's links, pictures and commands lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import regex
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))

every_page = pytest.mark.parametrize(
    "page", [README, ROOT / "CHANGELOG.md", *MANUAL], ids=lambda page: page.name
)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """Each heading's anchor, as git hosts make it."""
    parsed = tokens(page)
    return {
        regex.sub(r"[^\w -]", "", parsed[place + 1].content.lower()).replace(" ", "-")
        for place, token in enumerate(parsed)
        if token.type == "heading_open"
    }


def local_links(page):
    """The file and the anchor of each link or picture that stays in the repository."""
    for token in tokens(page):
        for child in token.children or ():
            target = child.attrs.get("href") or child.attrs.get("src")
            if target and not (url := urlsplit(target)).scheme:
                file = (page.parent / unquote(url.path)).resolve() if url.path else page
                yield file, unquote(url.fragment)


@every_page
def test_links_and_pictures_resolve(page):
    assert [
        (file, anchor)
        for file, anchor in local_links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


def test_the_readme_links_to_every_page():
    assert set(MANUAL) <= {file for file, _ in local_links(README)}


@every_page
def test_the_scripts_and_tests_that_a_page_runs_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(r"(?<![\w/])(?:tests|\.ci)/[\w/.]*\w", text)
    paths += [module.replace(".", "/") for module in re.findall(r"-m (tests[\w.]*\w)", text)]
    assert [
        path for path in paths if not (ROOT / path).exists() and not (ROOT / f"{path}.py").exists()
    ] == []
