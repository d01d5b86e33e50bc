"""The scenarios for a dial that the installer has set up.

`install` comes first. Each of the others begins with a standalone dial in its lobby, and all but
`tethered` end with one. After `hat`, that dial is a Waveshare HAT.
"""

import re
from itertools import takewhile

from scripts.virtual_pi import play, screen, selftests
from scripts.virtual_pi.checks import Checks, ask_table, expect, finish_game, run_installer
from scripts.virtual_pi.dial import WAVESHARE_HAT, until
from scripts.virtual_pi.machine import Pi

_SERVICES = "appledial-firmware appledial"
_DATA = "/var/lib/appledial"
_SETTINGS = "/var/lib/appledial-firmware/settings.toml"
_OVERRIDES = "/run/systemd/system/appledial-firmware.service.d"
_APPLEDIAL = "/opt/appledial/bin/appledial"
_PHONE = "/usr/local/sbin/phone.py"
_GOODBYE = "Shutting down Unplug"
_HOTSPOT = "10.42.0.1"
_HOME = "192.168.7.50"
_HOME_PASSWORD = "bramley apples"
_KEYFILES = "/etc/NetworkManager/system-connections"


def install(pi: Pi) -> Checks:
    pi.run("useradd --create-home appledial")
    run_installer(pi, "standalone", refusal="login")
    pi.run("userdel --remove appledial")
    yield "the installer refuses a login named appledial"

    said = run_installer(pi, "standalone", "--hotspot", "--country", "GB")
    if pi.system == "trixie":
        mode = pi.run(f"stat -c %a $(grep -l '{_HOME_PASSWORD}' {_KEYFILES}/*)")
        expect(mode == "600", f"The copy of the home network has mode {mode}.")
        expect(_HOME_PASSWORD not in said + pi.journal(), "The Wi-Fi password was logged.")
        yield "the installer copies netplan's Wi-Fi, for root's eyes only"

    pi.run("rm /etc/cloud/cloud-init.disabled")
    pi.switch_off()
    pi.switch_on()
    selftests.take_first_start(pi, _SETTINGS)
    expect(_restarts(pi) == [0, 0], "A service has had to be restarted.")
    yield "installed over SSH with no internet, it boots into the self-test, and saves the result"

    pi.run("touch /etc/cloud/cloud-init.disabled")
    if pi.system == "trixie":
        began = _unit(pi, "appledial-firmware", "ExecMainStartTimestampMonotonic")
        ended = _unit(pi, "cloud-init-network", "ExecMainExitTimestampMonotonic")
        expect(int(began) < int(ended), "The firmware waited for cloud-init.")
        yield "the firmware does not wait for cloud-init"

    selftests.take_with_knob(pi)
    yield "appledial-selftest passes"

    play.begin(pi.dial, play.ROTTEN)
    yield f"Rotten Apples, played to the end by the pins: {finish_game(pi)}"


def power(pi: Pi) -> Checks:
    play.begin(pi.dial, play.DEARIE)
    play.go_on(pi.dial, until="turn: next round")
    play.go_on(pi.dial, until=play.OFFERING)
    before = ask_table(pi, "table")["game"]
    pi.pull_plug()
    pi.switch_on()
    pi.dial.see("Resume round 2")
    pi.dial.press()
    pi.dial.see(play.OFFERING)
    expect(ask_table(pi, "table")["game"] == before, "The game is not as it was.")
    yield "killed in mid-round, it resumes at the same step"
    yield f"Apple Dearie, played to the end by the pins: {finish_game(pi)}"


