"""The installer behind `install.py`. It runs on a fresh card, so it uses the standard library only.

`cli` reads the arguments, and `steps` gives the order of the work. Every change to the Pi goes
through `system`. With `--ssh`, `sender` runs on the laptop and `receiver` starts the same installer
on the Pi.

What always holds:

- Every check comes before the first change, and every download before the first change of set-up.
- A run leaves the same set-up whatever ran before it, so running again finishes a failed run.
- A change to an installed dial is kept only if its services then start and stay up (see `trial`).
- A run that has nothing new to download needs no network: a Pi on its own hotspot has none.
- Wi-Fi passwords are in files that only root can read, and in no command or message.
"""
