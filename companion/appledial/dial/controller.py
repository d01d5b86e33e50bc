"""Chooses the screen that the dial shows, and carries out the dial's answers.

A lesson's slide comes first, then an open menu page, then any notice that a damaged database was
repaired, and then the screen that the game is waiting at, which is called its step.
"""

from appledial.dial.join_codes import pairing_code
from appledial.dial.main_menu import ending, main_menu, resume
from appledial.dial.navigation import Navigation
from appledial.dial.setup_menu import choose_game
from appledial.dial.slides import slide
from appledial.dial.words import HOLD_FOR_MENU
from appledial.errors import NotSaved, Refused
from appledial.steps.prompter import Prompter
from appledial.steps.screens import Screen, show
from appledial.table import repairs
from appledial.table.game import Game
from appledial.wording import coach, patter
from appledial.wording.slides import DIAL_OFFER
from appledial_firmware.protocol import Answer, Hold, Icon, Show
from appledial_languages import NOTHING, Message, in_a_row, msg

# Shown while the host has chosen to play in the browser, and not on the dial.
_PLAY_IS_ON_SCREEN = show(
    None,
    title=msg("On screen"),
    caption=msg("The host has moved play there."),
    picture=Icon("phone"),
    hint=HOLD_FOR_MENU,
)


class DialController:
    def __init__(self, nav: Navigation) -> None:
        self._nav = nav
        self._table = nav.table
        self._link = nav.link
        self._prompter = Prompter()
        self._last_game = self._table.game
        self._last_announcement = self._table.announcer.count
        self._refusal = NOTHING
        """Why the dial's last answer was refused, until that has been shown."""
        self._tips_given: set[coach.Tip] = set()
        self._last_remark: patter.Remark | None = None
        if self._table.playing and self._play_is_on_dial:
            open_resume_page = nav.link_to(resume)
            open_resume_page()

    @property
    def _play_is_on_dial(self) -> bool:
        return self._table.settings.preferences.device == "dial"

    @property
    def in_menu(self) -> bool:
        return self._link.connected and self._play_is_on_dial and self._nav.page is not None

    def refresh(self, step: Screen | None) -> None:
        """After any change, give the link the prompt that the dial should show now."""
        before = self._last_game
        after = self._table.game
        self._last_game = after
        if self._page_is_stale(before, after):
            self._nav.close()
        if _game_id(before) != _game_id(after):
            self._tips_given.clear()
        screen = self._screen(step)
        note = self._take_note()
        if screen is step:
            note = in_a_row(note, self._take_remark(), self._take_tip())
        just_started = self._link.prompt is None
        if just_started or _was_undo(before, after):
            # Silence this step: a restart or an undo has brought it back, so its sound was heard.
            self._prompter.last_sound_key = (step or screen).sound_key
        self._prompter.set_screen(screen, self._table.settings.language, note)
        self._link.prompt = self._prompter.prompt

    def _take_note(self) -> Message:
        """The refusal or the new announcement to show on top of the screen, once."""
        announcer = self._table.announcer
        note = self._refusal
        if not note and announcer.count != self._last_announcement:
            note = announcer.text
        self._refusal = NOTHING
        self._last_announcement = announcer.count
        return note

    def _take_remark(self) -> Message:
        """What a bot has just said, once. At a bite it is dropped, as it would hide the scores."""
        game = self._table.current()
        remark = patter.remark(game.state)
        is_new = remark != self._last_remark
        self._last_remark = remark
        if remark and is_new and not game.showing:
            return remark.quoted
        return NOTHING

    def _take_tip(self) -> Message:
        """A practice round's tip for this step, once. It waits until a spin has been seen."""
        game = self._table.current()
        tip = coach.tip(game.state)
        if tip is None or tip in self._tips_given or game.showing == "reel":
            return NOTHING
        self._tips_given.add(tip)
        return tip.short_text

    def _page_is_stale(self, before: Game | None, after: Game | None) -> bool:
        if _game_id(before) != _game_id(after):
            return True
        if self._nav.is_at(resume) and before is not after:
            return True  # Someone has played on without the dial.
        # A dial that has shut down must not be told to do so again when it is next switched on.
        prompt = self._link.prompt
        return isinstance(prompt, Show) and prompt.power_off and not self._link.connected

    def _screen(self, step: Screen | None) -> Screen:
        if self._nav.lesson.slides:
            return slide(self._nav.lesson)
        if self._nav.page:
            try:
                return self._nav.page()
            except Refused:  # What the page was about has gone.
                self._nav.close()
        if self._table.settings.has_losses_to_report:
            return self._repair_notice()
        if step is None:
            return ending(self._nav) if self._table.game else choose_game(self._nav)
        if not self._play_is_on_dial:
            return _PLAY_IS_ON_SCREEN
        player_uses_phone = step.player_name in self._nav.places.on_phones()
        shown_on_dial_too = "dial" in step.also_on
        if player_uses_phone and not shown_on_dial_too:
            caption = msg("Playing on a phone.")
            return show(
                None,
                who=step.player_name,
                caption=caption,
                picture=Icon("phone"),
                hint=HOLD_FOR_MENU,
            )
        return step

    def _repair_notice(self) -> Screen:
        """Lost data is reported on the dial too, since it may be the only screen in the room."""
        settings = self._table.settings
        return show(
            settings.acknowledge_losses,
            title=msg("Damage repaired"),
            caption=repairs.describe_losses(settings.losses),
            hint=msg("press: go on"),
        )

    def answer(self, message: Answer | Hold) -> None:
        table = self._table
        game_before = _game_id(table.game)
        try:
            if isinstance(message, Hold) and self._nav.lesson.slides:
                self._prompter.close_question()
                self._nav.lesson.end()
            elif isinstance(message, Hold):
                self._prompter.close_question()
                open_menu = self._nav.link_to(main_menu)
                open_menu()
            else:
                self._prompter.answer(message.id, message.value)
            if table.game and table.game.id != game_before:
                table.settings.prefer(device="dial")  # A game begun on the dial is played on it.
                self._offer_slides()
        except NotSaved as failure:
            table.announcer.say(failure.message)
        except Refused as refusal:
            self._refusal = refusal.message

    def _offer_slides(self) -> None:
        """Add to the news of who goes first. In a practice round, the first tip needs the room."""
        table = self._table
        if self._nav.lesson.offered_to() and not table.current().state.header.practice:
            table.announcer.say(in_a_row(table.announcer.text, DIAL_OFFER))

    def leave_resume_page(self) -> None:
        if self._nav.is_at(resume):
            self._nav.close()

    def accept_pairing_code(self, code: str) -> bool:
        """A pairing code works only while the dial is showing it."""
        showing = self._link.connected and self._nav.is_at(pairing_code)
        return showing and self._nav.pairing.accept(code)

    def renew_pairing_code(self) -> None:
        self._nav.pairing.renew()


def _game_id(game: Game | None) -> int | None:
    return game.id if game else None


def _was_undo(before: Game | None, after: Game | None) -> bool:
    if before is None or after is None:
        return False
    return before.id == after.id and len(after.moves) < len(before.moves)
