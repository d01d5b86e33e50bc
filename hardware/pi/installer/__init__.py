"""The installer behind `install.py`. It runs on a fresh card, so it uses the standard library only.

What always holds:

- Every check comes before the first change, and every download before the first change of set-up.
- A run leaves the same set-up whichever one came before it, so a failed run is mended by another.
- A change to a dial that is set up is kept only if the dial then comes up.
- A run that has nothing new to download needs no network: a Pi on its own hotspot has none.
- The hotspot's password is in files that only root can read, and in no command or message.
"""
