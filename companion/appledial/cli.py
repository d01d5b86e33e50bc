"""The `appledial` command. Each subcommand imports what it needs only when it runs."""

import io
import sys
from typing import Any

import click

from appledial.commands import deck, demo, doctor, play, replay, simulate
from appledial.errors import Refused
from appledial_firmware import __version__


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(
    cls=_Commands,
    commands=[play.play, demo.demo, replay.replay, deck.deck, doctor.doctor, simulate.simulate],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="appledial")
def main() -> None:
    """The table for Apple Dearie and Rotten Apples. Try: appledial play --sim"""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name in another script must not end the program on a console that lacks it.
        sys.stdout.reconfigure(errors="backslashreplace")
