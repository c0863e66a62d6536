"""What others may rely on, as data, and what a later release has broken of it."""

import argparse
import ast
import dataclasses
import inspect
import json
import pkgutil
import re
from enum import Enum
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from django.apps import apps
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import gameplay.rules

SURFACES = Path(__file__).with_name("surfaces")
ROOT = Path(__file__).parents[2]
OURS = ("gameplay", "lifecycle")
VARIABLE = re.compile(r"PARASITE_ISLANDS_[A-Z_]+|DATABASE_URL")
MODULE_ENTRIES = {"gameplay.site.settings": "INSTALLED_APPS", "gameplay.site.asgi": "application"}


def describe():
    return {
        "urls": sorted({path for route, _view in routes() for path in _paths(route)}),
        "commands": {
            name: _command(load_command_class(app, name))
            for name, app in get_commands().items()
            if app.startswith(OURS)
        },
        "rules": {module.__name__: _module(module) for module in _rules_modules()},
        "models": {
            model._meta.label: sorted(
                field.name for field in (*model._meta.fields, *model._meta.many_to_many)
            )
            for model in apps.get_models()
            if model.__module__.startswith(OURS)
        },
        "environment": _variables(),
        "entry_points": _entry_points(),
    }


def write_surface(release):
    text = json.dumps(describe(), sort_keys=True, separators=(",", ":"))
    (SURFACES / f"{release}.json").write_text(text + "\n", "utf-8")


def breaks(released, current, where=""):
    """A line for each thing that worked in `released` and would not in `current`."""
    if isinstance(released, list):
        yield from (f"{where}: {item} is gone" for item in released if item not in current)
    elif isinstance(released, dict):
        for key, value in released.items():
            if key not in current:
                yield f"{where}: {key} is gone"
            elif key == "(parameters)":
                yield from _broken_calls(value, current[key], where)
            else:
                yield from breaks(value, current[key], f"{where}/{key}")
    elif released != current:
        yield f"{where}: {released} became {current}"


def routes(patterns=None, prefix=""):
    """Each whole route, with its view."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route, entry.callback


def _broken_calls(released, current, where):
    """A parameter is its name, its position if it has one, and whether it is required."""
    now = {name: (position, required) for name, position, required in current}
    for name, position, required in released:
        if name not in now:
            yield f"{where}: {name} is gone"
            continue
        new_position, now_required = now.pop(name)
        if position not in (None, new_position):
            yield f"{where}: {name} has moved"
        if now_required and not required:
            yield f"{where}: {name} is now required"
    yield from (f"{where}: {name} is new and required" for name in now if now[name][1])


def _paths(route):
    """The admin lists its apps in one pattern, which one more app would seem to break."""
    if listed := re.fullmatch(r"admin/\(\?P<app_label>(.*)\)/\$", route):
        return [f"admin/{app}/" for app in listed[1].split("|")]
    return [_unnamed(route)]


def _unnamed(route):
    """What a view calls its arguments is no part of an address."""
    return re.sub(r"(?<!\?P)<(?:(\w+):)?\w+>", lambda found: f"<{found[1] or 'str'}>", route)


def _command(command):
    djangos = BaseCommand().create_parser("", "")._option_string_actions
    return _parser(command.create_parser("", ""), set(djangos))


def _parser(parser, inherited):
    parameters, choices, switches, subcommands = [], {}, [], {}
    positionals = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        position = positionals.index(action) if action in positionals else None
        for name in action.option_strings or [action.dest]:
            if name in inherited:
                continue
            parameters.append([name, position, action.required])
            if action.choices:
                choices[name] = sorted(map(str, action.choices))
            if action.nargs == 0:
                switches.append(name)
        if isinstance(action, argparse._SubParsersAction):
            subcommands = {name: _parser(sub, inherited) for name, sub in action.choices.items()}
    return {
        "(parameters)": parameters,
        "choices": choices,
        "switches": switches,
        "subcommands": subcommands,
    }


def _rules_modules():
    found = pkgutil.walk_packages(gameplay.rules.__path__, "gameplay.rules.")
    return [gameplay.rules, *(import_module(module.name) for module in found)]


def _module(module):
    """From the source, since at run time an imported constant looks like a defined one."""
    names = []
    for node in ast.parse(Path(module.__file__).read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                names += [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
    return {name: _value(getattr(module, name)) for name in names if not name.startswith("_")}


def _value(value):
    if not inspect.isclass(value):
        return _signature(value) if inspect.isfunction(inspect.unwrap(value)) else {}
    if not value.__module__.startswith(OURS):
        return {}
    if issubclass(value, Enum):
        return {"members": {member.name: str(member.value) for member in value}}
    members = {
        name: _signature(getattr(value, name)) if inspect.isroutine(getattr(value, name)) else {}
        for base in value.__mro__
        if base.__module__.startswith(OURS)
        for name in vars(base)
        if not name.startswith("_")
    }
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        members |= {field.name: {} for field in fields if not field.name.startswith("_")}
    is_built = inspect.isfunction(value.__init__) or inspect.isfunction(value.__new__)
    return {"members": members} | (_signature(value) if is_built else {})


def _signature(function):
    if not callable(function):  # A cached property.
        return {}
    return {
        "(parameters)": [
            [
                each.name,
                position if each.kind <= each.POSITIONAL_OR_KEYWORD else None,
                each.default is each.empty
                and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD),
            ]
            for position, each in enumerate(inspect.signature(function).parameters.values())
        ]
    }


def _variables():
    """Those named by a whole string in the code: a mention in a message reads nothing."""
    return sorted(
        {
            node.value
            for package in OURS
            for file in (ROOT / package).rglob("*.py")
            for node in ast.walk(ast.parse(file.read_text("utf-8")))
            if isinstance(node, ast.Constant) and VARIABLE.fullmatch(str(node.value))
        }
    )


def _entry_points():
    scripts = distribution("parasite-islands").entry_points
    return [
        *(f"{script.name} = {script.value}" for script in scripts if callable(script.load())),
        *(
            f"{module}:{name}"
            for module, name in MODULE_ENTRIES.items()
            if hasattr(import_module(module), name)
        ),
    ]