def wifi(pi: Pi) -> Checks:
    _wait_for_address(pi, _HOTSPOT)
    play.menu(pi.dial, "Join address")
    network = _scan(pi, "1. Wi-Fi")
    url = _scan(pi, "2. Table")
    fields = dict(re.findall(r"([SP]):([^;]*);", network))
    pi.run(f"surroundings phone {fields['S']} {fields['P']}")
    pi.run(f"ip netns exec phone /opt/appledial/versions/*/bin/python {_PHONE} {url} Zoe")
    people = [player for player in ask_table(pi, "table")["lineup"] if not player["bot"]]
    on_phones = [person["name"] for person in people if person["phone"]]
    expect(on_phones == ["Zoe"], "The phone has no seat.")
    yield "by the dial's codes, a phone joins the hotspot, gets a lease and takes a seat"

    pi.run("surroundings home")
    for network, address in (("Orchard", _HOME), ("Own hotspot", _HOTSPOT)):
        pi.dial.see(play.LOBBY)
        play.menu(pi.dial, "Wi-Fi", network, "Yes")
        _wait_for_address(pi, address)
    listing = pi.run("nmcli --get-values NAME,TYPE connection show")
    expect(listing.count("wireless") == 2, f"A network is listed twice:\n{listing}")
    yield "the menu switches to the home network, and back"

    if pi.system == "trixie":
        pi.run("cp -a /etc/netplan /root && truncate --size 0 /etc/netplan/*.yaml")
    pi.dial.see(play.LOBBY)
    play.menu(pi.dial, "Shut down", "Shut down")
    pi.wait_until_off()
    expect(pi.dial.shows(_GOODBYE), "The message left the screen too soon.")
    yield "the menu shuts it down, and the message stays to the end"

    pi.switch_on()
    _wait_for_address(pi, _HOME)
    expect("off" in pi.run("iw wlan0 get power_save"), "Power saving is on.")
    yield "at boot it joins a known network, with power saving off"

    if pi.system == "trixie":
        pi.run(f"nmcli --get-values FILENAME connection show --active | grep {_KEYFILES}")
        pi.run("cp -a /root/netplan /etc && netplan generate")
        yield "it did so by the installer's copy, as netplan's file had been emptied"


def faults(pi: Pi) -> Checks:
    dial = pi.dial
    games = ask_table(pi, "history")
    dial.see(play.LOBBY)
    dial.turn(1)
    dial.loosen_wire()
    dial.rest(5)
    expect(dial.shows(play.LOBBY), "The panel did not come back.")
    yield "a panel that lost power is whole within 5 s"

    expect(_restarts(pi) == [0, 0], "A service has had to be restarted.")
    pi.run(f"systemctl kill --signal=STOP {_SERVICES}")
    until("both to be restarted", lambda: _restarts(pi) == [1, 1])
    pi.run(f"systemctl start {_SERVICES}")
    dial.see(play.LOBBY)
    yield "the watchdog restarts each service when it is stuck"

    # With no restart, only the service's own clean-up can blank the panel.
    pi.run(f"mkdir -p {_OVERRIDES} && printf '[Service]\\nRestart=no\\n' >{_OVERRIDES}/stay.conf")
    pi.run("systemctl daemon-reload")
    for signal in ("KILL", "STOP"):
        pi.run(f"kill -{signal} {_unit(pi, 'appledial-firmware', 'MainPID')}")
        until(f"the panel to be blanked after SIG{signal}", dial.is_blank)
        pi.run("systemctl start appledial-firmware")
        dial.see(play.LOBBY)
    pi.run(f"rm -r {_OVERRIDES} && systemctl daemon-reload")
    yield "the panel is blanked when the firmware is killed, and when the watchdog aborts it"

    pi.run(f"echo 'dim_after = ' >>{_SETTINGS} && systemctl restart appledial-firmware")
    dial.see("Bad settings.toml")
    dial.press()
    dial.see(play.LOBBY)
    expect(pi.run(f"tail -n 1 {_SETTINGS}") == "dim_after =", "The settings were rewritten.")
    pi.run(f"sed -i '$d' {_SETTINGS}")
    yield "a bad settings.toml is named on the screen, and left alone"

    _restart_after(pi, f"dd if=/dev/urandom of={_DATA}/appledial.sqlite3 count=64 conv=notrunc")
    dial.see("Games damaged")
    dial.choose("Restore backup")
    dial.see("Backups")
    dial.press()
    finish_game(pi)  # The backup was made as the last game ended.
    expect(ask_table(pi, "history") == games, "The restored history differs.")
    yield "a damaged database is restored by the knob"

    for cause, harm, cure in (
        ("full", "fallocate -l 4G /filler || cat /dev/zero >>/filler || true", "rm /filler"),
        ("read-only", "echo u >/proc/sysrq-trigger && sleep 3", "mount -o remount,rw /"),
    ):
        _restart_after(pi, harm)
        dial.see(f"SD card {cause}")
        pi.run(cure)
        dial.see(play.LOBBY)
        yield f"the screen says that the card is {cause}, until it is not"


