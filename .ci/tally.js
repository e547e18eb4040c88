/** A Jest reporter that fails the run if any test did not run. */
export default class Tally {
  #skipped = 0;

  onRunComplete(_, { numPassedTests, numFailedTests, numPendingTests, numTodoTests }) {
    this.#skipped = numPendingTests + numTodoTests;
    console.log(`${numPassedTests} passed, ${numFailedTests} failed, ${this.#skipped} skipped`);
  }

  getLastError() {
    return this.#skipped > 0 ? new Error('A skipped test fails CI.') : undefined;
  }
}
