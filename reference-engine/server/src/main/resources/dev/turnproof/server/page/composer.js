// The message box. It shows one session's draft at a time.

import { byId, setText } from "./dom.js";

/**
 * @import {Draft} from "./drafts.js"
 * @import {Session} from "./session.js"
 */

const box = /** @type {HTMLTextAreaElement} */ (byId("prompt"));
/** @type {Session | null} */
let shown = null;

/** @param {Session} session */
export function showDraftOf(session) {
  shown = session;
  box.value = session.draft.text;
}

/** Returns the text, which is now in the draft too. */
export function readBox() {
  if (shown) {
    const { draft } = shown;
    draft.question = questionFor(shown);
    draft.write(box.value);
  }
  return box.value;
}

/**
 * Takes what was sent out of its draft, wherever the user is by now. What was typed after it stays.
 * @param {Draft} draft
 * @param {string} sent
 */
export function takeOut(draft, sent) {
  if (draft.text.startsWith(sent)) {
    draft.write(draft.text.slice(sent.length));
    if (draft === shown?.draft) {
      box.value = draft.text;
    }
  }
}

export function drawComposer() {
  if (!shown) {
    return;
  }
  const answering = questionFor(shown) !== null;
  const busy = shown.active !== undefined;
  box.placeholder = answering ? "Write your answer" : "Write a message";
  byId("stop").hidden = !busy;
  byId("queue").hidden = !answering;
  setText(byId("send"), shown.draft.sending ? "Sending…" : answering ? "Answer" : busy ? "Queue" : "Send");
}

/**
 * Text answers the question that was open when it was begun. A question that comes later does not take it.
 * @param {Session} session
 */
const questionFor = ({ draft, question }) => (draft.text.trim() === "" ? question : draft.question);

for (const type of ["input", "change"]) {
  box.addEventListener(type, () => {
    readBox();
    drawComposer();
  });
}
