// A ticket's journal: one JSON note a line, only ever appended to.
import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";

/**
 * @typedef {{ id: string, name: string, arguments: string }} Call
 * @typedef {"solved" | "vetoed" | "crashed" | "withdrawn" | "truncated"} Verdict
 * @typedef {{ is: "opened", version: 1 }
 *   | { is: "asked", text: string, key?: string }
 *   | { is: "typed", text: string }
 *   | { is: "replied", text: string, calls: Call[] }
 *   | { is: "started", call: Call }
 *   | { is: "returned", call: Call, text: string }
 *   | { is: "paused", call: Call }
 *   | { is: "closed", verdict: Verdict }} Note
 */

export class Journal {
  /** @param {string} file */
  constructor(file) {
    this.file = file;
    const bytes = readFileSync(file);
    // A kill can leave half a line, which was never acknowledged.
    const whole = bytes.lastIndexOf("\n") + 1;
    truncateSync(file, whole);
    /** @type {Note[]} */
    this.notes = bytes.toString("utf8", 0, whole).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }

  /** @param {string} file */
  static create(file) {
    writeFileSync(file, `${JSON.stringify({ is: "opened", version: 1 })}\n`, { flag: "wx" });
  }

  /** @param {string} file */
  static open(file) {
    return existsSync(file) ? new Journal(file) : undefined;
  }

  /** @param {Note} note */
  add(note) {
    appendFileSync(this.file, `${JSON.stringify(note)}\n`);
    this.notes.push(note);
  }

  shred() {
    rmSync(this.file);
  }
}
