"""What is said of a change outside the run of play: asked beforehand, told afterwards, undone."""

from collections.abc import Iterator

from appledial.games import seats
from appledial.games.names import STEVE
from appledial.games.rotten.scoring import Give
from appledial.games.rulebook import Move, State
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import Question, counted, listed

NO_UNDO = (
    "Undo cannot take back a witch's roll, a spin, a bite or a card seen."
    " A correction mends a score or gives Eden back, and a void cancels a round."
)
MOVED = {
    "dial": "Play has moved to the dial.",
    "screen": "Play has moved to the screen.",
    "phone": "Play has moved to phones.",
}
FLAT = "{} now plays with no phone."
CHARGED = "{} is back on a phone."
PHONES_IN = "Phones on this network can join."
PAIRED = "A phone has been paired as a host."
GUESTS_CARDS_EXPORTED = "The host has saved a file that shows the guests' waiting cards."
RESTORED = "A backup has been restored."
NEW_ADDRESS = "The table has a new address. Phones must scan Join address again."
NO_BACKUP = "No new backup could be kept: the disk is nearly full, or is failing."
UNSAVED = "Games are not being saved. They go when the power does."
STAY_CONNECTED = "On the Wi-Fi {}. If Android says it has no internet, choose to stay connected."
UNDID = "Undone: {}."
NEW_PHONE = "{} has a new phone."
NO_PHONE = "{} has no phone now."
NEXT_GAME = "{} is in for the next game."
SAME_AS_REGULAR = (
    "The table already knows {new}. Is {old} the same person? If so, their games are put together"
    " for good, and the phone stays. If not, {new} gets only the seat."
)
REGULAR_KEEPS = (
    "{} has played here before. If that is you, ask the host to change your name, so that your"
    " games follow it. A name that you type here starts afresh."
)
LEFT = "{} has left the table."

_MOST_NAMED = 5

_ANNOUNCED: dict[type, str] = {
    seats.Leave: LEFT.format("{move.player}"),
    seats.Rename: "{move.player} is now called {move.to}.",
    seats.Stop: "The game was ended.",
}
_ASKED: dict[type, Question] = {
    seats.Leave: Question(
        "Leave the table", "{move.player} leaves?", "{move.player} can come back to the same score."
    ),
    seats.Join: Question("Play on with {move.player}", "Play on with {move.player}?", ""),
    Give: Question("Give it to {to}", "Round {move.round} to {to}?", ""),
    seats.Correct: Question("Correct it", "Correct {move.player}?", ""),
    seats.Void: Question("Void round {round}", "Void round {round}?", ""),
    seats.Stop: Question("End the game", "End the game?", "Nobody will win it."),
}
_UNDONE: dict[type, str] = {
    seats.Join: "{move.player} joining",
    seats.Leave: "{move.player} leaving",
    seats.Rename: "the name {move.to}",
    seats.Correct: "the correction for {move.player}",
    Give: "the correction of round {move.round}",
    seats.Void: "voiding the round",
    seats.Stop: "ending the game",
}


def ask(before: State, move: Move, after: State) -> Question:
    """What a mending move would cost."""
    asked = _ASKED.get(type(move)) or WORDS[before.header.game].asked[type(move)]
    label, title, cost = (
        text.format(move=move, round=len(after.rounds), to=_given_to(move))
        for text in (asked.label, asked.title, asked.cost)
    )
    warnings = [will for will, _ in _upshots(before, move, after)]
    bot = any(player.bot and player.name == getattr(move, "player", "") for player in after.players)
    if bot or (after.ending and warnings):
        cost = ""  # It speaks of a person, in a game that goes on.
    return Question(label, title, " ".join((*warnings, cost)).strip())


def announce(before: State, move: Move, after: State) -> str:
    """What the table is told of a move. Nothing, if it is in the run of play."""
    match move:
        case seats.Join():
            deed = _arrival(after, seats.seat_of(after.players, move.player))
        case Give():
            deed = f"Corrected: round {move.round} goes to {_given_to(move)}."
        case seats.Correct():
            deed = f"Corrected: {move.player} has {listed(_corrections(before, move))}."
        case seats.Void():
            deed = ""
        case _:
            known = _ANNOUNCED.get(type(move)) or WORDS[before.header.game].announced.get(
                type(move)
            )
            if known is None:
                return ""
            deed = known.format(move=move)
    return " ".join(filter(None, (deed, *(done for _, done in _upshots(before, move, after)))))


