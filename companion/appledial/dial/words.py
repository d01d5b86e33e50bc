"""The hints and labels that many of the dial's menus share."""

from appledial_languages import msg

# Translators: A hint on the dial's bottom line. About 22 characters.
TURN_THEN_PRESS = msg("turn, then press")
# Translators: A hint beside a picture on the dial. About 14 characters.
TURN_AND_PRESS = msg("turn & press")
# Translators: A hint beside a picture on the dial. About 14 characters.
TURN_TO_CHOOSE = msg("turn to choose")
# Translators: A hint beside a QR code on the dial. About 13 characters.
PRESS_FOR_BACK = msg("press: back")
# Translators: A hint beside a QR code on the dial. About 13 characters.
PRESS_FOR_NEXT = msg("press: next")
# Translators: A hint beside a picture on the dial: hold the knob down. About 14 characters.
HOLD_FOR_MENU = msg("hold: menu")

BACK = msg("Back")
# Translators: An entry in a list on the dial. Every such entry has about 20 characters.
NO_GO_BACK = msg("No, go back")
