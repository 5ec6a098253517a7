// Draws one turn's event log, by run and number, and the checks that this page makes on it.

import { byId, count, el, keepAtEnd, setText, sync } from "./dom.js";

/**
 * @import {Piece} from "./dom.js"
 * @import {RunEvent} from "./events.js"
 * @import {Link} from "./feed.js"
 * @import {ShownTurn} from "./session.js"
 * @import {Mark, Note, RunTrail} from "./trail.js"
 */

/** @type {Record<Link, string>} */
const LINKS = {
  connecting: "Connecting",
  live: "Live",
  polling: "Polling",
  dropped: "Dropped",
  retrying: "Reconnecting",
  closed: "Log closed",
  refused: "Refused",
};
/** The lines below the cells still cover a longer run whole. */
const MOST_CELLS = 400;
const ENDINGS = ["run.completed", "run.failed", "run.cancelled"];

/** @param {ShownTurn | undefined} shown */
export function drawLog(shown) {
  const feed = shown?.feed;
  const runs = [...(feed?.trail.runs.values() ?? [])];
  byId("link").dataset["link"] = feed?.link ?? "none";
  setText(byId("link"), feed ? LINKS[feed.link] : "No run");
  // Not `disabled`, which would throw a keyboard user's focus away.
  byId("drop").setAttribute("aria-disabled", String(feed?.link !== "live"));
  byId("replay").setAttribute("aria-disabled", String(runs.length === 0));
  byId("log-empty").hidden = runs.length > 0;
  drawChecks(shown);
  keepAtEnd(byId("log-scroll"), () => sync(byId("runs"), runs.map(runPiece)));
}

/** @param {ShownTurn | undefined} shown */
function drawChecks(shown) {
  const feed = shown?.feed;
  const marks = feed?.trail.marks ?? [];
  const ignored = marks.reduce((sum, mark) => sum + mark.ignored, 0);
  const endings = marks.map((mark) => mark.event.type).filter((type) => ENDINGS.includes(type));
  const replayed = feed?.replayed;
  const agrees = shown?.agrees ?? null;
  check("order", feed && marks.length > 0 ? feed.trail.whole : null, `${marks.length} applied, ${ignored} ignored`);
  check("ending", endings.length > 0 ? endings.length === 1 : null, endings.join(", ") || "none yet");
  check("replay", replayed?.same ?? null, replayed ? `from ${count(replayed.events, "event")}` : "not tried yet");
  check("stored", agrees, agrees === null ? "not stored yet" : `${agrees ? "same" : "other"} text and outcome`);
}

/**
 * @param {string} name
 * @param {boolean | null} holds
 * @param {string} detail
 */
function check(name, holds, detail) {
  const row = byId(`check-${name}`);
  const state = holds === null ? "open" : holds ? "holds" : "broken";
  row.dataset["state"] = state;
  sync(/** @type {HTMLElement} */ (row.lastElementChild), [
    { key: "state", stamp: state, build: () => el("span", { class: "visually-hidden" }, `${state}: `) },
    { key: "detail", stamp: detail, build: () => el("span", {}, detail) },
  ]);
}

/** @type {(run: RunTrail, index: number) => Piece} */
const runPiece = (run, index) => ({
  key: run.runId,
  build: () => el("section", { class: "run" }),
  update: (section) =>
    sync(section, [
      { key: "head", build: () => el("h3", {}, `Run ${index + 1} `, el("code", {}, run.runId.slice(0, 8))) },
      {
        key: "cells",
        build: () => el("div", { class: "cells", "aria-hidden": "true" }),
        update: (cells) => sync(cells, inOrder(run).slice(-MOST_CELLS).map(cell)),
      },
      { key: "rows", build: () => el("ol", { class: "rows" }), update: (rows) => sync(rows, grouped(run).map(row)) },
    ]),
});

/** @param {RunTrail} run */
function inOrder({ marks, notes }) {
  /** @param {Mark | Note} item */
  const place = (item) => ("event" in item ? item.event.seq : item.afterSeq + 0.5);
  return [...marks, ...notes].sort((a, b) => place(a) - place(b));
}

/** @type {(item: Mark | Note, index: number) => Piece | false} */
function cell(item, index) {
  if (!("event" in item)) {
    return item.cut && { key: String(index), stamp: item, build: () => el("i", { class: "cut", title: item.text }) };
  }
  const { event, live, ignored } = item;
  return {
    key: `#${event.seq}`,
    stamp: ignored,
    build: () => {
      const className = `cell ${live ? "live" : "read"}${ignored > 0 ? " repeated" : ""}`;
      const element = el("i", { class: className, "data-tone": tone(event), title: typeOf(event) }, String(event.seq));
      element.style.setProperty("--seq", String(Math.min(event.seq, 200)));
      return element;
    },
  };
}

/**
 * Deltas that came in a row, and by the same way, share a line.
 * @param {RunTrail} run
 */
function grouped(run) {
  /** @type {(Note | [Mark, ...Mark[]])[]} */
  const lines = [];
  for (const item of inOrder(run)) {
    const last = lines.at(-1);
    if (!("event" in item)) {
      lines.push(item);
    } else if (Array.isArray(last) && isDelta(last[0]) && isDelta(item) && last[0].live === item.live) {
      last.push(item);
    } else {
      lines.push([item]);
    }
  }
  return lines;
}

/** @param {Mark} mark */
const isDelta = (mark) => mark.event.type === "message.delta";

/** @type {(line: Note | [Mark, ...Mark[]], index: number) => Piece} */
function row(line, index) {
  const key = String(index);
  if (!Array.isArray(line)) {
    return { key, stamp: line, build: () => el("li", { class: line.cut ? "note lost" : "note" }, line.text) };
  }
  const [{ event, live }] = line;
  const numbers = line.length > 1 ? `${event.seq}–${event.seq + line.length - 1}` : String(event.seq);
  const build = () =>
    el(
      "li",
      { class: live ? "live" : "read", "data-tone": tone(event) },
      el("span", { class: "seq" }, numbers),
      el("code", { class: "type" }, typeOf(event)),
      !live && el("span", { class: "visually-hidden" }, "read from the log"),
      el(
        "bdi",
        { class: "gist" },
        line
          .slice(0, 30)
          .map((mark) => gist(mark.event))
          .join("")
          .slice(0, 120),
      ),
    );
  return { key, stamp: numbers, build };
}

/** @param {RunEvent} event */
const typeOf = (event) => (event.type === "unknown" ? event.name : event.type);

/** @param {RunEvent} event */
function tone({ type }) {
  if (ENDINGS.includes(type)) {
    return type === "run.completed" ? "success" : "failure";
  }
  if (type.startsWith("interaction.") || type === "run.interrupted") {
    return "person";
  }
  return type.startsWith("run.") ? "run" : type.startsWith("message.") ? "text" : "tool";
}

/** @param {RunEvent} event */
function gist(event) {
  if (event.type === "unknown") {
    return "";
  }
  if (event.type === "run.continued") {
    return `→ ${event.payload.nextRunId.slice(0, 8)}`;
  }
  const values = ["text", "prompt", "name", "title", "status", "outcome", "reason"];
  return values.map((field) => Reflect.get(event.payload, field)).find((value) => typeof value === "string") ?? "";
}