def _arrival(state: State, seat: int) -> str:
    player = state.players[seat]
    if state.ending or not state.watching(seat):
        return f"{player.name} joins."
    if player.points >= state.targets["points"] and not state.header.practice:
        return f"{player.name} is back with enough to win, so this round is the last."
    return f"{player.name} joins, and plays from the next round."


def _given_to(move: Move) -> str:
    return (move.to or STEVE) if isinstance(move, Give) else ""


def same_person(old: str, new: str, in_game: bool) -> str:
    if in_game:
        return (
            f"Is {new} the same person as {old}? If so, past games and the birthday take the new"
            " name too. If not, only this game does."
        )
    return (
        f"Is {new} the same person as {old}? If so, past games, the birthday and the phone go with"
        " the new name. If not, only the seat does."
    )


def hand_to(names: list[str], device: str) -> str:
    first = "Hand the dial to {}" if device == "dial" else "{} plays on the host's screen"
    return first.format(names[0]) + (f", then {names[1]}." if names[1:] else ".")


def no_phone(names: list[str], device: str) -> str:
    where = "the dial" if device == "dial" else "this screen, behind a cover"
    who = listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "guest")
    return f"With no phone, {who} will play on {where}."


def reseated(back: list[str], out: list[str]) -> str:
    """Reopening a game brings back its own players, whoever has come or gone since its end."""
    said = [f"That seats {listed(back)} again."] if back else []
    return " ".join(said + ([f"{listed(out)} must join again."] if out else []))


def _upshots(before: State, move: Move, after: State) -> Iterator[tuple[str, str]]:
    """What else a mending move brings about, each as a warning and as news.

    It is read off the two states, so no rule is known here and none can be left out.
    """
    words = WORDS[before.header.game]
    voided = after.rounds != before.rounds and not isinstance(move, Give)
    if voided:
        yield f"Round {len(after.rounds)} will be void.", f"Round {len(after.rounds)} is void."
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=False)):
        if old != new or new.name == getattr(move, "player", None):
            for will, done in _for_player(before, move, after, seat):
                yield f"{new.name} {will}.", done and f"{new.name} {done}."
    if before.ending and not after.ending:
        yield "The game will go on.", "The game goes on."
    if after.ending and after.winners != before.winners:
        if who := listed([after.players[seat].name for seat in after.winners]):
            yield f"The game will go to {who}.", f"The game goes to {who}."
        else:
            yield "Nobody will win the game.", "Nobody wins the game."
    elif after.ending and not before.ending and not isinstance(move, seats.Stop):
        yield "The game will end.", "The game ends."
    elif not after.ending and (voided or after.leader != before.leader):
        name = after.players[after.leader].name
        if name != getattr(move, "player", None):
            yield f"{name} will be {words.leader}.", f"{name} is {words.leader}."


def _for_player(before: State, move: Move, after: State, seat: int) -> Iterator[tuple[str, str]]:
    old, new = before.players[seat], after.players[seat]
    if isinstance(move, seats.Void):
        point = WORDS[before.header.game].point
        score = f"{new.poison} poison" if old.poison != new.poison else counted(new.points, point)
        yield f"will go back to {score}", f"goes back to {score}"
    if isinstance(move, Give):
        cards = counted(new.points, WORDS[before.header.game].point)
        yield f"will have {cards}", f"has {cards}"
    if old.present and new.present and before.alive(old) != after.alive(new):
        yield ("will be back in", "is back in") if after.alive(new) else ("will be out", "is out")
    elif old.present and after.watching(seat) and not before.watching(seat):
        if after.in_round:
            answered = before.phase == "answer" and seat not in before.awaited
            yield f"will {'withdraw an answer, and ' * answered}sit this round out", ""
        elif new.present and not after.ending:
            number = len(after.rounds) + 1
            yield f"will sit round {number} out", f"sits round {number} out"


def _corrections(state: State, move: seats.Correct) -> list[str]:
    parts = [] if move.points is None else [counted(move.points, WORDS[state.header.game].point)]
    if move.poison is not None:
        parts.append(f"{move.poison} poison")
    if move.eden_used is not None:
        parts.append("used Eden" if move.eden_used else "Eden still to use")
    return parts


def brief(state: State, move: Move) -> str:
    """A move that can be undone, in a few words."""
    known = _UNDONE | WORDS[state.header.game].undone
    return known.get(type(move), f"the {move.__struct_config__.tag}").format(move=move)
