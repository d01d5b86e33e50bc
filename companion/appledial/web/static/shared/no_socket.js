// What to try when a page has loaded but its socket does not open. The table is within reach, or
// there would be no page, so something on this device stands in the way.

import { LOCAL_NAME } from "/constants.js";
import { h, patch } from "./dom.js";
import { inPageLanguage, msg, msgWith } from "./words.js";

const WAIT_MS = 4000;

/**
 * Shows the advice in place of the page, unless the socket opens soon. Returns what takes each of
 * the socket's reports.
 * @param {"seat" | "table" | "host"} role
 */
export function adviseUnlessOnline(role) {
  const panel = h("section", { class: "panel dead-end no-socket", role: "alert" });
  let opened = false;
  let tablesReason = "";
  const draw = () => {
    const title = h("h1", {}, msg("This page cannot connect"));
    const trying = h("p", { class: "dim" }, msg("This page keeps trying by itself."));
    patch(panel, title, tablesReason ? h("p", {}, tablesReason) : advice(role), trying);
  };
  const timer = setTimeout(() => {
    draw();
    document.body.prepend(panel);
  }, WAIT_MS);

  /**
   * @param {boolean} online
   * @param {string} [reason] The table's own, if it was the table that closed the socket.
   */
  return (online, reason = "") => {
    if (opened) return;
    opened = online;
    tablesReason = reason;
    if (!online) return draw();
    clearTimeout(timer);
    panel.remove();
  };
}

/** @param {"seat" | "table" | "host"} role */
function advice(role) {
  if (role === "seat" && !navigator.cookieEnabled) {
    return h(
      "p",
      {},
      msg("A seat needs a cookie. Allow cookies in this browser, and reload the page."),
    );
  }
  // Safari 26 fails some sockets to a bare address. The host's cookie would not follow to a name.
  const bare = /^[\d.]+$/.test(location.hostname) && location.hostname !== "127.0.0.1";
  const byName = bare && role !== "host";
  // Nor would a phone's choice of language.
  const named = new URL(role === "seat" ? inPageLanguage("/join") : location.href, location.href);
  named.hostname = LOCAL_NAME;
  const link = h("a", { href: named.href }, named.host);
  const tips = [
    byName && msgWith("In Safari, open the table by its name: {link}", { link }),
    msg("Turn off any VPN or proxy."),
    // Translators: Use the names that an iPhone gives these settings in your language.
    msg(
      "On an iPhone, Private Relay can block it. In Settings, tap Wi-Fi, then the (i) beside its name, and turn off Limit IP Address Tracking.",
    ),
    msg("Try another browser, such as Chrome or Firefox."),
    role === "seat" && msg("Or ask the host to seat you, and play with no phone."),
  ];
  const items = tips.map((tip) => tip && h("li", {}, tip));
  return [
    h("p", {}, msg("The table is there, but something blocks the live link.")),
    h("ol", {}, items),
  ];
}
