// What surrounds the conversation: the panes, the session's heading and the notice.

import { byId, keepFocus, setText } from "./dom.js";

/** @import {Session} from "./session.js" */

/** @param {string} pane */
export function showPane(pane) {
  const hidden = [byId("thread"), byId("log-scroll")].filter((box) => box.clientHeight === 0);
  keepFocus(
    () => (document.body.dataset["pane"] = pane),
    () => byId(pane === "log" ? "log" : "thread"),
  );
  // A hidden box cannot keep up with what is added to it.
  hidden.forEach((box) => box.scrollTo(0, box.scrollHeight));
  for (const tab of byId("panes").children) {
    tab.ariaPressed = String(tab.getAttribute("value") === pane);
  }
  placeNotice();
}

/** A narrow screen may not show the chat, so the notice goes to the pane that is there in its place. */
export function placeNotice() {
  const inSight = ["chat", "sessions", "log"].map(byId).find((pane) => pane.checkVisibility());
  const place = inSight?.querySelector(".notice-place");
  if (place && byId("notice").parentElement !== place) {
    place.append(byId("notice"));
  }
}

/** @param {string} text */
export const notify = (text) => setText(byId("notice"), text);

export const hasNotice = () => byId("notice").textContent !== "";

/** @param {Session} session */
export function drawHeading({ name, record }) {
  setText(byId("session-name"), name);
  document.title = `${name} · Turnproof`;
  byId("session-actions").hidden = record === null;
  byId("archived").hidden = !record?.archivedAt;
  setText(byId("pin"), record?.pinned ? "Unpin" : "Pin");
  setText(byId("archive"), record?.archivedAt ? "Unarchive" : "Archive");
}
