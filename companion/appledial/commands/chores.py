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
from appledial_languages import NOTHING, Message

_POLL_EVERY = 0.5
_WAIT_AFTER_DISK_FAILURE = 10.0


async def run(room: Room) -> None:
    table = room.table
    _print_repairs(table)
    await _check_database(table)
    while True:
        failure = table.database.failure
        if failure:  # A repair or a restore has failed, and left no database open.
            await asyncio.sleep(_WAIT_AFTER_DISK_FAILURE)
            # A full disk may have room by now, but a file that cannot be read at all will stay so.
            if failure.obstacle != "damaged":
                why_refused(table.database.repair)  # A refusal is ignored: the loop tries again.
        elif room.anonymiser.progress.requests:
            await _anonymise_copies(room)
        elif table.backups.is_due(asyncio.get_running_loop().time()):
            await _back_up(table)
        await asyncio.sleep(_POLL_EVERY)


def _print_repairs(table: Table) -> None:
    """Print the notice of each repair once, so that it outlasts the notice on the pages."""
    printed = NOTHING

    def print_if_new() -> None:
        nonlocal printed
        report = repairs.report(table.settings.losses)
        if report and report != printed:
            click.echo(str(report))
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
        _complain(table, failure.message)


async def _back_up(table: Table) -> None:
    """Make a backup. If the database is damaged, repair it and try once more.

    Only once, because each repair keeps the damaged file, and endless repairs would fill the disk.
    """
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
    """Take one person's names out of the database's copies, for the oldest unfinished request."""
    anonymiser = room.anonymiser
    names = anonymiser.progress.requests[0]
    try:
        found, not_rewritten = await asyncio.to_thread(anonymiser.rewrite_copies, names)
        anonymiser.progress.finish_request(found, not_rewritten)
    except Refused as why:
        is_already_announced = room.table.announcer.text == why.message
        if not is_already_announced:
            _complain(room.table, why.message)
        await asyncio.sleep(_WAIT_AFTER_DISK_FAILURE)
    room.table.changed.send()


def _complain(table: Table, why: Message) -> None:
    click.echo(str(why), err=True)
    table.announcer.say(why)
