"""What each of the host's messages does."""

from datetime import datetime, timedelta
from typing import assert_never

from appledial.errors import Refused, again_after_repair
from appledial.games import rulebook, seats
from appledial.games.rotten import dealt_moves, real_cards, scoring
from appledial.lobby import starting
from appledial.players import phone_seats, places, renaming, seating
from appledial.room import Room
from appledial.shelf import editing, guest_cards
from appledial.table import mending
from appledial.table.table import Table
from appledial.upkeep import forgetting
from appledial.views.shapes import Giving, Weighed
from appledial.web import actions


@again_after_repair
def perform(room: Room, viewer: object, action: actions.HostAction) -> object:
    table = room.table
    match action:
        case actions.Ping():
            pass
        case actions.Answer() | actions.Lift() if room.step.screen and not room.host_holds_step:
            raise Refused("That step is being taken on a phone.")
        case actions.Answer():
            room.answer(action.prompt, action.value)
        case actions.Lift():
            room.lift(viewer)
        case actions.Cover():
            room.cover(viewer)
        case actions.Pause():
            room.pause(viewer, action.on)
        case actions.SetClock():
            if room.address.standalone:  # A laptop has a clock of its own.
                table.set_clock(datetime(1970, 1, 1) + timedelta(seconds=action.seconds))
        case actions.AddPlayer():
            seating.add_player(table, action.name, action.bot)
        case actions.RemovePlayer():
            seating.remove_player(table, action.name)
        case actions.Rename():
            renaming.rename(table, action.name, action.to, action.same_person)
        case actions.PlayOn():
            seating.play_on(table)
        case actions.SetBirthday():
            return seating.set_birthday(table, action.name, action.text)
        case actions.ForgetRegular():
            forgetting.forget_regular(table, action.name)
        case actions.SettleClaim():
            phone_seats.settle_claim(table, action.code, action.grant)
        case actions.Start():
            rules = rulebook.find(action.game, action.phones)
            starting.start(table, rules, action.first, action.practice)
        case actions.AgainstBots():
            starting.against_bots(table, action.practice)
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
        case actions.WeighCorrection():
            return _weighed(table, action)
        case actions.Give():
            table.play(scoring.Give(action.round, action.to))
        case actions.WeighGiving():
            questions = {
                m.to: mending.question(table, m) for m in mending.givings(table, action.round)
            }
            return [Giving(to, question) for to, question in questions.items() if question]
        case actions.ClaimEden():
            table.play(real_cards.Eden(action.name))
        case actions.MakePicker():
            table.play(scoring.MakePicker(action.name))
        case actions.Skip():
            table.check_round(action.round_key)
            table.play(dealt_moves.Skip(action.name))
        case actions.Use():
            places.use(table, action.device)
        case actions.UsePhones():
            places.choose_phones(table, rulebook.find(action.game, action.dealt), action.on)
        case actions.LetPhonesIn():
            room.let_phones_in()
        case actions.FlatPhone():
            places.set_flat(table, action.name, True)
        case actions.SetHouse():
            table.prefer(house=action.house)
        case actions.ResetBox():
            table.prefer(box=None, box_name=None)
        case actions.DeleteGame():
            forgetting.delete_game(table, action.game)
        case actions.OtherNames():
            return forgetting.other_names(table, action.name)
        case actions.Anonymise():
            forgetting.anonymise(table, action.name, action.also)
        case actions.AnswerForCopies():
            forgetting.answer_for_copies(table, action.delete)
        case actions.AcknowledgeRepair():
            table.acknowledge_losses()
        case _:
            return _on_the_shelf(table, action)
    return None


def _weighed(table: Table, action: actions.WeighCorrection) -> Weighed:
    who = ""
    if action.to != action.name:
        renaming.check(table, action.name, action.to)
        who = renaming.question(table, action.name, action.to)
    asked = mending.question(table, seats.Correct(action.name, action.points, action.poison))
    return Weighed(asked.cost if asked else "", who)


def _on_the_shelf(table: Table, action: actions.ShelfAction) -> object:
    match action:
        case actions.ChoosePack():
            with table.shelving() as packs:
                packs.choose(action.pack, action.chosen)
        case actions.RemovePack():
            with table.shelving() as packs:
                packs.remove(action.pack)
        case actions.NamePack():
            return editing.name_pack(table, action.name, action.pack)
        case actions.FindCards():
            return editing.find(table.packs, action.among, action.words, action.start)
        case actions.TryCard():
            return editing.tried(action.card)
        case actions.SaveCard():
            return editing.save(table, action.pack, action.card, action.was)
        case actions.DeleteCard():
            editing.delete(table, action.pack, action.card)
        case actions.PutBackCard():
            editing.put_back(table, action.pack, action.card)
        case actions.Ban():
            return editing.ban(table, action.card, action.on)
        case actions.PlayedCards():
            return editing.played(table, action.game)
        case actions.KeepCard():
            return editing.keep(table, action.card)
        case actions.LetGuestsAdd():
            table.prefer(guests_add=action.on)
        case actions.LeaveGuestsCardsOut():
            guest_cards.leave_out(table, action.on)
        case actions.DropGuestsCards():
            guest_cards.drop_all(table)
        case _:
            assert_never(action)
    return None
