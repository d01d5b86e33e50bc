"""Reads views, prompts and answers into the referee's words.

A prompt is told by its shape, so that its wording is free to change.
"""

from scripts.soak import Json
from scripts.soak.cards import cards_in
from scripts.soak.referee.dearie import worth
from scripts.soak.referee.game import Step, mend_deed

NO_APPLES = "No apples left"


def facts(game: Json) -> Json:
    """The game in a view, as a `Moment` has it."""
    players = [
        (each["name"], each["points"], each["poison"], each["eden_used"], each["watching"])
        for each in game["players"]
    ]
    told = {"round": game["round"], "phase": game["phase"], "players": players}
    if game["game"] == "apple-dearie":
        apple = game["apple"]
        roll = game["roll"]
        bite = game["bite"]
        told |= {"witch": game["witch"], "held": game["held"], "offered": game["offered"]}
        told |= {"apple": apple and apple["points"], "roll": roll and roll["value"]}
        return told | {"bite": bite and (bite["eater"], worth(bite["face"]))}
    told |= {"picker": game["picker"], "roll": tuple(game["steve"]["rolls"])}
    if dealt := game["dealt"]:
        told |= {"brown": cards_in(dealt["brown_card"]), "handed_in": sorted(dealt["handed_in"])}
        told["face_up"] = cards_in(dealt["face_up"])
        told["read"] = [cards_in(answer) for answer in dealt["answers"]]
        told["judged"] = tuple((cards_in(a), a["author"], a["chosen"]) for a in dealt["judged"])
    return told


def asks(prompt: Json, names: list[str]) -> Step | None:
    """Which step of a game a prompt is, if it is one."""
    who = prompt.get("who")
    picture = prompt.get("picture") or {}
    labels = [option["label"] for option in prompt.get("options", ())]
    if "reveal" in prompt:
        return "reveal", "", _face(prompt["reveal"])
    if asks_who_ate(prompt):
        return "eater", "", (picture.get("values", [None])[0], frozenset(labels) & set(names))
    if not who or prompt.get("passive"):
        return None
    if prompt.get("secret"):
        return "hand", who, None
    if labels[-1:] == ["Back"]:
        return "face" if picture else "offerer", who, None
    if prompt["t"] == "direction":
        return "spin", who, (*picture["values"], prompt["steps"])
    if prompt["t"] == "reel":
        return "reel", who, (prompt["direction"], tuple(map(_face, prompt["faces"])))
    if prompt.get("title") == "Brown Card":
        return "brown", who, cards_in(labels)
    if prompt.get("layout") == "cards":
        return ("favour", who, cards_in(labels)) if cards_in(labels) else ("pick", who, None)
    if picture.get("t") == "apple":
        return "decide", who, None
    if picture.get("t") == "dice":
        return "award", who, tuple(picture["values"])
    if labels:
        return "offer" if labels[0] in names else "blanks", who, None
    return ("roll", who, None) if picture.get("name") == "die" else ("read", who, cards_in(prompt))


def asks_who_ate(prompt: Json) -> bool:
    """Whether this is the first step with real dials, the only list that is nobody's to answer."""
    if prompt.get("who") or "options" not in prompt:
        return False
    has_die = prompt.get("picture", {}).get("t") == "dice"
    return bool(has_die or prompt["options"][-1]["label"] == NO_APPLES)


def deed(round: int, step: Step, prompt: Json, value: int, names: list[str]) -> Step | None:
    """The move that this answer to a step asks for. None if it only leads to another page."""
    kind, who, shown = step
    if kind == "hand":
        return _deed_in_hand(round, who, prompt, value)
    option: Json = prompt["options"][value] if "options" in prompt else {"label": "eat"}
    label = option["label"]
    if label == "Back":
        return None
    if kind == "eater":
        if label in names:
            return None
        return round, "no-apples" if label == NO_APPLES else "roll", "", None
    choices = {
        "face": _face(option.get("picture", {})),
        "offerer": label,
        "pick": option.get("picture", {}).get("points"),
        "spin": value,
        "offer": label,
        "decide": label.lower(),
        "blanks": value + 1,
        "award": label if label in names else None,
        "brown": cards_in(label),
        "read": shown,
        "favour": value,
    }
    return round, kind, who, choices.get(kind)


def hand_page(prompt: Json) -> str:
    """Which page of a hand this is: "cards" to play, those for "eden", or "confirm" an answer."""
    if prompt.get("layout") != "cards":
        return "confirm"
    return "cards" if cards_in(prompt.get("caption")) else "eden"


def eden_option(prompt: Json) -> int | None:
    """The option of a hand that enters the Garden of Eden or, once there, makes the swap."""
    icons = [option.get("picture", {}).get("name") for option in prompt["options"]]
    return icons.index("apple") if "apple" in icons else None


def is_marked(option: Json) -> bool:
    """Whether a card in the Garden of Eden has been marked, which puts words before its own."""
    cards = cards_in(option["label"])
    return bool(cards) and not option["label"].lower().startswith(cards[0])


def _deed_in_hand(round: int, who: str, prompt: Json, value: int) -> Step | None:
    page = hand_page(prompt)
    if page == "confirm" and value == 0:
        return round, "hand-in", who, cards_in(prompt["caption"])[1:]
    if page == "eden" and value == eden_option(prompt):
        thrown = cards_in([option for option in prompt["options"] if is_marked(option)])
        return mend_deed({"move": "eden", "player": who, "cards": thrown})
    return None


def _face(picture: Json) -> object:
    return picture.get("points", "skull")
