"""A seeded monkey, who works the knob, the host's page and seven phones."""

import msgspec

from appledial.errors import NotSaved, Refused
from appledial.games import record
from appledial_firmware.protocol import Choose, Direction

NAMES = (
    "Ana",
    "ana",
    "Ben",
    "Cy",
    "Dee",
    "Eli",
    "Circe",
    "Pippin",
    "W" * 32,
    "<b>Я",
    "Anonymous 1",
    "",
)
PHONES = tuple(f"p{n}" for n in range(7))
SWITCHES = (
    "hidden_colours",
    "offer_back",
    "no_steve",
    "steve_on_top",
    "dial_rolls",
    "hands_of_five",
)


def knob(night, rng):
    dial, chance = night.dial, rng.random()
    if chance < 0.42:
        dial.turn(rng.choice((1, 1, -1, 2, 3, 6, -6)), at_once=rng.random() < 0.2)
    elif chance < 0.84:
        dial.press(at_once=rng.random() < 0.2)
    elif chance < 0.90:
        dial.hold()
    elif chance < 0.96:
        dial.wait(rng.choice((0.3, 2, 7)))
    elif chance < 0.97:
        dial.unplug()
    elif chance < 0.995:
        dial.plug()
    else:
        dial.restart()


def host(night, rng):
    table = night.table
    name = rng.choice(table.roster.names or NAMES) if rng.random() < 0.8 else rng.choice(NAMES)
    key = table.game.round_key if table.game else ""
    house = dict(
        points_to_win=rng.choice((1, 6, 30)),
        poison_limit=rng.choice((1, 3, 9)),
        brown_cards_to_win=rng.choice((1, 3, 10)),
        blank_apples=rng.choice((0, 0, 3)),
        answer_seconds=rng.choice((0, 0, 8)),
        **{k: rng.random() < 0.3 for k in SWITCHES},
    )
    fix = rng.choice(
        (
            {"points": rng.choice((0, 2, 11, 40))},
            {"poison": rng.choice((0, 3))},
            {"eden_used": False},
        )
    )
    way = {"game": rng.choice(("apple-dearie", "rotten-apples")), "real_dials": rng.random() < 0.4}
    options = [
        (4, "add-player", {"name": rng.choice(NAMES), "bot": rng.random() < 0.1}),
        (2, "remove-player", {"name": name}),
        (2, "rename", {"name": name, "to": rng.choice(NAMES), "same_person": rng.random() < 0.5}),
        (1, "give", {"round": rng.randint(1, 3), "to": rng.choice((name, None))}),
        (1, "play-on", {}),
        (1, "set-birthday", {"name": name, "text": rng.choice(("Jan 4", "3/4", ""))}),
        (1, "forget-regular", {"name": rng.choice(NAMES)}),
        (5, "start", way | {"phones": rng.random() < 0.7, "practice": rng.random() < 0.1}),
        (1, "rematch", {}),
        (1, "new-game", {}),
        (7, "undo", {"mark": table.revision}),
        (2, "void", {"round_key": key}),
        (0.7, "stop", {}),
        (2, "correct", dict(name=name, **fix)),
        (1, "claim-eden", {"name": name}),
        (1, "make-picker", {"name": name}),
        (1, "skip", {"round_key": key, "name": name}),
        (2, "use", {"device": rng.choice(("dial", "screen"))}),
        (2, "use-phones", way | {"dealt": rng.random() < 0.7, "on": rng.random() < 0.6}),
        (1.5, "flat-phone", {"name": name}),
        (0.5, "against-bots", {}),
        (0.3, "let-phones-in", {}),
        (1, "set-house", {"house": house}),
        (
            3,
            "settle-claim",
            {
                "code": next((c.code for c in night.room.claims.by_phone.values()), ""),
                "grant": rng.random() < 0.8,
            },
        ),
        (0.3, "delete-game", {"game": rng.randint(1, 9)}),
        (0.5, "anonymise", {"name": rng.choice(NAMES)}),
        (2, "lift", {}),
        (0.5, "cover", {}),
        (0.5, "nudge", {}),
        (0.5, "skip-to-end", {}),
        (0.5, "start-clock", {}),
        (0.3, "teach", {"game": way["game"]}),
        (0.5, "turn-slide", {"place": rng.randrange(7)}),
    ]
    _, do, fields = rng.choices(options, [o[0] for o in options])[0]
    return do, fields


