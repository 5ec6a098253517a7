// Draws the conversation.

import { artifactCard, callout, endingCard, ENDINGS, interactionCard, partCard, sourcesCard } from "./cards.js";
import { announce, button, byId, count, el, setText, sync } from "./dom.js";
import { isFinished, textOf } from "./reducer.js";

/**
 * @import {Piece} from "./dom.js"
 * @import {Commands} from "./commands.js"
 * @import {Session, ShownTurn} from "./session.js"
 */

/**
 * @param {Session} session
 * @param {Commands} commands
 */
export function drawChat(session, commands) {
  const selectedId = session.selected?.id;
  /** @type {Piece[]} */
  const turns = session.turns.map((shown, index) => ({
    key: `${session.id} ${shown.id}`,
    build: () => el("article", { class: "turn", "aria-label": `Turn ${session.earlierTurns + index + 1}` }),
    update: (article) => {
      sync(article, piecesOf(shown, shown.id === selectedId, commands));
      tell(article, shown, session.wasJustSent(shown.id));
    },
  }));
  /** @type {Piece[]} */
  const queued = session.queue.map(({ prompt, runIds: [runId = ""] }) => ({
    key: `queued ${runId}`,
    build: () =>
      el(
        "article",
        { class: "turn queued", "aria-label": "Queued prompt" },
        promptBubble(prompt),
        el(
          "p",
          { class: "turn-foot" },
          "Queued",
          button("quiet", () => commands.cancel(runId), "Cancel"),
        ),
      ),
  }));
  const first = byId("turns").firstElementChild;
  const firstWasAt = first?.getBoundingClientRect().top ?? 0;
  byId("welcome").hidden = session.exists && (session.record === null || turns.length > 0);
  byId("gone").hidden = !session.gone;
  byId("earlier").hidden = session.earlierTurns === 0;
  setText(byId("earlier"), `Show earlier turns (${session.earlierTurns.toLocaleString("en")})`);
  sync(byId("turns"), [...turns, ...queued]);
  if (!byId("welcome").hidden && first) {
    byId("thread").scrollTop = 0;
  } else if (first?.previousElementSibling) {
    // Earlier turns do not move what the reader is looking at.
    byId("thread").scrollTop += first.getBoundingClientRect().top - firstWasAt;
  }
}

/** @param {string} prompt */
const promptBubble = (prompt) => el("p", { class: "prompt", dir: "auto" }, prompt);

/** @type {(index: number, text: string, arriving: boolean) => Piece} */
const reply = (index, text, arriving) => ({
  key: `reply ${index}`,
  build: () => el("p", { class: "reply", dir: "auto" }),
  update: (element) => {
    setText(element, text);
    element.classList.toggle("arriving", arriving);
  },
});

/**
 * @param {ShownTurn} shown
 * @param {boolean} selected
 * @param {Commands} commands
 * @returns {(Piece | false | null)[]}
 */
function piecesOf(shown, selected, commands) {
  const { turn, feed } = shown;
  const { pending, runId } = turn;
  const cutOff = !isFinished(turn) && linkTrouble(shown);
  /** @type {<T>(name: string, items: T[], build: (item: T) => HTMLElement) => Piece[]} */
  const each = (name, items, build) => items.map((item, i) => ({ key: `${name} ${i}`, build: () => build(item) }));
  return [
    { key: "prompt", stamp: turn.prompt, build: () => promptBubble(turn.prompt) },
    ...turn.parts.map((part, i) =>
      part.kind === "reply"
        ? reply(i, part.text, false)
        : { key: `part ${i}`, stamp: part, build: () => partCard(part) },
    ),
    turn.draft !== "" && reply(turn.parts.length, turn.draft, feed?.link === "live"),
    ...each("flag", turn.redFlags, ({ severity, text }) => callout("flag", "Red flag", text, severity)),
    ...each("gap", turn.knowledgeGaps, ({ text }) => callout("gap", "Knowledge gap", text)),
    turn.citations.length > 0 && { key: "sources", stamp: turn.citations, build: () => sourcesCard(turn.citations) },
    ...each("artifact", turn.artifacts, (artifact) => artifactCard(artifact, () => commands.download(artifact))),
    pending &&
      runId !== null &&
      turn.status === "waiting" && {
        key: `interaction ${runId}`,
        build: () => interactionCard(pending, (answer) => commands.answer(runId, pending.interactionId, answer)),
      },
    isFinished(turn) &&
      turn.status !== "completed" && { key: "ending", stamp: turn.status, build: () => endingCard(turn) },
    cutOff ? { key: "link", stamp: cutOff, build: () => callout("offline", "Not connected", cutOff) } : null,
    footer(shown, selected, commands),
  ];
}

/** @param {ShownTurn} shown */
function linkTrouble({ feed }) {
  switch (feed?.link) {
    case "dropped":
      return "The run goes on without this page, which will catch up in a moment.";
    case "retrying":
      return `${feed.trouble} The turn may still be running. Trying again…`;
    case "refused":
      return feed.trouble;
    default:
      return "";
  }
}

/**
 * @param {ShownTurn} shown
 * @param {boolean} selected
 * @param {Commands} commands
 * @returns {Piece}
 */
function footer({ id, turn, feed }, selected, commands) {
  const working = turn.compacting ? "Compacting the history" : "Running";
  const open = { idle: "Starting", running: working, waiting: "Waiting for you", completed: "Completed" };
  const events = [...(feed?.turn.cursors.values() ?? [])].reduce((sum, last) => sum + last, 0);
  /** @type {Piece[]} */
  const pieces = [
    {
      key: "status",
      build: () => el("span", { class: "turn-status" }),
      update: (element) => setText(element, { ...open, ...ENDINGS }[turn.status] ?? "Failed"),
    },
    {
      key: "log",
      build: () => button("quiet show-log", () => commands.showLog(id)),
      update: (element) => {
        setText(element, events > 0 ? `Log: ${count(events, "event")}` : "Log");
        element.setAttribute("aria-current", String(selected));
      },
    },
  ];
  return { key: "foot", build: () => el("p", { class: "turn-foot" }), update: (element) => sync(element, pieces) };
}

/**
 * Announces a change of status. A turn may get far before it is first drawn, so only one that has ended by then and was
 * not sent from here is no news.
 * @param {HTMLElement} article
 * @param {ShownTurn} shown
 * @param {boolean} sentFromHere
 */
function tell(article, { turn, agrees }, sentFromHere) {
  const before = article.dataset["status"];
  article.dataset["status"] = turn.status;
  article.dataset["stored"] = String(agrees !== null);
  if (before === turn.status || (before === undefined && isFinished(turn) && !sentFromHere)) {
    return;
  }
  if (isFinished(turn)) {
    announce(`${textOf(turn)} ${ENDINGS[turn.status] ?? "Completed"}. ${turn.failure?.message ?? ""}`);
  } else if (turn.pending) {
    announce(`Waiting for you: ${turn.pending.prompt}`);
    const typing = document.activeElement instanceof HTMLTextAreaElement && document.activeElement.value !== "";
    if (!typing) {
      // For an approval it is the card, not a button in it, so that a stray Enter approves nothing.
      (article.querySelector("input") ?? article.querySelector("fieldset"))?.focus({ preventScroll: true });
    }
  }
}