def update(pi: Pi) -> Checks:
    games = ask_table(pi, "history")
    command_line = pi.checkout / "companion/appledial/cli.py"
    source = command_line.read_text()
    program = f"readlink {_APPLEDIAL}"
    old = pi.run(program)

    def expect_up() -> None:
        pi.dial.see(play.LOBBY)
        expect(ask_table(pi, "history") == games, "The history has changed.")

    vandal = f"open('{_DATA}/appledial.sqlite3', 'w').write('ruined'); raise SystemExit(1)"
    command_line.write_text(f"{source}\n{vandal}\n")
    run_installer(pi, "update", refusal="did not come up")
    pi.run("grep -r ruined /var/lib/appledial-failed-update")
    expect_up()
    yield "an update that ruins the data and dies is rolled back"

    command_line.write_text(f"{source}\nprint('the newer one')\n")
    with pi.install("update") as installer:
        assert installer.stdout
        said = list(takewhile(lambda line: "systemctl start appl" not in line, installer.stdout))
        expect(pi.run(program) != old, f"The update never began:\n{''.join(said)}")
        pi.pull_plug()
    pi.switch_on()
    expect_up()
    expect(pi.run(program) == old, "The unproven version was kept.")
    yield "an update that loses power is rolled back at the next boot"

    run_installer(pi, "update")
    expect_up()
    run = _unit(pi, "appledial", "InvocationID")
    pi.run(f"journalctl _SYSTEMD_INVOCATION_ID={run} | grep 'the newer one'")
    yield "an update keeps the games"


def hat(pi: Pi) -> Checks:
    said = run_installer(pi, "update", "--board", "waveshare-hat")
    expect("reboot" in said, f"The installer did not ask for a reboot:\n{said}")
    pi.switch_off()
    pi.fit(WAVESHARE_HAT)
    pi.switch_on()
    pi.dial.see(play.LOBBY)
    yield "with `--board waveshare-hat`, it boots to the lobby on an SPI panel"

    selftests.take_with_keys(pi)
    yield "appledial-selftest passes with keys"

    play.begin(pi.dial, play.ROTTEN)
    yield f"Rotten Apples, played to the end by the keys: {finish_game(pi)}"


def tethered(pi: Pi) -> Checks:
    """The laptop's end of the cable is in the same machine, and so is the laptop's table."""
    run_installer(pi, "tethered")
    pi.switch_off()
    expect(pi.dial.shows(_GOODBYE), "The screen does not say that the Pi is off.")
    yield "`poweroff` in a shell leaves the same message as the menu does"

    pi.switch_on()
    dial = pi.dial
    doctor = f"runuser -u pi {_APPLEDIAL} doctor"
    dial.see("Waiting for the table")
    pi.run(doctor)
    pi.run("systemctl stop appledial-firmware")
    until("the screen to go dark", lambda: not dial.picture().getbbox())
    expect("stopped" in pi.run(f"! {doctor}"), "doctor missed a stopped firmware.")
    pi.run("systemctl start appledial-firmware")
    yield "doctor finds the dial on USB, and notices a stopped firmware"

    pi.run(f"systemd-run --unit=laptop --uid=pi {_APPLEDIAL} play --no-browser --seed 1")
    play.begin(dial, play.DEARIE)
    play.go_on(dial, until=play.SPINNING)
    before = ask_table(pi, "table")["game"]
    pi.run("echo 0 >/sys/bus/usb/devices/1-1/authorized")
    dial.see("Waiting for the table")
    pi.run("echo 1 >/sys/bus/usb/devices/1-1/authorized")
    dial.see("eyes only")
    expect(ask_table(pi, "table")["game"] == before, "The replug changed the game.")
    play.go_on(dial, until="turn: next round")
    yield "replugged in mid-spin, the secret is covered and the round goes on over USB"

    pi.run("systemctl stop laptop")
    run_installer(pi, "uninstall")
    left = pi.run(
        "find /boot /etc /opt /usr/local -name '*appledial*'; "
        "grep -h appledial /etc/passwd /boot/firmware/*; pgrep -af '[a]ppledial-firmware run'; true"
    )
    expect(not left, f"Uninstalling left these behind:\n{left}")
    pi.run(f"test -s {_DATA}/appledial.sqlite3")
    yield "uninstalling leaves the games, and nothing of the program"


def _unit(pi: Pi, name: str, fact: str) -> str:
    return pi.run(f"systemctl show --value --property={fact} {name}")


def _restarts(pi: Pi) -> list[int]:
    return [int(count) for count in _unit(pi, _SERVICES, "NRestarts").split()]


def _restart_after(pi: Pi, harm: str) -> None:
    pi.run(f"systemctl stop {_SERVICES}")
    pi.run(harm)
    pi.run(f"systemctl start {_SERVICES}")


def _wait_for_address(pi: Pi, address: str) -> None:
    url = f"http://{address}:8457/join"
    until(f"the table to be at {address}", lambda: ask_table(pi, "table")["join_url"] == url)


def _scan(pi: Pi, title: str) -> str:
    pi.dial.see(title)
    text = until("a QR code", lambda: screen.scan(pi.dial.picture()))
    pi.dial.do_and_wait(pi.dial.press)
    return text
