// The dial alone, for a screen that is passed round while the table page stays on the TV.

import { h, patch } from "../shared/dom.js";
import { connect } from "../shared/socket.js";
import { ignoreSecondClicks } from "../shared/tap_guard.js";
import { complain } from "../shared/toast.js";
import { msg } from "../shared/words.js";
import { followLanguage, withChosenLanguage } from "../table/language.js";
import { notices } from "../table/notices.js";
import { holder, seatDial } from "./holder.js";

const page = { table: null, host: null, online: true, redraw };

function redraw() {
  const controls = page.host && holder(page, { steps: true, dialFirst: true });
  const game = page.table?.game;
  patch(
    document.getElementById("page"),
    h("h1", { class: "unseen" }, msg("The dial")),
    notices(page),
    controls ||
      (page.host &&
        h(
          "p",
          { class: "panel" },
          game?.outcome?.headline ?? msg("Nothing needs this screen just now."),
        )),
    h("a", { href: withChosenLanguage("/") }, msg("The table")),
  );
  seatDial(page);
  followLanguage(page);
}

function show(changes) {
  Object.assign(page, changes);
  redraw();
}

ignoreSecondClicks();
page.send = connect("/ws/host", show, (online) => show({ online }));
page.act = (action) => page.send(action).catch(complain);
