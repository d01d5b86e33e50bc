"""The words for every kind of moment that a story can tell. `history/` chooses among them."""

from collections.abc import Callable

from msgspec import Struct

from appledial_languages import Message, msg, plural


class Facts(Struct, frozen=True, kw_only=True):
    """Whom and what a moment is about. Each game gives only its own."""

    witch: str = ""
    guest: str = ""
    """The player who was offered the apple."""
    points: int = 0
    """What the face in the window was worth."""
    picker: str = ""
    winner: str = ""


class MomentWords(Struct, frozen=True):
    title: Message
    short_text: Message
    texts: tuple[Message, ...]
    """Several ways to say the same thing, so that a story does not repeat itself."""


# Apple Dearie. A guest has not seen the face, so these never say that a guest knew what it was.


def _passed_the_win(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("The one that got away"),
        msg("{guest} passed up the win", guest=facts.guest),
        (
            plural(
                "{guest} said no to {witch}. It was a {count}-point apple, and would"
                " have won the game.",
                "{guest} said no to {witch}. It was a {count}-point apple, and would"
                " have won the game.",
                facts.points,
                guest=facts.guest,
                witch=facts.witch,
            ),
            msg("One bite of this apple and {guest} had won. {guest} passed.", guest=facts.guest),
            msg(
                "{witch} held out the winning apple. {guest} did not like the look of it.",
                witch=facts.witch,
                guest=facts.guest,
            ),
        ),
    )


