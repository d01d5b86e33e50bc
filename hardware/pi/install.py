"""Set a Raspberry Pi up as a dial: `python3 hardware/pi/install.py --help`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later. On a Pi, flash 64-bit Bookworm or Trixie.")
    # Bytecode written by root would leave folders in the checkout that its owner cannot delete.
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

    from hardware.pi.installer.cli import main

    main()
