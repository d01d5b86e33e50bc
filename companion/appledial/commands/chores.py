"""The slow work on a running table's data folder, which is done on a thread, a job at a time."""

import asyncio

import click

from appledial.errors import Refused, refusal
from appledial.store import checking
from appledial.store.database_file import Damaged
from appledial.table import repairs
from appledial.table.table import Table
from appledial.upkeep import forgetting
from appledial.wording.announcements import NO_BACKUP

_EVERY = 0.5
_AFTER_A_FULL_DISK = 10.0


async def run(table: Table) -> None:
    _print_repairs(table)
    await _check(table)
    while True:
        failure = table.database.failure
        if failure:
            await asyncio.sleep(_AFTER_A_FULL_DISK)
            if failure.obstacle != "damaged":
                refusal(table.database.repair)
        elif table.forgetting.requests:
            await _forget(table)
        elif table.backups.due(asyncio.get_running_loop().time()):
            await _back_up(table)
        await asyncio.sleep(_EVERY)


def _print_repairs(table: Table) -> None:
    """Each once, so that the terminal or the journal still has it after the page's notice goes."""
    printed = ""

    def print_if_new() -> None:
        nonlocal printed
        report = repairs.report(table.losses)
        if report and report != printed:
            click.echo(report)
        printed = report

    print_if_new()
    table.changed.watch(print_if_new)


async def _check(table: Table) -> None:
    """All of the database, so that damage is met now and not in the middle of the evening."""
    try:
        await asyncio.to_thread(checking.check_file, table.database.path)
    except Damaged:
        if why := refusal(table.database.repair):
            _complain(table, why)
    except Refused as failure:
        _complain(table, str(failure))


async def _back_up(table: Table) -> None:
    """It repairs once at most, so that no fault can fill the disk with damaged files."""
    table.database.fold_log()
    try:
        try:
            await asyncio.to_thread(table.backups.add, table.clock.now())
        except Damaged:
            table.database.repair()
            await asyncio.to_thread(table.backups.add, table.clock.now())
    except Refused as why:
        click.echo(why, err=True)
        table.announce(NO_BACKUP)


async def _forget(table: Table) -> None:
    names = table.forgetting.requests[0]
    try:
        table.forgetting.finish(*await asyncio.to_thread(forgetting.rewrite_copies, table, names))
    except Refused as why:
        if table.announcement != str(why):
            _complain(table, str(why))
        await asyncio.sleep(_AFTER_A_FULL_DISK)
    table.changed.send()


def _complain(table: Table, why: str) -> None:
    click.echo(why, err=True)
    table.announce(why)