def _passed(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("No, thank you"),
        plural(
            "{guest} passed up a {count}-point apple",
            "{guest} passed up a {count}-point apple",
            facts.points,
            guest=facts.guest,
        ),
        (
            plural(
                "{guest} did not trust {witch}, and turned down a {count}-point apple.",
                "{guest} did not trust {witch}, and turned down a {count}-point apple.",
                facts.points,
                guest=facts.guest,
                witch=facts.witch,
            ),
            plural(
                "{witch} really was holding a {count}-point apple. {guest} sniffed it, and passed.",
                "{witch} really was holding a {count}-point apple. {guest} sniffed it, and passed.",
                facts.points,
                witch=facts.witch,
                guest=facts.guest,
            ),
            plural(
                "{guest} smelt poison, and passed. It was a {count}-point apple.",
                "{guest} smelt poison, and passed. It was a {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
        ),
    )


def _dodged_the_end(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("A narrow escape"),
        msg("{guest} dodged a fatal skull", guest=facts.guest),
        (
            msg(
                "One more poison would have finished {guest}, who passed. It was a skull.",
                guest=facts.guest,
            ),
            msg(
                "{witch} held out the skull that would have put {guest} out. {guest} passed.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{guest} was one bite from the grave, and this was the bite. {guest} said no.",
                guest=facts.guest,
            ),
        ),
    )


def _dodged(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Well sniffed"),
        msg("{guest} dodged a skull", guest=facts.guest),
        (
            msg(
                "{guest} did not trust {witch}. Quite right: it was a skull.",
                guest=facts.guest,
                witch=facts.witch,
            ),
            msg(
                "{witch} was holding a skull. {guest} was suddenly not hungry.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "“Apple Dearie?” said {witch}, over a skull. {guest} was not fooled.",
                witch=facts.witch,
                guest=facts.guest,
            ),
        ),
    )


def _murdered(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Murder in the orchard"),
        msg("{witch} finished off {guest}", witch=facts.witch, guest=facts.guest),
        (
            msg(
                "{witch} saw the skull and chose {guest}, who had one life left. {guest} bit.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{witch} knew it was poison, and knew it would finish {guest}. It did.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{guest} trusted {witch} one last time. {witch} had seen the skull.",
                guest=facts.guest,
                witch=facts.witch,
            ),
        ),
    )


def _poisoned(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("In cold blood"),
        msg("{witch} chose to poison {guest}", witch=facts.witch, guest=facts.guest),
        (
            msg(
                "{witch} saw the skull, looked round the table, and chose {guest}, who bit.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{witch} knew it was poison, and could have asked someone else. {guest} ate it.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{guest} could have passed, but trusted {witch}, who had seen the skull.",
                guest=facts.guest,
                witch=facts.witch,
            ),
        ),
    )


def _gave_the_win(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("One bluff too many"),
        msg("{witch} gave {guest} the win", witch=facts.witch, guest=facts.guest),
        (
            plural(
                "{witch} saw a {count}-point apple and offered it to {guest}, of all"
                " people, who ate it and won.",
                "{witch} saw a {count}-point apple and offered it to {guest}, of all"
                " people, who ate it and won.",
                facts.points,
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{witch} knew this apple would win it for {guest}, and offered it anyway.",
                witch=facts.witch,
                guest=facts.guest,
            ),
        ),
    )


def _gave(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Too kind"),
        plural(
            "{witch} fed {guest} a {count}-point apple",
            "{witch} fed {guest} a {count}-point apple",
            facts.points,
            witch=facts.witch,
            guest=facts.guest,
        ),
        (
            plural(
                "{witch} saw a {count}-point apple and dared {guest} to eat it. {guest} did.",
                "{witch} saw a {count}-point apple and dared {guest} to eat it. {guest} did.",
                facts.points,
                witch=facts.witch,
                guest=facts.guest,
            ),
            plural(
                "{witch} knew it was a {count}-point apple, and still chose {guest},"
                " who tucked in.",
                "{witch} knew it was a {count}-point apple, and still chose {guest},"
                " who tucked in.",
                facts.points,
                witch=facts.witch,
                guest=facts.guest,
            ),
        ),
    )


def _dared(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Nerves of steel"),
        # Translators: {count} is a number of points.
        plural(
            "{guest} risked it all for {count}",
            "{guest} risked it all for {count}",
            facts.points,
            guest=facts.guest,
        ),
        (
            plural(
                "One poison from the end, {guest} could have passed, and bit. It was"
                " a {count}-point apple.",
                "One poison from the end, {guest} could have passed, and bit. It was"
                " a {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
            plural(
                "A skull would have finished {guest}, who ate anyway, and got a"
                " {count}-point apple.",
                "A skull would have finished {guest}, who ate anyway, and got a"
                " {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
        ),
    )


def _forced_skull(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("The short straw"),
        msg("{guest} had to eat a skull", guest=facts.guest),
        (
            msg(
                "Nobody else was left to ask, so {guest} had to eat. It was a skull.",
                guest=facts.guest,
            ),
            msg(
                "{guest} was last in line, and the skull was waiting. Nobody is to blame.",
                guest=facts.guest,
            ),
        ),
    )


def _forced_apple(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("A windfall"),
        plural(
            "{guest} had to eat a {count}-point apple",
            "{guest} had to eat a {count}-point apple",
            facts.points,
            guest=facts.guest,
        ),
        (
            plural(
                "{guest} was made to eat it, and it was a {count}-point apple.",
                "{guest} was made to eat it, and it was a {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
            plural(
                "Last in line, {guest} had no choice but to swallow a {count}-point apple.",
                "Last in line, {guest} had no choice but to swallow a {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
        ),
    )


# With real dials the table sees only the bite, so these say nothing of what led up to it.


def _out(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("The last bite"),
        msg("A skull put {guest} out", guest=facts.guest),
        (
            msg("{guest} found one skull too many, and was out.", guest=facts.guest),
            msg("{guest} had one life left, and bit into a skull.", guest=facts.guest),
        ),
    )


def _out_by(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Murder in the orchard"),
        msg("{witch} finished off {guest}", witch=facts.witch, guest=facts.guest),
        (
            msg(
                "{witch} held out the apple, and {guest} bit. The skull put {guest} out.",
                witch=facts.witch,
                guest=facts.guest,
            ),
            msg(
                "{guest} had one life left, and the apple from {witch} took it.",
                guest=facts.guest,
                witch=facts.witch,
            ),
        ),
    )


def _won(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("The winning bite"),
        plural(
            "{guest} won with a {count}-point apple",
            "{guest} won with a {count}-point apple",
            facts.points,
            guest=facts.guest,
        ),
        (
            plural(
                "{guest} bit into a {count}-point apple, and that was the game.",
                "{guest} bit into a {count}-point apple, and that was the game.",
                facts.points,
                guest=facts.guest,
            ),
            plural(
                "It was a {count}-point apple, and it was all that {guest} needed.",
                "It was a {count}-point apple, and it was all that {guest} needed.",
                facts.points,
                guest=facts.guest,
            ),
        ),
    )


def _survived(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Still standing"),
        # Translators: {count} is a number of points.
        plural(
            "{guest} lived to score {count}",
            "{guest} lived to score {count}",
            facts.points,
            guest=facts.guest,
        ),
        (
            plural(
                "A skull would have finished {guest}. It was a {count}-point apple.",
                "A skull would have finished {guest}. It was a {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
            plural(
                "One poison from the end, {guest} bit into a {count}-point apple.",
                "One poison from the end, {guest} bit into a {count}-point apple.",
                facts.points,
                guest=facts.guest,
            ),
        ),
    )


def _led(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Out in front"),
        msg("{guest} took the lead", guest=facts.guest),
        (
            plural(
                "{guest} bit into a {count}-point apple, and took the lead.",
                "{guest} bit into a {count}-point apple, and took the lead.",
                facts.points,
                guest=facts.guest,
            ),
            plural(
                "It was a {count}-point apple, and it put {guest} ahead of everyone.",
                "It was a {count}-point apple, and it put {guest} ahead of everyone.",
                facts.points,
                guest=facts.guest,
            ),
        ),
    )


# Rotten Apples with real cards.


def _opened(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Off the mark"),
        msg("{winner} scored first", winner=facts.winner),
        (
            msg(
                "{winner} knew what makes {picker} laugh, and took the first card.",
                winner=facts.winner,
                picker=facts.picker,
            ),
            msg(
                "The first Brown Card went from {picker} to {winner}.",
                picker=facts.picker,
                winner=facts.winner,
            ),
        ),
    )


def _steve(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Steve strikes"),
        msg("{picker} picked Steve", picker=facts.picker),
        (
            msg(
                "{picker} heard everyone's best effort, and chose a card drawn at random.",
                picker=facts.picker,
            ),
            msg(
                "Steve Jobs never saw the Brown Card, and still won {picker} over.",
                picker=facts.picker,
            ),
            msg(
                "The whole table was passed over for Steve Jobs, and {picker} kept the card.",
                picker=facts.picker,
            ),
        ),
    )


def _levelled(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Neck and neck"),
        msg("{winner} drew level", winner=facts.winner),
        (
            msg(
                "{picker} picked {winner}, who drew level with the lead, one card from winning.",
                picker=facts.picker,
                winner=facts.winner,
            ),
            msg(
                "{winner} caught up, thanks to {picker}. One more card would do it.",
                winner=facts.winner,
                picker=facts.picker,
            ),
        ),
    )


def _decided(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("The decider"),
        msg("{winner} took the last card", winner=facts.winner),
        (
            msg(
                "{picker} chose the answer that won the game, and it belonged to {winner}.",
                picker=facts.picker,
                winner=facts.winner,
            ),
            msg(
                "{winner} needed one more Brown Card, and {picker} handed it over.",
                winner=facts.winner,
                picker=facts.picker,
            ),
        ),
    )


def _steve_decided(facts: Facts) -> MomentWords:
    return MomentWords(
        msg("Steve decides it"),
        msg("{picker} won by picking Steve", picker=facts.picker),
        (
            msg(
                "{picker} needed one more Brown Card, and got it by picking Steve Jobs.",
                picker=facts.picker,
            ),
        ),
    )


MOMENTS: dict[str, Callable[[Facts], MomentWords]] = {
    "passed-the-win": _passed_the_win,
    "passed": _passed,
    "dodged-the-end": _dodged_the_end,
    "dodged": _dodged,
    "murdered": _murdered,
    "poisoned": _poisoned,
    "gave-the-win": _gave_the_win,
    "gave": _gave,
    "dared": _dared,
    "forced-skull": _forced_skull,
    "forced-apple": _forced_apple,
    "out": _out,
    "out-by": _out_by,
    "won": _won,
    "survived": _survived,
    "led": _led,
    "opened": _opened,
    "steve": _steve,
    "levelled": _levelled,
    "decided": _decided,
    "steve-decided": _steve_decided,
}
