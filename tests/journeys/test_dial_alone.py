"""An evening by pins and OLED alone: the table is looked at only at the end."""

import re

from appledial.games import record


class Holder:
    """Someone who reads the screen and works the knob, and whose presses are counted."""

    def __init__(self, dial):
        self.dial, self.presses = dial, 0

    def reads(self):
        self.dial.settle()
        return self.dial.text()

    def press(self):
        self.dial.press()
        self.presses += 1

    def pick(self, *labels):
        for label in labels:
            chosen = re.compile(rf"^> {re.escape(label)}( .*)?$", re.MULTILINE)
            for way in (1, -1, *[1] * 70):
                if chosen.search(self.reads()):
                    break
                self.dial.turn(way)
            else:
                raise AssertionError(f"no {label!r} in {self.reads()!r}")
            self.press()

    def menu(self, *labels):
        self.dial.hold()
        self.pick(*labels)

    def spin(self):
        assert "press to roll" in self.reads()
        self.press()
        if "press to look" in self.reads():
            self.press()
        else:
            self.dial.turn(int(re.search(r"(\d) to go", self.reads())[1]))
        face = re.search(r"\[(skull|apple \d)\]", self.reads())[0]
        self.press()
        return face

    def bite(self, face):
        if "You must eat" in self.reads():
            self.press()
        else:
            self.pick("Eat")
        assert self.dial.text() == face
        self.dial.turn(1)

    def dearie_round(self):
        assert "Pick an apple" in self.reads()
        self.press()
        face = self.spin()
        assert "Offer it to" in self.reads()
        self.press()
        self.bite(face)

    def rotten_round(self, winner, blanks="One blank"):
        self.pick(blanks)
        assert re.search(r"mix in the \w+( card|, then \w+), unseen", self.reads())
        self.pick(winner)

    def presses_for(self, deed, *arguments):
        before = self.presses
        deed(*arguments)
        return self.presses - before


def test_a_whole_evening(evening):
    night = evening()
    holder = Holder(night.dial)
    holder.pick("Apple Dearie", "+ Pippin", "+ Russet", "+ Gala", "Spell a name", "J", "o", "Done")
    holder.pick("Start with 4")
    assert "Who ate an apple most recently?" in holder.reads()
    holder.pick("Jo")
    assert holder.reads().startswith("Jo\nPick an apple")
    assert holder.presses_for(holder.dearie_round) == 5

    # An offer to the wrong witch is taken back, and the face is not shown again.
    holder.press()
    face = holder.spin()
    holder.press()
    holder.menu("Undo", "Yes")
    assert "Undone: the offer to" in holder.reads() and "Offer it to" in holder.reads()
    assert not night.dial.secret
    holder.press()
    holder.bite(face)

    holder.menu("Players", "Someone leaves", "Gala", "Yes")
    assert "Gala has left the table." in holder.reads()
    holder.menu("Scores")
    assert "Jo" in holder.reads() and "Gala" not in holder.reads().replace("Gala has left", "")
    holder.menu("Help")
    assert "First to 11 wins" in holder.reads()
    holder.press()
    while "wins!" not in holder.reads():
        holder.dearie_round()

    assert holder.presses_for(holder.pick, "Rematch") == 1
    holder.dearie_round()
    holder.menu("End game", "Yes")
    holder.pick("Change game or players", "Rotten Apples", "+ Gala", "Start with 4")
    assert "Whose birthday is nearest Jan 4?" in holder.reads()
    holder.pick("Russet")
    assert holder.presses_for(holder.rotten_round, "Jo", "Two blanks") == 2
    assert "Jo scores. Refill." in holder.reads()
    holder.menu("Garden of Eden", "Gala", "Yes")
    holder.menu("Garden of Eden")
    assert "Gala" not in holder.reads().replace("Gala may swap", "")
    holder.pick("Back", "Back")

    night.restart()
    assert "Resume round 2" in holder.reads()
    holder.press()
    holder.rotten_round("Nobody's: Steve")
    assert "Jo found Steve" in holder.reads()
    holder.rotten_round("Nobody's: Steve")
    assert "Jo wins!" in holder.reads()

    games = night.table.history.games()
    assert [game.summary.ending == "stopped" for game in games] == [False, True, False]
    replayed = record.replay(night.table.history.record_of(games[0].id).decode())
    assert record.result(replayed)["winners"] == ["Jo"]
    assert {"roll", "bite", "win"} == set(night.dial.sounds)
