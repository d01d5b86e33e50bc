"""The `appledial` command. Each subcommand imports what it needs only when it runs."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from appledial.errors import Refused
from appledial_firmware import __version__
from appledial_firmware.errors import Fault

_COMMANDS = ("play", "demo", "replay", "deck", "doctor", "simulate", "backup", "restore")
"""The command `play` is the function `play` in `commands/play.py`, and so on."""


class _Commands(click.Group):
    """Imports a command when it is asked for, and prints a refusal without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"appledial.commands.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, Fault) as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(
    cls=_Commands,
    # Empty commands, whose names click needs to suggest one for a mistyped command.
    commands=[click.Command(name) for name in _COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="appledial")
def main() -> None:
    """Runs games of Apple Dearie and Rotten Apples. Try: appledial play --sim"""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Do not crash if a player's name has characters that the console cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
