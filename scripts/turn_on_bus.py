"""For `make pi`: turn on I2C or SPI, whichever the dial's screen needs, if it is off.

raspi-config turns the bus on at once and for every later boot, so there is no reboot.
"""

import subprocess
import sys
from pathlib import Path

from appledial_firmware import settings


def main() -> None:
    # A fault in the file is left for the firmware to report.
    dial, _ = settings.salvage(settings.default_path())
    if dial.bus == "spi":
        device = Path(f"/dev/spidev{dial.spi_bus}.{dial.spi_device}")
    else:
        device = Path(f"/dev/i2c-{dial.i2c_bus}")
    if device.exists():
        return
    print(f"Turning {dial.bus.upper()} on with raspi-config.", flush=True)
    # To raspi-config, 0 means "on".
    if subprocess.run(["sudo", "raspi-config", "nonint", f"do_{dial.bus}", "0"]).returncode != 0:
        sys.exit(f"raspi-config could not turn {dial.bus.upper()} on.")
    # The device belongs to root until udev has given it to its group.
    subprocess.run(["udevadm", "settle"])


if __name__ == "__main__":
    main()
