// Questions about one session. Each is withdrawn when the page leaves that session.

import { byId } from "./dom.js";

/**
 * Resolves to whether the user said yes.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}

/** @param {string} name */
export function confirmDelete(name) {
  byId("doomed").textContent = name;
  return ask("confirmation");
}

export function withdrawQuestions() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}
