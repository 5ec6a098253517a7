// The list of sessions.

import { byId, el, setText, sync } from "./dom.js";
import { draftsWithoutSession } from "./drafts.js";

/** @import {Api, Entry} from "./api.js" */

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} sessionId */
export const addressOf = (sessionId) => `#${new URLSearchParams({ session: sessionId })}`;

export class Catalog {
  #api;
  /** @type {Entry[]} */
  #entries = [];
  #pages = 1;
  #more = false;
  #loads = 0;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  async load() {
    const load = ++this.#loads;
    let page = await this.#api.list();
    const entries = [...page.entries];
    for (let pages = 1; pages < this.#pages && page.nextCursor; pages++) {
      page = await this.#api.list(page.nextCursor);
      entries.push(...page.entries);
    }
    if (load === this.#loads) {
      this.#entries = entries;
      this.#more = page.nextCursor !== undefined;
    }
  }

  loadMore() {
    this.#pages++;
    return this.load();
  }

  /** @param {string} openId */
  draw(openId) {
    byId("more").hidden = !this.#more;
    const listed = new Set(this.#entries.map(({ id }) => id));
    const lines = [
      ...draftsWithoutSession()
        .filter(({ sessionId }) => !listed.has(sessionId))
        .map(({ sessionId, newName }) => ({ id: sessionId, name: newName ?? "", detail: "Not sent yet" })),
      ...this.#entries.map(({ id, name, updatedAt }) => ({ id, name, detail: TIME.format(new Date(updatedAt)) })),
    ];
    byId("no-sessions").hidden = lines.length > 0;
    sync(
      byId("session-list"),
      lines.map(({ id, name, detail }) => ({
        key: id,
        build: () => el("li", {}, el("a", { href: addressOf(id) }, el("span", { dir: "auto" }), " ", el("small", {}))),
        // In place, so that the link keeps the focus.
        update: (item) => {
          const link = /** @type {HTMLElement} */ (item.firstElementChild);
          link.ariaCurrent = id === openId ? "page" : "false";
          setText(/** @type {HTMLElement} */ (link.firstElementChild), name || "Untitled");
          setText(/** @type {HTMLElement} */ (link.lastElementChild), detail);
        },
      })),
    );
  }
}
