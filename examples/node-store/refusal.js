/** One of the contract's listed errors. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {Record<string, number>} [details]
   */
  constructor(code, details) {
    super(code);
    this.reply = { code, ...details };
  }
}
