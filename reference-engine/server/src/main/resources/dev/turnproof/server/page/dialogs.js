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

/**
 * Resolves to the new name, or to null if the user kept the old one.
 * @param {string} current
 */
export async function askName(current) {
  const input = /** @type {HTMLInputElement} */ (byId("new-name"));
  input.value = current;
  const answer = ask("renaming");
  input.select();
  return (await answer) ? input.value.trim() : null;
}

export function withdrawQuestions() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}
