"""Making the bots' moves on the table: one at a time, or all that are left."""

from random import Random

from appledial.errors import Refused, retry_after_repair
from appledial.table.table import Table
from appledial.wording.waiting import CANNOT_SKIP


def make_move(table: Table, rng: Random) -> None:
    """`rng` is for the bot's decisions. Her rolls come from the table's own die."""
    game = table.current()
    assert game.rules.bot_move is not None
    move = game.rules.bot_move(game.state, rng, table.rng, table.settings.preferences.bot_skill)
    retry_after_repair(table.play)(move)


def only_bots_are_left(table: Table) -> bool:
    if not table.playing:
        return False
    state = table.current().state
    return all(state.players[seat].bot for seat in state.living)


def skip_to_end(table: Table) -> None:
    """Let the bots play the game out at once. The table sees only how it ends."""
    if not only_bots_are_left(table):
        raise Refused(CANNOT_SKIP)
    rng = Random(table.rng.getrandbits(64))
    with table.changed.batch():
        while table.playing:
            make_move(table, rng)
