"""Random headers and moves for all four sets of rules, for seeded property tests."""

from msgspec.structs import replace

from appledial.decks.cards import BrownCard, Deck
from appledial.games import rulebook, seats
from appledial.games.dearie import real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Apple
from appledial.games.dearie.scoring import State as DearieState
from appledial.games.house import PRINTED, House
from appledial.games.names import BOT_NAMES, DEFAULT_NAMES
from appledial.games.rotten import dealt_moves, dealt_state, real_cards, scoring
from tests.support.headers import dealt_header, dearie_header, real_cards_header, real_dials_header

KINDS = ("dearie", "real", "phones", "dials")
NAMES = (*DEFAULT_NAMES, *BOT_NAMES, "Zoë", "<b>Bo</b>", "李雷", 'Al "Pip" O\'Day')


def random_header(rng, kind):
    """A header for one of `KINDS`, often with house rules, a small box or a tight deck."""
    fewest = dearie.FEWEST if kind in ("dearie", "dials") else scoring.FEWEST
    count = rng.randint(fewest, rng.choice((4, 6, seats.MAX_PLAYERS)))
    players = tuple(rng.sample(NAMES, count))
    house = _random_house(rng, count)
    opening = {
        "players": players,
        "first": rng.choice(players),
        "house": house,
        "practice": rng.random() < 0.05,
    }
    if kind == "dearie":
        apples = tuple(_random_apple(rng) for _ in range(rng.choice((1, 4, 12, 24, 24))))
        return dearie_header(apples, **opening)
    if kind == "dials":
        return real_dials_header(
            **opening | {"house": replace(house, dial_rolls=rng.random() < 0.5)}
        )
    if kind == "real":
        return real_cards_header(**opening)
    room = min(count + rng.choice((0, 0, 1, 3)), seats.MAX_PLAYERS)
    deck = smallest_deck(room, house)
    for pile, size in (("brown_order", len(deck.prompts)), ("green_order", len(deck.answers))):
        opening[pile] = tuple(rng.sample(range(size), rng.choice((0, size // 2, size))))
    return dealt_header(deck, rulings=rng.choice((1, 2, 3)), **opening)


def smallest_deck(players, house=PRINTED):
    """A deck with not one card to spare. Every third Brown Card has two blanks."""
    prompts = [
        BrownCard(f"Prompt {n}: ____ and ____.", 2)
        if n % 3 == 2
        else BrownCard(f"Prompt {n}: ____.", 1)
        for n in range((house.brown_cards_to_win - 1) * players + 2)
    ]
    return Deck(tuple(prompts), tuple(f"answer {n}" for n in range(10 * players + 12)))


def _random_house(rng, players):
    if rng.random() < 0.4:
        return PRINTED
    return House(
        points_to_win=rng.choice((1, 6, 11, 30)),
        poison_limit=rng.choice((1, 2, 3, 9)),
        hidden_colours=rng.random() < 0.3,
        offer_back=rng.random() < 0.5,
        brown_cards_to_win=rng.choice((1, 2, 3, 5)),
        no_steve=players > scoring.FEWEST and rng.random() < 0.3,
        steve_on_top=rng.random() < 0.4,
        blank_apples=rng.choice((0, 1, 3)),
        hands_of_five=rng.random() < 0.3,
    )


def _random_apple(rng):
    colours = rng.sample(list(POINTS), rng.choice((1, 1, 1, 3)))
    faces = tuple(rng.choices(("skull", *colours), k=rng.choice((2, 5, 8, 24))))
    return Apple(faces, rng.randrange(len(faces)))


def legal_move(state, rng):
    """A move that a player can make now, Apple Dearie's roll included.

    The game must not be over, and `rulebook.dealer_move` must have nothing to make first.
    """
    if isinstance(state, dearie.State):
        return _dearie_move(state, rng)
    if isinstance(state, real_dials.State):
        return _real_dials_move(state, rng)
    if isinstance(state, real_cards.State):
        return _real_move(state, rng)
    return _phone_move(state, rng)


def _dearie_move(state, rng):
    match state.phase:
        case "pick":
            return dearie.Pick(rng.choice(state.middle))
        case "roll":
            return dearie.Roll(rng.randint(1, 6))
        case "spin":
            return dearie.Spin(rng.choice(("cw", "ccw")))
        case "offer":
            return dearie.Offer(state.players[rng.choice(dearie.candidates(state))].name)
    return dearie.Eat() if dearie.must_eat(state) or rng.random() < 0.4 else dearie.Pass()


def _real_dials_move(state, rng):
    if state.can_roll and rng.random() < 0.6:
        return dearie.Roll(rng.randint(1, 6))
    if not state.header.practice and rng.random() < 0.02:
        return real_dials.NoApples()
    eater = rng.choice(state.eaters)
    face = rng.choice(("skull", rng.choice(list(POINTS))))
    offerer = None
    if state.must_ask_who_offered(eater, face):
        offerer = state.players[rng.choice(state.offerers(eater))].name
    return real_dials.Bite(state.players[eater].name, face, offerer)


def _eden_seat(state, rng):
    seats_ = [seat for seat in state.living if not state.players[seat].eden_used]
    return rng.choice(seats_) if seats_ and rng.random() < 0.05 else None


def _others(state):
    return [seat for seat in state.living if seat != state.picker]


def _real_move(state, rng):
    if (seat := _eden_seat(state, rng)) is not None:
        return real_cards.Eden(state.players[seat].name)
    if state.phase == "prompt":
        return real_cards.Prompt(rng.randint(1, 2))
    if not state.header.house.no_steve and rng.random() < 0.25:
        return real_cards.AwardSteve()
    return real_cards.Award(state.players[rng.choice(_others(state))].name)


def _phone_move(state, rng):
    round = state.round
    if (seat := _eden_seat(state, rng)) is not None and state.hands[seat]:
        handed_in = round.cards_of(seat) if round else ()
        free = [card for card in state.hands[seat] if card not in handed_in]
        cards = tuple(rng.sample(free, rng.choice((1, min(3, len(free)), len(free)))))
        drawn = state.greens.sample(len(cards), rng)
        return dealt_moves.Eden(state.players[seat].name, cards, drawn)
    if state.phase == "choose":
        return dealt_moves.PlayBrown(rng.choice(state.face_up_browns))
    if state.phase == "answer":
        awaited = [seat for seat in sorted(round.playing) if not round.cards_of(seat)]
        seat = rng.choice(sorted(round.playing) if rng.random() < 0.15 else awaited)
        cards = tuple(rng.sample(state.hands[seat], state.brown_card(round).blanks))
        written = tuple(f"my own {seat}.{card}" for card in cards if state.is_blank(card))
        return dealt_moves.HandIn(state.players[seat].name, cards, written)
    if round.read and rng.random() < 0.2:
        kind = "pick" if state.header.house.no_steve else rng.choice(("pick", "steve"))
        answer = rng.choice((None, *range(round.read)))
        return dealt_moves.Seed(state.players[rng.choice(_others(state))].name, kind, answer)
    if state.phase == "read":
        return dealt_moves.Read()
    return dealt_moves.Favour(rng.randrange(len(round.answers)))


def mending_move(state, rng):
    """A join, leave, rename, correction, void, new Picker or winner, or skip. It may be refused."""
    name = rng.choice(state.players).name
    absent = [player.name for player in state.players if not player.present]
    if isinstance(state, DearieState):
        other = seats.Correct(name, poison=rng.randint(0, state.header.house.poison_limit))
        target = state.header.house.points_to_win
    else:
        other = seats.Correct(name, eden_used=rng.random() < 0.3)
        target = state.header.house.brown_cards_to_win
    moves = [
        seats.Join(rng.choice(NAMES)),
        seats.Join(rng.choice(absent or NAMES)),
        seats.Leave(name),
        seats.Leave(rng.choice(state.players).name),
        seats.Rename(name, rng.choice(NAMES)),
        seats.Correct(name, points=rng.randint(0, target)),
        other,
        seats.Void(),
    ]
    if isinstance(state, scoring.State):
        moves.append(scoring.MakePicker(name))
        moves.append(scoring.Give(rng.randint(1, len(state.rounds) + 1), rng.choice((name, None))))
    if isinstance(state, dealt_state.State):
        moves += [dealt_moves.Skip(name), dealt_moves.Skip(rng.choice(state.players).name)]
    return rng.choice(moves)


def next_move(state, rng, mending=0.0):
    """The dealer's move if one is owed; else a mending move by this chance, or a legal one."""
    owed = rulebook.dealer_move(state, rng)
    if owed is not None:
        return owed
    if state.ending or rng.random() < mending:
        return mending_move(state, rng)
    return legal_move(state, rng)
