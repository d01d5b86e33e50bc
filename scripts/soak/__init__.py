"""`make soak`: whole games between real processes, under kills and link faults.

Each table is `appledial play` and `appledial-firmware run --sim` as processes, with a faulty relay
between their pseudo-terminals (`cable`). A host, a TV and four phones are WebSocket clients. Two
more players have no phone, and read their hands on the dial. Between moves, people undo, correct,
join, leave, go to Eden and edit cards. Kills are SIGKILL, and many are aimed within 10 ms of an
answer, an undo, a correction or an edit. An unplugged dial comes back under a new port name.

After each game, every view, prompt and panel frame is checked against the exported record, with
the undone moves put back (`histories`). The checks use `referee`, a second copy of the rules that
shares no code with the product:

- Everything shown is in that history, and no viewer goes back except by a requested undo.
- Each player's move was asked for at that step, and made once. So was each acknowledged mending
  move.
- An undo takes back one move, and only one that the rules allow.
- Each turn has one roll and one reel, and neither comes back once it has been put away.
- A page gets only its own cards and faces, and a player who comes back gets no fresh hand.
- The dial shows a secret only after naming its owner and being touched.
- The stored cards are exactly what the edits left. An edit with no reply is whole or absent, and
  stays so.
- The panel holds exactly the current screen.
- Neither program prints a secret.
- Every game finishes.

tests/scripts/test_soak.py falsifies the evidence of three short games, and sees each of these
checks fail, except the last three. A failed run keeps its logs and evidence, and says where.
"""

from typing import Any

Json = dict[str, Any]
"""A view, a prompt or a move as it was sent. The soak does not trust the product's structs."""
