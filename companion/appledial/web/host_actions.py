"""What each of the host's messages does."""

from typing import assert_never

from appledial.games import rulebook, seats
from appledial.games.rotten import dealt_moves, real_cards
from appledial.room import Room
from appledial.table import forgetting, phone_seats, seating, starting
from appledial.table.table import Table
from appledial.web import actions


def perform(room: Room, viewer: object, action: actions.HostAction) -> object:
    if isinstance(action, actions.StepAction):
        step(room, viewer, action)
    elif isinstance(action, actions.LineupAction):
        return _lineup(room.table, action)
    elif isinstance(action, actions.GameAction):
        _game(room, action)
    elif isinstance(action, actions.KeepingAction):
        _keeping(room.table, action)
    return None


def step(room: Room, viewer: object, action: actions.StepAction) -> None:
    match action:
        case actions.Answer():
            room.answer(action.prompt, action.value)
        case actions.Lift():
            room.lift(viewer)
        case actions.Cover():
            room.cover(viewer)


def _lineup(table: Table, action: actions.LineupAction) -> object:
    match action:
        case actions.AddPlayer():
            seating.add_player(table, action.name, action.bot)
        case actions.RemovePlayer():
            seating.remove_player(table, action.name)
        case actions.Rename():
            seating.rename(table, action.name, action.to)
        case actions.SetBirthday():
            return seating.set_birthday(table, action.name, action.text)
        case actions.ForgetRegular():
            table.save_roster(table.roster.forgetting(action.name))
        case actions.SettleClaim():
            phone_seats.settle_claim(table, action.code, action.grant)
        case _:
            assert_never(action)
    return None


def _game(room: Room, action: actions.GameAction) -> None:
    table = room.table
    match action:
        case actions.Start():
            rules = rulebook.find(action.game, action.phones)
            starting.start(table, rules, action.first, action.practice)
        case actions.Rematch():
            starting.rematch(table)
        case actions.NewGame():
            table.clear()
        case actions.Undo():
            table.undo(action.mark)
        case actions.Void():
            table.check_round(action.round_key)
            table.play(seats.Void())
        case actions.Stop():
            table.play(seats.Stop())
        case actions.Correct():
            table.play(seats.Correct(action.name, action.points, action.poison, action.eden_used))
        case actions.ClaimEden():
            table.play(real_cards.Eden(action.name))
        case actions.Skip():
            table.check_round(action.round_key)
            table.play(dealt_moves.Skip(action.name))
        case actions.Use():
            room.use(action.device)
        case _:
            assert_never(action)


def _keeping(table: Table, action: actions.KeepingAction) -> None:
    match action:
        case actions.SetHouse():
            table.prefer(house=action.house)
        case actions.ResetBox():
            table.prefer(box=None, box_name=None)
        case actions.ChoosePack():
            table.choose_pack(action.pack, action.chosen)
        case actions.RemovePack():
            table.remove_pack(action.pack)
        case actions.DeleteGame():
            forgetting.delete_game(table, action.game)
        case actions.Anonymise():
            forgetting.anonymise(table, action.name)
        case _:
            assert_never(action)
