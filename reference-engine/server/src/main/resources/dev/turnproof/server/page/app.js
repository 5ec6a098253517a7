// Joins the open session to the page, for one token.

import { Api, explain, isRefusal } from "./api.js";
import { addressOf, Catalog } from "./catalog.js";
import { drawChat } from "./chat.js";
import { Commands } from "./commands.js";
import { drawComposer, readBox, showDraftOf } from "./composer.js";
import { withdrawQuestions } from "./dialogs.js";
import { button, byId, el, keepAtEnd, keepFocus } from "./dom.js";
import { draftOf } from "./drafts.js";
import { drawHeading, hasNotice, notify, showPane } from "./frame.js";
import { drawLog } from "./log.js";
import { pressOnce } from "./presses.js";
import { Session } from "./session.js";
import { tellOtherTabs } from "./tabs.js";

export class App {
  /** For the open session. */
  commands;

  #api;
  #catalog;
  #session;
  #signedOut;
  #drawDue = false;
  #closed = false;
  /** Whether the notice is about reading, and so goes when that works again. */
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
    this.commands = this.#commandsOf(this.#session);
    void this.#attempt(() => this.#introduce(), "");
  }

  /** @param {string} sessionId Empty for a new session. */
  open(sessionId) {
    this.#session.close();
    withdrawQuestions();
    this.#session = this.#sessionOf(sessionId);
    this.commands = this.#commandsOf(this.#session);
    showDraftOf(this.#session);
    notify("");
    showPane("chat");
    this.#draw();
    void this.refresh();
  }

  close() {
    this.#closed = true;
    withdrawQuestions();
    this.#session.close();
  }

  refresh() {
    return this.#session.exists ? this.#session.refresh() : this.#reloadList();
  }

  /** @param {string} [prompt] By default what is in the box, which may be the answer to a question. */
  submit(prompt) {
    const typed = readBox();
    const text = prompt ?? typed;
    const { draft, id, gone } = this.#session;
    if (draft.sending) {
      return notify("Still waiting for the server to confirm the last message. Send the next one after that.");
    }
    if (text.trim() === "") {
      return undefined;
    }
    if (id === "" || gone) {
      draft.beginSession([...text.replace(/\p{Cc}/gu, " ").trim()].slice(0, 60).join(""));
      history.replaceState(null, "", addressOf(draft.sessionId));
      this.open(draft.sessionId);
    }
    return prompt === undefined && draft.question
      ? this.commands.answerFromBox(draft.question, text)
      : this.commands.send(text);
  }

  showMore() {
    return this.#attempt(() => this.#catalog.loadMore(), "The list could not be read.");
  }

  switchList() {
    return this.#attempt(() => this.#catalog.switchArchived(), "The list could not be read.");
  }

  /** @param {string} id */
  #sessionOf(id) {
    return new Session(this.#api, draftOf(id), {
      changed: () => this.#drawSoon(),
      refreshed: () => {
        this.#drawSoon();
        void this.#reloadList();
      },
      failed: (error) => this.#reportRead(error, "The session could not be read."),
    });
  }

  /** @param {Session} session */
  #commandsOf(session) {
    return new Commands(this.#api, session, {
      isOpen: () => session.id === this.#session.id,
      read: (action, lead) => this.#attempt(action, lead),
      change: async (action, lead) => {
        await this.#attempt(action, lead);
        // A failure may have changed something, or show that the cached copy is stale.
        tellOtherTabs();
        await this.refresh();
      },
    });
  }

  async #reloadList() {
    try {
      await this.#catalog.load();
      if (this.#readFailed) {
        this.#readFailed = false;
        notify("");
      }
      this.#drawSoon();
    } catch (error) {
      this.#reportRead(error, "The list may be out of date.");
    }
  }

  async #introduce() {
    const { model = "", scripted = false, suggestions = [] } = await this.#api.info();
    byId("model").textContent = scripted ? "Scripted model" : model;
    byId("scripted").hidden = !scripted;
    byId("suggestions").hidden = suggestions.length === 0;
    byId("suggestions").replaceChildren(
      el("span", { class: "eyebrow" }, scripted ? "Scripted" : "Try"),
      ...suggestions.map((prompt) => {
        const chip = button("chip", () => pressOnce(chip, () => this.submit(prompt)), prompt);
        return chip;
      }),
    );
  }

  /**
   * Shows why it did not work, and where, if the user has gone on to another session.
   * @param {() => Promise<unknown>} action
   * @param {string} lead
   */
  async #attempt(action, lead) {
    const session = this.#session;
    this.#readFailed = false;
    notify("");
    this.#drawSoon();
    try {
      await action();
    } catch (error) {
      this.#readFailed = false;
      // Leaving a session aborts its reads, which is no failure.
      if (!(error instanceof DOMException && error.name === "AbortError")) {
        this.#report(error, lead && session.id !== this.#session.id ? `In “${session.name}”: ${lead}` : lead);
      }
    }
    this.#drawSoon();
  }

  /** @type {(error: unknown, lead: string) => void} */
  #reportRead = (error, lead) => {
    // The notice about a command says more, so it stays.
    if (this.#readFailed || isRefusal(error) || !hasNotice()) {
      this.#report(error, lead);
      this.#readFailed = true;
    }
  };

  /** @type {(error: unknown, lead: string) => void} */
  #report = (error, lead) =>
    isRefusal(error) && error.status === 401 ? this.#signedOut() : notify(`${lead} ${explain(error)}`.trim());

  #drawSoon() {
    if (!this.#drawDue) {
      this.#drawDue = true;
      requestAnimationFrame(() => {
        this.#drawDue = false;
        return this.#closed || this.#draw();
      });
    }
  }

  #draw() {
    const session = this.#session;
    const draw = () => {
      drawHeading(session);
      drawComposer();
      this.#catalog.draw(session.id);
      drawChat(session, this.commands);
      drawLog(session.selected);
    };
    keepFocus(
      // Around all of it, since the heading and the box take their room from the thread.
      () => (session.turns.length > 0 ? keepAtEnd(byId("thread"), draw) : draw()),
      (lost) => byId(lost.matches("a[aria-current]") ? "new" : lost.id === "earlier" ? "thread" : "prompt"),
    );
  }
}
