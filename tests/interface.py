"""What a program can see of the command line: commands, flags and the keys of JSON."""

import re

import click

from kb.cli import cli

_NAMED_BY_THE_USER = ("values", "fields", "seen", "content", "check", "left_out", "bound")


def commands(group=cli, path=()):
    """Each command that runs, under its whole name, such as `import pdf`."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def options(command):
    return [param for param in command.params if isinstance(param, click.Option)]


def key_paths(data, path=""):
    """Such as `cards.*.status`. A `*` stands for an ID or a gate."""
    if isinstance(data, list):
        return {found for member in data for found in key_paths(member, path)}
    found = set()
    for key, member in data.items() if isinstance(data, dict) else ():
        below = f"{path}.{'*' if re.match(r'[A-Z]|.*/', key) else key}".lstrip(".")
        found |= {below} if key in _NAMED_BY_THE_USER else {below, *key_paths(member, below)}
    return found
