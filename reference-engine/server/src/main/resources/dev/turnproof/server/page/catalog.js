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
  /** Which list is wanted, and which one has arrived. */
  #archived = false;
  #showsArchived = false;
  #pages = 1;
  #more = false;
  #loads = 0;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  async load() {
    const archived = this.#archived;
    const load = ++this.#loads;
    let page = await this.#api.list(archived);
    const entries = [...page.entries];
    for (let read = 1; read < this.#pages && page.nextCursor; read++) {
      page = await this.#api.list(archived, page.nextCursor);
      entries.push(...page.entries);
    }
    if (load === this.#loads) {
      this.#entries = entries;
      this.#showsArchived = archived;
      this.#more = page.nextCursor !== undefined;
    }
  }

  loadMore() {
    this.#pages++;
    return this.load();
  }

  switchArchived() {
    this.#archived = !this.#showsArchived;
    this.#pages = 1;
    return this.load();
  }

  /** @param {string} openId */
  draw(openId) {
    const listed = new Set(this.#entries.map(({ id }) => id));
    const lines = [
      ...draftsWithoutSession()
        .filter(({ sessionId }) => !this.#showsArchived && !listed.has(sessionId))
        .map(({ sessionId, newName }) => ({ id: sessionId, name: newName ?? "", detail: "Not sent yet", pinned: false })),
      ...this.#entries.map((entry) => ({
        ...entry,
        detail: `${entry.pinned ? "Pinned · " : ""}${TIME.format(new Date(entry.updatedAt))}`,
      })),
    ];
    byId("no-sessions").hidden = lines.length > 0;
    setText(byId("list-title"), this.#showsArchived ? "Archived" : "Sessions");
    setText(byId("switch-list"), this.#showsArchived ? "Show current" : "Show archived");
    const list = byId("session-list");
    const shownBefore = list.childElementCount;
    sync(
      list,
      lines.map(({ id, name, detail, pinned }) => ({
        key: id,
        build: () => el("li", {}, el("a", { href: addressOf(id) }, el("span", { dir: "auto" }), " ", el("small", {}))),
        // In place, so that the link keeps the focus.
        update: (item) => {
          const link = /** @type {HTMLElement} */ (item.firstElementChild);
          link.classList.toggle("pinned", pinned);
          link.ariaCurrent = id === openId ? "page" : "false";
          setText(/** @type {HTMLElement} */ (link.firstElementChild), name || "Untitled");
          setText(/** @type {HTMLElement} */ (link.lastElementChild), detail);
        },
      })),
    );
    if (!this.#more && document.activeElement === byId("more")) {
      (list.children[shownBefore] ?? list.lastElementChild)?.querySelector("a")?.focus();
    }
    byId("more").hidden = !this.#more;
  }
}
