// Joins the open session to the page, for one token.

import { Api, explain, isRefusal } from "./api.js";
import { addressOf, Catalog } from "./catalog.js";
import { drawChat } from "./chat.js";
import { readBox, showDraft, takeOut } from "./composer.js";
import { confirmDelete, withdrawQuestions } from "./dialogs.js";
import { announce, button, byId, el, setText } from "./dom.js";
import { discardDraft, draftOf } from "./drafts.js";
import { drawLog } from "./log.js";
import { pressOnce } from "./presses.js";
import { Session } from "./session.js";

/**
 * @import {ChatActions} from "./chat.js"
 * @import {Artifact} from "./events.js"
 */

/** @param {string} pane */
export function showPane(pane) {
  const hidden = [byId("thread"), byId("log-scroll")].filter((box) => box.clientHeight === 0);
  document.body.dataset["pane"] = pane;
  // A hidden box cannot keep up with what is added to it.
  hidden.forEach((box) => box.scrollTo(0, box.scrollHeight));
  for (const tab of byId("panes").children) {
    tab.setAttribute("aria-pressed", String(tab.getAttribute("value") === pane));
  }
}

export class App {
  #api;
  #catalog;
  #session;
  #signedOut;
  #drawDue = false;
  #closed = false;
  /** Whether the notice is about reading the session, and so goes when that works again. */
  #readFailed = false;

  /**
   * @param {string} token
   * @param {() => void} signedOut Called when the server refuses the token.
   */
  constructor(token, signedOut) {
    this.#api = new Api(token);
    this.#catalog = new Catalog(this.#api);
    this.#signedOut = signedOut;
    this.#session = this.#sessionOf("");
    void this.#attempt(() => Promise.all([this.#catalog.load(), this.#introduce()]));
  }

