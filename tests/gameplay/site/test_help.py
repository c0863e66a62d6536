import re

import pytest
from django.core.management import get_commands, load_command_class

from gameplay.site import cli


@pytest.fixture
def ask(monkeypatch, capsys):
    def ask(*arguments, language="en_US.UTF-8"):
        monkeypatch.setenv("LC_ALL", language)
        monkeypatch.setattr("sys.argv", ["/opt/bin/parasite-islands", *arguments])
        cli.main()
        return capsys.readouterr().out

    return ask


def usages(text):
    return re.findall(r"^  (\w+)(.*)", text, re.MULTILINE)


@pytest.mark.parametrize("word", ["--help", "-h", "help"])
def test_the_help_lists_our_commands_and_not_djangos(ask, word):
    text = ask(word)
    apps = ("gameplay", "lifecycle")
    ours = {name for name, app in get_commands().items() if app.startswith(apps)}
    assert text.startswith("Usage: parasite-islands [COMMAND]")
    assert {name for name, _ in usages(text)} == ours | {"changepassword"}


def test_each_command_takes_the_options_that_the_help_shows(ask):
    shown = [
        (name, option)
        for name, rest in usages(ask("--help"))
        for option in re.findall(r"--[\w-]+", rest)
    ]
    assert ("serve", "--no-browser") in shown
    for name, option in shown:
        parser = load_command_class(get_commands()[name], name).create_parser("", name)
        assert option in re.findall(r"--[\w-]+", parser.format_help()), name


def test_a_thai_terminal_gets_the_help_in_thai(ask):
    text = ask("--help", language="th_TH.UTF-8")
    sentences = [line for line in text.splitlines() if line and not usages(line)]
    assert usages(text) == usages(ask("--help"))
    assert [line for line in sentences if not re.search("[ก-ฮ]", line)] == []


def test_one_command_still_has_its_own_help(ask):
    assert "--knows" in ask("help", "simulate")
