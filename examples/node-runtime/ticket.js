// A help desk agent. A ticket is a journal of exchanges, each from a customer's question to its verdict.
/** @typedef {import("./journal.js").Call} Call */
/** @typedef {import("./journal.js").Verdict} Verdict */

export class Ticket {
  /**
   * @param {import("./journal.js").Journal} journal
   * @param {import("./services.js").Services} services
   */
  constructor(journal, services) {
    this.journal = journal;
    this.notes = journal.notes;
    this.services = services;
    this.stop = new AbortController();
    /** Settles when the agent next rests. */
    this.resting = Promise.resolve();
    if (this.#state() === "working") this.#close("crashed");
  }

  /**
   * Starts an exchange, and returns the position of its first note.
   * @param {string} text
   * @param {string} [key] makes a repeat harmless
   */
  ask(text, key) {
    const earlier = this.notes.findIndex((note) => note.is === "asked" && key !== undefined && note.key === key);
    if (earlier >= 0) {
      const note = this.notes[earlier];
      if (note.is === "asked" && note.text === text) return earlier;
      throw new Error("that key was used for another question");
    }
    if (this.#state() !== "idle") throw new Error("the ticket is busy");
    this.journal.add({ is: "asked", text, key });
    const position = this.notes.length - 1;
    this.#wake();
    return position;
  }

  /**
   * Ends the pause that is at a position in the journal.
   * @param {number} position
   * @param {string | boolean} input what the customer said, or whether a supervisor agrees
   */
  resume(position, input) {
    const pause = this.notes[position];
    if (position !== this.notes.length - 1 || pause.is !== "paused") throw new Error("the ticket is not paused there");
    if ((typeof input === "string") !== (pause.call.name === "ask_user")) throw new Error("wrong kind of input");
    if (input === false) return this.#close("vetoed");
    if (input === true) return this.#wake(pause.call);
    this.journal.add({ is: "returned", call: pause.call, text: input });
    this.#wake();
  }

  withdraw() {
    if (this.#state() !== "idle") this.#close("withdrawn");
  }

  #state() {
    const last = this.notes[this.notes.length - 1].is;
    if (last === "paused") return "paused";
    return last === "opened" || last === "closed" ? "idle" : "working";
  }

  /** @param {Call} [approved] */
  #wake(approved) {
    const { signal } = (this.stop = new AbortController());
    this.resting = this.#work(signal, approved).catch((error) => {
      if (signal.aborted) return;
      console.error(String(error));
      this.#close("crashed");
    });
  }

  /**
   * @param {AbortSignal} signal
   * @param {Call} [approved]
   */
  async #work(signal, approved) {
    /** @param {import("./journal.js").Note} note */
    const add = (note) => {
      signal.throwIfAborted();
      this.journal.add(note);
    };
    for (let step = 0; step < 20; step++) {
      for (const call of this.#openCalls()) {
        const needsPerson = call.name === "ask_user" || (call.name === "transfer" && call.id !== approved?.id);
        if (needsPerson) return add({ is: "paused", call });
        approved = undefined;
        add({ is: "started", call });
        add({ is: "returned", call, text: await this.services.runTool(call, signal) });
      }
      const reply = await this.services.complete(this.notes, (text) => add({ is: "typed", text }), signal);
      signal.throwIfAborted();
      if (reply.finish !== "stop" && reply.finish !== "tool_calls") break;
      if (!reply.text && !reply.calls.length) throw new Error("the reply is empty");
      add({ is: "replied", text: reply.text, calls: reply.calls });
      if (!reply.calls.length) return this.#close("solved");
    }
    this.#close("truncated");
  }

  #openCalls() {
    const at = this.notes.findLastIndex((note) => note.is === "replied");
    const reply = this.notes[at];
    const returned = this.notes.slice(at).filter((note) => note.is === "returned").length;
    return reply?.is === "replied" ? reply.calls.slice(returned) : [];
  }

  /**
   * However an exchange ends, what was typed is kept and every call has a result.
   * @param {Verdict} verdict
   */
  #close(verdict) {
    this.stop.abort();
    const typed = this.notes.slice(this.notes.findLastIndex((note) => note.is !== "typed") + 1);
    const text = typed.map((note) => (note.is === "typed" ? note.text : "")).join("");
    if (text) this.journal.add({ is: "replied", text, calls: [] });
    for (const call of this.#openCalls()) this.journal.add({ is: "returned", call, text: `No result: ${verdict}` });
    this.journal.add({ is: "closed", verdict });
  }
}
