// What the user can ask of a session. Each command stays with the session that it began in.

import { isRefusal } from "./api.js";
import { readBox, takeOut } from "./composer.js";
import { askName, confirmDelete } from "./dialogs.js";
import { announce, byId, el } from "./dom.js";
import { discardDraft } from "./drafts.js";
import { notify, showPane } from "./frame.js";

/**
 * @import {Api, Edit} from "./api.js"
 * @import {Question} from "./drafts.js"
 * @import {Answer, Artifact} from "./events.js"
 * @import {Session} from "./session.js"
 *
 * @typedef {object} Outcomes Each resolves when the action has ended, and has then shown why it failed, if it did.
 * @property {(action: () => Promise<unknown>, lead: string) => Promise<void>} read
 * @property {(action: () => Promise<unknown>, lead: string) => Promise<void>} change
 * @property {() => boolean} isOpen Whether the page still shows the session.
 */

export class Commands {
  #api;
  #session;
  #outcomes;

  /**
   * @param {Api} api
   * @param {Session} session
   * @param {Outcomes} outcomes
   */
  constructor(api, session, outcomes) {
    this.#api = api;
    this.#session = session;
    this.#outcomes = outcomes;
  }

  /** @param {string} prompt */
  send(prompt) {
    return this.#deliver(prompt, "The prompt was not confirmed.", async () =>
      (await this.#session.send(prompt)) ? "" : "That prompt had arrived after all, so it was not run again.",
    );
  }

  /**
   * @param {Question} question
   * @param {string} text
   */
  answerFromBox({ runId, interactionId }, text) {
    const { draft, id } = this.#session;
    const message = `${runId} ${text}`;
    return this.#deliver(text, "The answer was not confirmed.", async () => {
      try {
        await this.#api.answer(id, runId, interactionId, { text }, draft.requestIdOf(message));
      } catch (error) {
        if (isRefusal(error) && error.code === "not_waiting") {
          draft.stopAnswering(runId);
        }
        throw error;
      }
      draft.confirmed(message);
      draft.stopAnswering(runId);
      return "";
    });
  }

  /** @type {(runId: string, interactionId: string, answer: Answer) => Promise<void>} */
  answer = (runId, interactionId, answer) => {
    byId("prompt").focus();
    return this.#outcomes.change(async () => {
      await this.#api.answer(this.#session.id, runId, interactionId, answer);
      this.#session.draft.stopAnswering(runId);
    }, "The answer was not confirmed.");
  };

  /** @param {string} runId */
  cancel(runId) {
    byId("prompt").focus();
    return this.#outcomes.change(() => this.#api.cancel(this.#session.id, runId), "Stop was not confirmed.");
  }

  stop() {
    const feed = this.#session.active;
    return feed && this.cancel(feed.runId);
  }

  async rename() {
    const name = await askName(this.#session.name);
    return name !== null && this.#edit({ name });
  }

  togglePin() {
    return this.#edit({ pinned: !this.#session.record?.pinned });
  }

  toggleArchive() {
    return this.#edit({ archived: !this.#session.record?.archivedAt });
  }

  async delete() {
    const { id, name } = this.#session;
    if (!(await confirmDelete(name))) {
      return;
    }
    byId("prompt").focus();
    await this.#outcomes.change(async () => {
      await this.#api.delete(id);
      discardDraft(id);
      if (this.#outcomes.isOpen()) {
        location.hash = "";
      }
    }, "The session was not deleted.");
  }

  showEarlier() {
    return this.#outcomes.read(() => this.#session.loadEarlier(), "The earlier turns could not be read.");
  }

  /** @param {string} turnId */
  showLog(turnId) {
    this.#session.select(turnId);
    showPane("log");
    byId("log").focus();
  }

  drop() {
    const feed = this.#session.selected?.feed;
    if (feed?.link === "live") {
      feed.drop();
      announce("Connection dropped. The run goes on.");
    }
  }

  replay() {
    return this.#outcomes.read(async () => {
      const replayed = await this.#session.selected?.feed?.replay();
      if (replayed) {
        announce(`Replayed ${replayed.events} events. The view is ${replayed.same ? "the same" : "different"}.`);
      }
    }, "The replay failed.");
  }

  /** @param {Artifact} artifact */
  download({ artifactId, name }) {
    return this.#outcomes.read(async () => {
      // With its own media type, a blob could open as a page of this origin.
      const blob = new Blob([await this.#api.artifact(this.#session.id, artifactId)], {
        type: "application/octet-stream",
      });
      const href = URL.createObjectURL(blob);
      el("a", { href, download: name }).click();
      window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }, "The download failed.");
  }

  /** @param {Edit} edit */
  #edit(edit) {
    return this.#outcomes.change(() => this.#api.edit(this.#session.id, edit), "The change was not confirmed.");
  }

  /**
   * Text that is in the box stays there until the server has it.
   * @param {string} text
   * @param {string} lead
   * @param {() => Promise<string>} send Resolves to what the user should be told, if anything.
   */
  async #deliver(text, lead, send) {
    const { draft } = this.#session;
    const typed = readBox();
    draft.sending = true;
    await this.#outcomes.change(async () => {
      const remark = await send().finally(() => (draft.sending = false));
      if (text === typed) {
        takeOut(draft, text);
      }
      if (this.#outcomes.isOpen()) {
        notify(remark);
        byId("thread").scrollTop = byId("thread").scrollHeight;
      }
    }, lead);
  }
}
