// The list of sessions.

import { byId, el, sync } from "./dom.js";

/** @import {Api, Entry} from "./api.js" */

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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
    byId("no-sessions").hidden = this.#entries.length > 0;
    sync(
      byId("session-list"),
      this.#entries.map(({ id, name, updatedAt }) => ({
        key: id,
        stamp: `${name} ${updatedAt.slice(0, 16)}`,
        build: () => {
          const time = el("time", { datetime: updatedAt }, TIME.format(new Date(updatedAt)));
          const href = `#${new URLSearchParams({ session: id })}`;
          return el("li", {}, el("a", { href }, el("span", { dir: "auto" }, name || "Untitled"), " ", time));
        },
        update: (item) => item.firstElementChild?.setAttribute("aria-current", id === openId ? "page" : "false"),
      })),
    );
  }
}
