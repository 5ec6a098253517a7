// The tickets of every customer, each in a file of its own.
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { Journal } from "./journal.js";
import { Ticket } from "./ticket.js";

export class Desk {
  /** @type {Map<string, Ticket>} */
  #open = new Map();

  /**
   * @param {string} folder
   * @param {import("./services.js").Services} services
   */
  constructor(folder, services) {
    this.folder = folder;
    this.services = services;
  }

  /** @param {string} customer */
  newTicket(customer) {
    const number = randomUUID();
    Journal.create(this.#file(customer, number));
    return number;
  }

  /**
   * @param {string} customer
   * @param {string} number
   */
  find(customer, number) {
    const file = this.#file(customer, number);
    const journal = this.#open.has(file) ? undefined : Journal.open(file);
    if (journal) this.#open.set(file, new Ticket(journal, this.services));
    return this.#open.get(file);
  }

  /** @param {Ticket} ticket */
  shred(ticket) {
    ticket.withdraw();
    ticket.journal.shred();
    this.#open.delete(ticket.journal.file);
  }

  /**
   * @param {string} customer
   * @param {string} number
   */
  #file(customer, number) {
    return join(this.folder, createHash("sha256").update(JSON.stringify([customer, number])).digest("hex"));
  }
}
