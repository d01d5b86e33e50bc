"""Stand-ins for the C modules beneath gpiozero's lgpio and RPi.GPIO factories, and luma's `spi`.

They keep to what the real ones do where it matters to us: lgpio times each edge in nanoseconds
from an origin of its own, and RPi.GPIO reports only that a pin changed.
"""

from types import ModuleType, SimpleNamespace

PI_ZERO_2 = 0x902120


class Header:
    """The pins' electrical state, whichever library is looking."""

    def __init__(self):
        self.now = 0.0
        self.grounded = set()
        self.pulled_up = set()
        self.watchers = {}
        self.tones = []
        self.chip = None
        self.busy = set()
        self.spi = None
        """The `SimulatedSpi` that is wired to SPI 0, if a panel is fitted there."""
        self.spi_opened = []

    def read(self, number):
        return int(number in self.pulled_up and number not in self.grounded)

    def set(self, number, level, report=True):
        before = self.read(number)
        (self.grounded.discard if level else self.grounded.add)(number)
        if report and self.read(number) != before and number in self.watchers:
            self.watchers[number]()

    def write(self, number, level):
        if self.spi:
            self.spi.set_pin(number, level)

    def pull(self, number, up):
        (self.pulled_up.add if up else self.pulled_up.discard)(number)


def _module(name, **members):
    module = ModuleType(name)
    vars(module).update(members)
    return module


def lgpio(header):
    error = type("error", (Exception,), {})
    modes, alerts = {}, set()
    pull_up, output, both_edges = 32, 2, 3

    def claim(number, mode):
        if number in header.busy:
            raise error("'GPIO busy'")
        modes[number] = mode
        alerts.discard(number)
        header.pull(number, mode & pull_up)

    def claim_alert(handle, number, edges, flags):
        claim(number, flags)
        if edges == both_edges:
            alerts.add(number)

    def callback(handle, number, edges, call):
        def changed():
            if number in alerts:
                call(header.chip, number, header.read(number), round((header.now + 86_400) * 1e9))

        header.watchers[number] = changed
        return SimpleNamespace(cancel=lambda: header.watchers.pop(number))

    def open_chip(chip):
        header.chip = chip
        return 7

    return _module(
        "lgpio",
        error=error,
        SET_PULL_UP=pull_up,
        SET_PULL_DOWN=64,
        SET_PULL_NONE=128,
        RISING_EDGE=1,
        FALLING_EDGE=2,
        BOTH_EDGES=both_edges,
        gpiochip_open=open_chip,
        gpiochip_close=lambda handle: header.watchers.clear(),
        gpio_claim_input=lambda handle, number, flags=0: claim(number, flags),
        gpio_claim_output=lambda handle, number: claim(number, output),
        gpio_claim_alert=claim_alert,
        gpio_free=lambda handle, number: modes.pop(number),
        gpio_get_mode=lambda handle, number: modes[number],
        gpio_read=lambda handle, number: header.read(number),
        gpio_write=lambda handle, number, level: header.write(number, level),
        tx_pwm=lambda handle, number, hertz, duty: header.tones.append(hertz if duty else 0),
        callback=callback,
    )


def rpi_gpio(header, sees_edges=True):
    names = "BCM IN OUT I2C SPI HARD_PWM SERIAL UNKNOWN PUD_UP PUD_DOWN PUD_OFF BOTH RISING FALLING"
    functions = {}

    def setup(number, function, pull="PUD_OFF", initial=None):
        functions[number] = function
        header.pull(number, pull == "PUD_UP")

    def add_event_detect(number, edges, callback, bouncetime):
        if not sees_edges:
            raise RuntimeError("Failed to add edge detection")
        if (edges, bouncetime) == ("BOTH", -666):  # its value for no debouncing
            header.watchers[number] = lambda: callback(number)

    def pwm(number, hertz):
        pitch = [hertz]
        return SimpleNamespace(
            start=lambda duty: None,
            stop=lambda: header.tones.append(0),
            ChangeFrequency=pitch.append,
            ChangeDutyCycle=lambda duty: header.tones.append(pitch[-1] if duty else 0),
        )

    gpio = _module(
        "RPi.GPIO",
        **{name: name for name in names.split()},
        setmode=lambda mode: None,
        setwarnings=lambda on: None,
        cleanup=lambda number=None: None,
        output=header.write,
        setup=setup,
        gpio_function=functions.get,
        input=header.read,
        add_event_detect=add_event_detect,
        remove_event_detect=header.watchers.pop,
        PWM=pwm,
    )
    return _module("RPi", GPIO=gpio)


def spidev(header):
    class SpiDev:
        is_open = False

        def open(self, bus, device):
            header.spi_opened.append((bus, device))
            self.is_open = True

        def close(self):
            self.is_open = False

        def writebytes(self, values):
            if not self.is_open:
                raise OSError(9, "Bad file descriptor")
            if not 0 < len(values) <= 4096:
                raise TypeError("spidev takes from 1 to 4,096 bytes")
            header.spi.writebytes(values)

    return _module("spidev", SpiDev=SpiDev)