def answer(night, rng):
    p = night.room.step.prompt
    value = rng.randrange(max(1, len(p.options))) if isinstance(p, Choose) else 0
    if isinstance(p, Direction) and p.steps:
        value = rng.choice((1, -1))
    return {"prompt": p.id if p else "", "value": value}


def phone(night, rng, who):
    view, table = night.seat(who), night.table
    if view.status != "seated":
        return rng.choice(("sit", "claim")), {"name": rng.choice(table.roster.names + list(NAMES))}
    if rng.random() < 0.03:
        return rng.choice((("leave", {}), ("not-me", {}), ("my-name", {"name": rng.choice(NAMES)})))
    if view.flat and rng.random() < 0.1:
        return "charged", {}
    if rng.random() < 0.02:
        return "always-on-phone", {"on": not view.always_on_phone}
    if view.guess:
        return "guess", {
            "offer": msgspec.to_builtins(view.guess.offer),
            "sweet": rng.random() < 0.5,
        }
    if not view.hand:
        return rng.choice((("lift", {}), ("answer", answer(night, rng))))
    key, state = {"round_key": table.game.round_key}, night.state
    cards = [
        c.id
        for c in rng.sample(view.hand, state.brown_card(state.round).blanks if state.round else 1)
    ]
    chance = rng.random()
    if chance < 0.1:
        return rng.choice(("eden", "preview")), {"cards": cards}
    if chance < 0.2:
        return "seed", dict(
            key, kind=rng.choice(("pick", "steve")), answer=rng.choice((None, 0, 1))
        )
    return {
        "choose": ("play-brown", dict(key, card=rng.choice(state.face_up_browns or (0,)))),
        "answer": ("hand-in", dict(key, cards=cards)),
        "read": ("read", dict(key, answer=20)),
        "judge": ("favour", dict(key, answer=rng.randrange(4))),
    }[state.phase]


def stored(night):
    return night.table.game, night.table.roster, night.table.settings.preferences


def views(night):
    return msgspec.json.encode([night.public(), night.host_view(), *map(night.seat, PHONES)])


def step(night, rng):
    chance, before = rng.random(), stored(night)
    if chance < 0.005:
        night.restart()
        return
    if chance < 0.007 and (games := night.table.history.games()):
        record.replay(night.table.export(games[0].id).decode())
        return
    if chance < 0.35:
        knob(night, rng)
        return
    who = None
    if chance < 0.5:
        do, fields = host(night, rng)
    elif chance < 0.65:
        do, fields = "answer", answer(night, rng)
    else:
        do, fields = phone(night, rng, who := rng.choice(PHONES))
    if who:
        night.room.places.note_seen(who)
    seen, signals = views(night), night.signals
    try:
        night.phone(who, do, **fields) if who else night.host(do, **fields)
    except NotSaved:
        raise
    except Refused:
        assert stored(night) == before, f"a refused {do} changed something"
    fewest = views(night) != seen
    assert fewest <= night.signals - signals <= 1, f"a {do} was not signalled once"


def begin(night, rng, kind):
    """`kind` is 0 for Apple Dearie, 1 for phones, 2 for real cards and 3 for real dials."""
    for number in range(rng.choice((3, 3, 4, 7))):
        night.phone(PHONES[number], "sit", name=f"Guest {number}")
    game = "rotten-apples" if kind in (1, 2) else "apple-dearie"
    night.host("start", game=game, phones=kind == 1, real_dials=kind == 3)
