// What reached this page of one turn's logs, and how. It is kept only to be shown; the view never reads it.

/**
 * @import {RunEvent} from "./events.js"
 *
 * @typedef {{event: RunEvent, live: boolean, applied: number, ignored: number}} Mark
 * @typedef {{afterSeq: number, text: string, cut: boolean}} Note
 * @typedef {{runId: string, marks: Mark[], notes: Note[]}} RunTrail
 */

export class Trail {
  /** @type {Map<string, RunTrail>} */
  runs = new Map();

  /**
   * @param {RunEvent} event
   * @param {boolean} live
   * @param {boolean} applied Whether the reducer took it.
   */
  arrived(event, live, applied) {
    const { marks } = this.#run(event.runId);
    let mark = marks.findLast((known) => known.event.seq <= event.seq);
    if (mark?.event.seq !== event.seq) {
      if (!applied) {
        return;
      }
      mark = { event, live, applied: 0, ignored: 0 };
      marks.push(mark);
    }
    mark[applied ? "applied" : "ignored"]++;
  }

  /**
   * @param {string} runId
   * @param {string} text
   * @param {boolean} cut Whether it is about a connection that ended.
   */
  note(runId, text, cut) {
    const { marks, notes } = this.#run(runId);
    notes.push({ afterSeq: marks.at(-1)?.event.seq ?? 0, text, cut });
  }

  get marks() {
    return [...this.runs.values()].flatMap((run) => run.marks);
  }

  /** Whether each run's events were applied from 1, in order and once. */
  get whole() {
    return [...this.runs.values()].every((run) =>
      run.marks.every((mark, index) => mark.event.seq === index + 1 && mark.applied === 1),
    );
  }

  /** @param {string} runId */
  #run(runId) {
    const run = this.runs.get(runId) ?? { runId, marks: [], notes: [] };
    this.runs.set(runId, run);
    return run;
  }
}
