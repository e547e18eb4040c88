/** The table is throttled or out of reach. A write that ends in this may or may not have happened. */
export class TableUnavailable extends Error {
  override readonly name = 'TableUnavailable';

  constructor(cause: unknown) {
    super('The table did not answer.', { cause });
  }
}

/** A game's items are damaged, or were written by a later release. Nothing writes over them. */
export class UnreadableGame extends Error {
  override readonly name = 'UnreadableGame';

  constructor(gameId: string, why: string) {
    super(`Game ${gameId} cannot be read: ${why}.`);
  }
}
