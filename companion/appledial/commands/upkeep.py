"""The slow work on a running table's data folder, which is done on a thread, a job at a time."""

import asyncio

import click

from appledial.errors import Refused, refusal
from appledial.store import checking
from appledial.store.connection import Damaged
from appledial.table import forgetting, repairs
from appledial.table.table import Table
from appledial.wording.announcements import NO_BACKUP

_EVERY = 0.5


async def run(table: Table) -> None:
    await _check(table)
    printed = ""
    while True:
        report = repairs.report(table.losses)
        if report and report != printed:
            click.echo(report)
        printed = report
        if table.forgetting.requests:
            await _forget(table)
        elif table.backups.due(asyncio.get_running_loop().time()):
            await _back_up(table)
        await asyncio.sleep(_EVERY)


async def _check(table: Table) -> None:
    """All of the database, so that damage is met now and not in the middle of the evening."""
    try:
        await asyncio.to_thread(checking.check_file, table.database.path)
    except Damaged:
        _repair(table)
    except Refused as why:
        _complain(table, str(why))


async def _back_up(table: Table) -> None:
    try:
        await asyncio.to_thread(table.backups.add, table.clock.now())
    except Damaged:
        _repair(table)
    except Refused as why:
        click.echo(why, err=True)
        table.announce(NO_BACKUP)


async def _forget(table: Table) -> None:
    result = await asyncio.to_thread(forgetting.rewrite_copies, table, table.forgetting.requests[0])
    if why := refusal(table.forgetting.finish, *result):
        _complain(table, why)
        await asyncio.sleep(60)  # It will be tried again, once there may be room.
    table.changed.send()


def _repair(table: Table) -> None:
    if why := refusal(table.database.repair):
        _complain(table, why)


def _complain(table: Table, why: str) -> None:
    click.echo(why, err=True)
    table.announce(why)
