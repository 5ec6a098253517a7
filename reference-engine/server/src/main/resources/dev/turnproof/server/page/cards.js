// The blocks that a turn is made of.

import { button, count, el } from "./dom.js";

/**
 * @import {Answer, Artifact, Citation, Interaction} from "./events.js"
 * @import {Part, ToolUse, Turn} from "./reducer.js"
 */

/** @type {ReadonlyMap<string, string>} */
const TOOL_STATUS = new Map([
  ["requested", "Requested"],
  ["running", "Running"],
  ["ok", "Done"],
  ["error", "Error"],
  ["denied", "Denied"],
  ["not_run", "Not run"],
]);

/** @type {Partial<Record<Turn["status"], string>>} */
export const ENDINGS = { denied: "Denied", failed: "Failed", cancelled: "Stopped", incomplete: "Incomplete" };

/** @param {ToolUse} call */
function toolCard(call) {
  return el(
    "div",
    { class: "card tool", "data-status": call.status },
    el(
      "div",
      { class: "card-head" },
      el("span", { class: "eyebrow" }, "Tool"),
      el("code", { class: "tool-name" }, call.name),
      el("span", { class: "badge" }, TOOL_STATUS.get(call.status) ?? "Result unknown"),
    ),
    el("pre", { class: "tool-arguments" }, call.arguments),
    call.output && el("pre", { class: "tool-output" }, call.output),
  );
}

/** @param {Exclude<Part, {kind: "reply"}>} part */
export function partCard(part) {
  if (part.kind === "tool") {
    return toolCard(part);
  }
  if (part.kind === "compaction") {
    const text =
      part.archived === null
        ? "Compaction failed. The history is as it was."
        : `The model now sees a summary of ${count(part.archived, "older message")}.`;
    return el("p", { class: "aside" }, text);
  }
  const { text, approved } = part.answer;
  const said =
    typeof text === "string" ? ["You answered ", el("q", {}, text)] : [approved ? "You approved" : "You denied"];
  return el("p", { class: "aside answered" }, ...said, approved !== false && " · a new run carries on");
}

/** @type {(tone: string, title: string, text: string, code?: string) => HTMLElement} */
export const callout = (tone, title, text, code) =>
  el(
    "p",
    { class: `callout ${tone}` },
    el("strong", {}, title),
    " ",
    el("span", { dir: "auto" }, text),
    " ",
    code && el("code", {}, code),
  );

/** @param {Turn} turn */
export function endingCard({ status, failure }) {
  const text = failure?.message ?? "The turn was cancelled. What had arrived is kept.";
  return callout(`ending ${status}`, ENDINGS[status] ?? "Failed", text, failure?.code);
}

/** @param {Citation[]} citations */
export function sourcesCard(citations) {
  const items = citations.map(({ title, url }) =>
    // Any other scheme could run a script or open a program.
    el(
      "li",
      {},
      url && /^https?:\/\//i.test(url) ? el("a", { href: url, target: "_blank", rel: "noreferrer" }, title) : title,
    ),
  );
  return el("ol", { class: "sources", "aria-label": "Sources" }, ...items);
}

/** @type {(artifact: Artifact, download: () => unknown) => HTMLElement} */
export const artifactCard = ({ name, size }, download) =>
  button("artifact", download, "Download ", el("bdi", {}, name), " ", el("small", {}, count(size, "byte")));

/**
 * @param {Interaction} interaction
 * @param {(answer: Answer) => Promise<unknown>} submit
 */
export function interactionCard({ kind, prompt, options }, submit) {
  const title = kind === "approval" ? "Approval needed" : "Question";
  const card = el(
    "fieldset",
    { class: "card interaction", tabindex: "-1" },
    el("legend", {}, el("span", { class: "eyebrow" }, title), " ", el("span", { class: "asked", dir: "auto" }, prompt)),
  );
  /** @param {Answer} answer */
  const answerWith = async (answer) => {
    card.disabled = true;
    await submit(answer);
    card.disabled = false;
  };
  if (kind === "approval") {
    const approve = button("primary", () => answerWith({ approved: true }), "Approve");
    card.append(
      el(
        "div",
        { class: "choices" },
        approve,
        button("", () => answerWith({ approved: false }), "Deny"),
      ),
    );
    return card;
  }
  const choices = (options ?? []).map((text) => button("", () => answerWith({ text }), text));
  const input = el("input", {
    "aria-label": "Your answer",
    placeholder: "Your own answer",
    title: "An answer cannot be blank.",
    required: "",
    pattern: String.raw`.*\S.*`,
    dir: "auto",
  });
  const form = el("form", { class: "choices" }, ...choices, input, el("button", { class: "primary" }, "Answer"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void answerWith({ text: input.value });
  });
  card.append(form);
  return card;
}
