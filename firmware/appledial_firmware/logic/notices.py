"""The screens that the firmware shows of its own accord, with no host to send them."""

from appledial_firmware.protocol import VERSION, Choose, Icon, Option, Show
from appledial_languages import NOTHING, Language, Message, msg, verbatim

LOW_VOLTAGE = msg("Low voltage! Charge the bank, or change the cable.")

SHUT_DOWN = 1
"""The index of the option in `ask_power_off` that means yes."""


def ask_power_off(language: Language) -> Choose:
    labels = (msg("No"), msg("Shut down"))
    return Choose(
        language=language.code,
        title=msg("Shut down?").in_language(language),
        picture=Icon("power"),
        options=tuple(Option(label.in_language(language)) for label in labels),
        hint=msg("turn & press").in_language(language),
    )


def powering_off(language: Language) -> Show:
    # Translators: Beside a picture on the dial. Four lines of about 14 characters.
    caption = msg("Unplug in 20 seconds, even if still lit.")
    return _notice(language, msg("Shutting down"), caption, icon="power")


def waiting(language: Language, can_power_off: bool) -> Show:
    # Translators: A hint on the dial. "appledial play" is a command. About 20 characters.
    hint = msg("run: appledial play")
    if can_power_off:
        # Translators: A hint on the dial: hold the knob down. About 15 characters.
        hint = msg("hold: shut down")
    # Translators: The table is the program that runs the game. Three lines of about 14 characters.
    caption = msg("Waiting for the table...")
    return _notice(language, verbatim("appledial"), caption, hint, icon="apple")


def version_mismatch(language: Language, host_version: int) -> Show:
    if host_version > VERSION:
        caption = msg("Update appledial on this dial.")
    else:
        caption = msg("Update appledial on the computer.")
    # Translators: Two version numbers, in a hint on the dial. About 20 characters.
    hint = msg("dial {dial}, table {table}", dial=VERSION, table=host_version)
    return _notice(language, msg("Versions differ"), caption, hint, icon="warning")


def knob_fault(language: Language, fault: Message) -> Show:
    return _notice(language, msg("Knob not working"), fault, msg("trying again..."))


def bad_settings(language: Language, fault: Message) -> Show:
    return _notice(language, msg("Bad settings"), fault, msg("press to go on"))


def _notice(
    language: Language, title: Message, caption: Message, hint: Message = NOTHING, icon: str = ""
) -> Show:
    return Show(
        language=language.code,
        title=title.in_language(language),
        picture=Icon(icon) if icon else None,
        caption=caption.in_language(language),
        hint=hint.in_language(language),
    )
