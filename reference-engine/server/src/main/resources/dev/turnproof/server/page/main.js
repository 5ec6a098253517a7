// Signs in, and connects the page's controls.

import { App, showPane } from "./app.js";
import { byId, el } from "./dom.js";
import { ignoreRepeatedPresses, pressOnce } from "./presses.js";

const TOKEN = "turnproof.token";

const prompt = /** @type {HTMLTextAreaElement} */ (byId("prompt"));
const token = /** @type {HTMLInputElement} */ (byId("token"));
/** @type {App | null} */
let app = null;

/** The address names the open session. A token in it moves to this tab's storage, and out of sight. */
function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const given = address.get("token");
  if (given) {
    address.delete("token");
    history.replaceState(null, "", `#${address}`);
    sessionStorage.setItem(TOKEN, given);
    app?.close();
    app = null;
  }
  const known = sessionStorage.getItem(TOKEN);
  if (known && /^[!-~]+$/.test(known)) {
    document.body.dataset["signedIn"] = "true";
    app ??= new App(known, () => sessionStorage.getItem(TOKEN) === known && signOut(true));
    app.open(address.get("session") ?? "");
  } else {
    signOut(known !== null);
  }
}

/** @param {boolean} refused */
function signOut(refused) {
  app?.close();
  app = null;
  sessionStorage.removeItem(TOKEN);
  document.body.dataset["signedIn"] = "false";
  byId("refused").replaceChildren(refused ? el("span", {}, "The server did not accept that token.") : "");
  token.focus();
}

/** @type {(id: string, type: "click" | "submit", action: () => unknown) => void} */
const on = (id, type, action) =>
  byId(id).addEventListener(type, (event) => {
    event.preventDefault();
    action();
  });

on("sign-in-form", "submit", () => {
  sessionStorage.setItem(TOKEN, token.value.trim());
  token.value = "";
  route();
  prompt.focus();
});
on("composer", "submit", () => app?.send());
on("stop", "click", () => pressOnce(byId("stop"), () => app?.stop()));
on("drop", "click", () => app?.drop());
on("replay", "click", () => app?.replay());
on("more", "click", () => app?.loadMore());
on("delete", "click", () => app?.delete());
for (const id of ["new", "skip"]) {
  on(id, "click", () => {
    if (id === "new") {
      location.hash = "";
    }
    showPane("chat");
    prompt.focus();
  });
}
byId("panes").addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && showPane(target.value));
byId("session-list").addEventListener("click", () => showPane("chat"));
prompt.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    void app?.send();
  }
});
window.addEventListener("hashchange", route);
// Another tab may have used the session meanwhile.
window.addEventListener("focus", () => app?.refresh());
ignoreRepeatedPresses();
route();