  /** @param {string} sessionId Empty for a new session. */
  open(sessionId) {
    this.#session.close();
    withdrawQuestions();
    this.#session = this.#sessionOf(sessionId);
    showDraft(this.#session.draft);
    notify("");
    showPane("chat");
    this.#draw();
    void this.#session.refresh();
  }

  close() {
    this.#closed = true;
    withdrawQuestions();
    this.#session.close();
  }

  refresh() {
    void this.#session.refresh();
  }

  /** @param {string} [suggestion] Sent in place of what is in the box. */
  async send(suggestion) {
    const session = this.#session;
    const { draft } = session;
    const typed = readBox();
    const prompt = suggestion ?? typed;
    if (prompt.trim() === "" || draft.sending) {
      return;
    }
    if (session.id === "") {
      draft.beginSession([...prompt.replace(/\p{Cc}/gu, " ").trim()].slice(0, 60).join(""));
      history.replaceState(null, "", addressOf(session.id));
    }
    draft.sending = true;
    await this.#attempt(async () => {
      const isNew = await session.send(prompt);
      if (prompt === typed) {
        takeOut(draft, prompt);
      }
      if (!isNew && session === this.#session) {
        notify("That prompt had arrived after all, so it was not run again.");
      }
    }, "The prompt was not confirmed.");
    draft.sending = false;
    if (draft === this.#session.draft) {
      await this.#session.refresh();
      byId("thread").scrollTop = byId("thread").scrollHeight;
    } else {
      this.#reloadList();
    }
  }

  stop() {
    const feed = this.#session.active;
    return feed && this.#actions.cancel(feed.runId);
  }

  drop() {
    const feed = this.#session.selected?.feed;
    if (feed?.link === "live") {
      feed.drop();
      announce("Connection dropped. The run goes on.");
    }
  }

  replay() {
    return this.#attempt(async () => {
      const replayed = await this.#session.selected?.feed?.replay();
      if (replayed) {
        announce(`Replayed ${replayed.events} events. The view is ${replayed.same ? "the same" : "different"}.`);
      }
    }, "The replay failed.");
  }

  loadMore() {
    return this.#attempt(() => this.#catalog.loadMore());
  }

  async delete() {
    const { id, name } = this.#session;
    if (!(await confirmDelete(name))) {
      return;
    }
    byId("prompt").focus();
    await this.#attempt(async () => {
      await this.#api.delete(id);
      discardDraft(id);
      if (id === this.#session.id) {
        location.hash = "";
      }
      this.#reloadList();
    }, "The session was not deleted.");
  }

  /** @type {ChatActions} */
  #actions = {
    answer: (runId, interactionId, answer) => {
      byId("prompt").focus();
      return this.#attempt(() => this.#session.answer(runId, interactionId, answer), "The answer was not confirmed.");
    },
    cancel: (runId) => {
      byId("prompt").focus();
      return this.#attempt(() => this.#session.cancel(runId), "Stop was not confirmed.");
    },
    download: (artifact) => this.#attempt(() => this.#download(artifact), "The download failed."),
    showLog: (turnId) => {
      this.#session.select(turnId);
      showPane("log");
      byId("log").focus();
    },
  };

  /** @param {string} id */
  #sessionOf(id) {
    return new Session(this.#api, draftOf(id), {
      changed: () => this.#drawSoon(),
      refreshed: () => {
        if (this.#readFailed) {
          this.#readFailed = false;
          notify("");
        }
        this.#drawSoon();
        this.#reloadList();
      },
      failed: (error) => {
        // The notice about a command says more, so it stays.
        if (this.#readFailed || isRefusal(error) || byId("notice").textContent === "") {
          this.#report(error, "The session could not be read.");
          this.#readFailed = true;
        }
      },
    });
  }

  #reloadList() {
    this.#catalog.load().then(
      () => this.#drawSoon(),
      (error) => byId("notice").textContent === "" && this.#report(error, "The list may be out of date."),
    );
  }

  async #introduce() {
    const { model = "", scripted = false, suggestions = [] } = await this.#api.info();
    byId("model").textContent = scripted ? "Scripted model" : model;
    byId("scripted").hidden = !scripted;
    byId("suggestions").hidden = suggestions.length === 0;
    byId("suggestions").replaceChildren(
      el("span", { class: "eyebrow" }, scripted ? "Scripted" : "Try"),
      ...suggestions.map((prompt) => {
        const chip = button("chip", () => pressOnce(chip, () => this.send(prompt)), prompt);
        return chip;
      }),
    );
  }

  /** @param {Artifact} artifact */
  async #download({ artifactId, name }) {
    // With its own media type, a blob could open as a page of this origin.
    const blob = new Blob([await this.#api.artifact(this.#session.id, artifactId)], {
      type: "application/octet-stream",
    });
    const href = URL.createObjectURL(blob);
    el("a", { href, download: name }).click();
    window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * Shows why it did not work, and where, if the user has gone on to another session.
   * @param {() => Promise<unknown>} action
   * @param {string} [lead]
   */
  async #attempt(action, lead = "") {
    const session = this.#session;
    notify("");
    try {
      await action();
    } catch (error) {
      this.#report(error, lead && session.id !== this.#session.id ? `In “${session.name}”: ${lead}` : lead);
    } finally {
      this.#drawSoon();
    }
  }

  /**
   * @param {unknown} error
   * @param {string} lead
   */
  #report(error, lead) {
    if (isRefusal(error) && error.status === 401) {
      this.#signedOut();
    } else {
      this.#readFailed = false;
      notify(`${lead} ${explain(error)}`.trim());
    }
  }

  #drawSoon() {
    if (this.#drawDue) {
      return;
    }
    this.#drawDue = true;
    requestAnimationFrame(() => {
      this.#drawDue = false;
      if (!this.#closed) {
        this.#draw();
      }
    });
  }

  #draw() {
    const session = this.#session;
    const busy = session.active !== undefined;
    const { name } = session;
    setText(byId("session-name"), name);
    document.title = `${name} · Turnproof`;
    byId("welcome").hidden = session.exists && (session.record === null || session.turns.length > 0);
    byId("delete").hidden = session.record === null;
    byId("stop").hidden = !busy;
    setText(byId("send"), busy ? "Queue" : "Send");
    this.#catalog.draw(session.id);
    drawChat(session, this.#actions);
    drawLog(session.selected);
  }
}

/** @param {string} text */
function notify(text) {
  setText(byId("notice"), text);
}
