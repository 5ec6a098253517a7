// Signs in, and connects the page's controls.

import { App } from "./app.js";
import { byId, el } from "./dom.js";
import { placeNotice, showPane } from "./frame.js";
import { ignoreRepeatedPresses, pressOnce } from "./presses.js";
import { onChangeInOtherTab, takeStream } from "./tabs.js";

const TOKEN = "turnproof.token";
const REFUSED =
  "The server did not accept that token. If it was restarted, it has printed a new link: open that one instead.";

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
  byId("refused").replaceChildren(refused ? el("span", {}, REFUSED) : "");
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
on("composer", "submit", () => app?.submit());
on("queue", "click", () => app?.submit(prompt.value));
on("stop", "click", () => pressOnce(byId("stop"), () => app?.commands.stop()));
on("drop", "click", () => app?.commands.drop());
on("replay", "click", () => app?.commands.replay());
on("earlier", "click", () => app?.commands.showEarlier());
on("rename", "click", () => app?.commands.rename());
on("pin", "click", () => app?.commands.togglePin());
on("archive", "click", () => app?.commands.toggleArchive());
on("delete", "click", () => app?.commands.delete());
on("more", "click", () => app?.showMore());
on("switch-list", "click", () => app?.switchList());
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
    void app?.submit();
  }
});
// An approval's card takes the focus, and has nothing to type in.
byId("thread").addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (!(target instanceof HTMLInputElement) && /^(\S|Process|Dead)$/u.test(key) && !ctrlKey && !metaKey) {
    prompt.focus();
  }
});
window.addEventListener("hashchange", route);
window.addEventListener("resize", placeNotice);
onChangeInOtherTab(() => app?.refresh());
// Another browser may have used the session meanwhile.
window.addEventListener("focus", () => app?.refresh());
for (const type of ["focus", "pointerdown", "keydown"]) {
  window.addEventListener(type, takeStream);
}
if (!document.hidden) {
  takeStream();
}
ignoreRepeatedPresses();
route();
