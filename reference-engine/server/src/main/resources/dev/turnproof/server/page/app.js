// Joins the open session to the page, for one token.

import { Api, explain, isRefusal } from "./api.js";
import { Catalog } from "./catalog.js";
import { drawChat } from "./chat.js";
import { announce, button, byId, el, setText } from "./dom.js";
import { drawLog } from "./log.js";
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
  #sending = false;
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
    this.#session = this.#sessionOf(null);
    void this.#attempt(() => Promise.all([this.#catalog.load(), this.#introduce()]));
  }

  /** @param {string | null} sessionId Null for a new session. */
  open(sessionId) {
    this.#session.close();
    this.#session = this.#sessionOf(sessionId);
    notify("");
    showPane("chat");
    this.#draw();
    void this.#session.refresh();
  }

  close() {
    this.#closed = true;
    this.#session.close();
  }

  refresh() {
    void this.#session.refresh();
  }

  /**
   * Resolves to whether the server accepted the prompt.
   * @param {string} prompt
   */
  async send(prompt) {
    if (this.#sending) {
      return false;
    }
    const session = this.#session;
    this.#sending = true;
    const sent = await this.#attempt(() => session.send(prompt), "The prompt was not confirmed.");
    this.#sending = false;
    if (session === this.#session && session.exists) {
      history.replaceState(null, "", `#${new URLSearchParams({ session: session.id })}`);
      byId("thread").scrollTop = byId("thread").scrollHeight;
    }
    return sent;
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

  delete() {
    return this.#attempt(async () => {
      await this.#api.delete(this.#session.id);
      location.hash = "";
      await this.#catalog.load();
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

  /** @param {string | null} id */
  #sessionOf(id) {
    return new Session(this.#api, id, {
      changed: () => this.#drawSoon(),
      refreshed: () => {
        if (this.#readFailed) {
          this.#readFailed = false;
          notify("");
        }
        this.#drawSoon();
        this.#catalog.load().then(
          () => this.#drawSoon(),
          (error) => this.#report(error, "The list may be out of date."),
        );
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

  async #introduce() {
    const { model = "", scripted = false, suggestions = [] } = await this.#api.info();
    byId("model").textContent = scripted ? "Scripted model" : model;
    byId("scripted").hidden = !scripted;
    byId("suggestions").hidden = suggestions.length === 0;
    byId("suggestions").replaceChildren(
      el("span", { class: "eyebrow" }, scripted ? "Scripted" : "Try"),
      ...suggestions.map((prompt) => button("chip", () => this.send(prompt), prompt)),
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
   * Resolves to whether it worked, and shows why not.
   * @param {() => Promise<unknown>} action
   * @param {string} [lead]
   */
  async #attempt(action, lead = "") {
    notify("");
    try {
      await action();
      return true;
    } catch (error) {
      this.#report(error, lead);
      return false;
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
    const name = session.exists ? (session.record?.name ?? "Session") : "New session";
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
