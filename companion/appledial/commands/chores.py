"""The slow work on a running table's data folder: checking it, backing it up, and anonymising.

Each job runs on a thread, and only one runs at a time.
"""

import asyncio

import click

from appledial.errors import Refused, why_refused
from appledial.room.room import Room
from appledial.store import integrity
from appledial.store.database_file import Damaged
from appledial.table import repairs
from appledial.table.table import Table
from appledial.wording.notices import NO_BACKUP

_POLL_EVERY = 0.5
_WAIT_AFTER_DISK_FAILURE = 10.0


async def run(room: Room) -> None:
    table = room.table
    _print_repairs(table)
    await _check_database(table)
    while True:
        failure = table.database.failure
        if failure:  # A repair could not be finished. Perhaps the disk has room by now.
            await asyncio.sleep(_WAIT_AFTER_DISK_FAILURE)
            if failure.obstacle != "damaged":
                why_refused(table.database.repair)
        elif room.anonymiser.progress.requests:
            await _anonymise_copies(room)
        elif table.backups.is_due(asyncio.get_running_loop().time()):
            await _back_up(table)
        await asyncio.sleep(_POLL_EVERY)


def _print_repairs(table: Table) -> None:
    """Print each repair's notice once, so that the terminal keeps it after the page's has gone."""
    printed = ""

    def print_if_new() -> None:
        nonlocal printed
        report = repairs.report(table.settings.losses)
        if report and report != printed:
            click.echo(report)
        printed = report

    print_if_new()
    table.changed.watch(print_if_new)


async def _check_database(table: Table) -> None:
    """Read the whole database, so that damage is found now and not in the middle of the evening."""
    try:
        try:
            await asyncio.to_thread(integrity.check_file, table.database.path)
        except Damaged:
            table.database.repair()
    except Refused as failure:
        _complain(table, str(failure))


async def _back_up(table: Table) -> None:
    """Repairs at most once, so that no fault can fill the disk with damaged files."""
    table.database.checkpoint_log()
    try:
        try:
            await asyncio.to_thread(table.backups.add, table.clock.now())
        except Damaged:
            table.database.repair()
            await asyncio.to_thread(table.backups.add, table.clock.now())
    except Refused as why:
        click.echo(why, err=True)
        table.announcer.say(NO_BACKUP)


async def _anonymise_copies(room: Room) -> None:
    anonymiser = room.anonymiser
    names = anonymiser.progress.requests[0]
    try:
        found, not_rewritten = await asyncio.to_thread(anonymiser.rewrite_copies, names)
        anonymiser.progress.finish_request(found, not_rewritten)
    except Refused as why:
        if room.table.announcer.text != str(why):
            _complain(room.table, str(why))
        await asyncio.sleep(_WAIT_AFTER_DISK_FAILURE)
    room.table.changed.send()


def _complain(table: Table, why: str) -> None:
    click.echo(why, err=True)
    table.announcer.say(why)
