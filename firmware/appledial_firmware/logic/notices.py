"""The screens that the firmware shows of its own accord, with no host to send them."""

from appledial_firmware.protocol import VERSION, Choose, Icon, Option, Show

LOW_VOLTAGE = "Low voltage! Charge the bank, or change the cable."

SHUT_DOWN = 1
"""The index of the option in `ASK_POWER_OFF` that means yes."""
ASK_POWER_OFF = Choose(
    title="Shut down?",
    picture=Icon("power"),
    options=(Option("No"), Option("Shut down")),
    hint="turn & press",
)
POWERING_OFF = Show(
    title="Shutting down",
    picture=Icon("power"),
    caption="Unplug in 20 seconds, even if still lit.",
)


def waiting(can_power_off: bool) -> Show:
    hint = "hold: shut down" if can_power_off else "run: appledial play"
    return Show(
        title="appledial", picture=Icon("apple"), caption="Waiting for the table...", hint=hint
    )


def version_mismatch(host_version: int) -> Show:
    if host_version > VERSION:
        caption = "Update appledial on this dial."
    else:
        caption = "Update appledial on the computer."
    return Show(
        title="Versions differ",
        picture=Icon("warning"),
        caption=caption,
        hint=f"dial {VERSION}, table {host_version}",
    )


def knob_fault(message: str) -> Show:
    return Show(title="Knob not working", caption=message, hint="trying again...")


def bad_settings(message: str) -> Show:
    return Show(title="Bad settings", caption=message, hint="press to go on")
