// The message box. It shows one session's draft at a time.

import { byId } from "./dom.js";

/** @import {Draft} from "./drafts.js" */

const box = /** @type {HTMLTextAreaElement} */ (byId("prompt"));
/** @type {Draft | null} */
let shown = null;

/** @param {Draft} draft */
export function showDraft(draft) {
  shown = draft;
  box.value = draft.text;
}

/** Returns the text, which is now in the draft too. */
export function readBox() {
  shown?.write(box.value);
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
    if (draft === shown) {
      showDraft(draft);
    }
  }
}

box.addEventListener("input", readBox);
box.addEventListener("change", readBox);
