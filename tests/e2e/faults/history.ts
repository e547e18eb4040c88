// What the clients and the webhook sent and were told, game by game. The audit holds it against the table afterwards.

/** One game as the outside knows it. Every request in it was sent again until it was accepted or refused. */
export class Ledger {
  readonly id: string;
  /** The seat is null for someone who was turned away. A player's nonce is their id. */
  people: { id: string; seat: number | null; commitment?: string }[] = [];
  /** `version` is the one that the move was sent with. */
  moves: { seat: number; version: number; move: object; acknowledged: boolean }[] = [];
  resigned: number[] = [];
  /** As JSON, the events of every answer and of every push. */
  events = new Set<string>();
  /** Everything that could be a seed, with the earliest version of the game in which it was shown. */
  hashes = new Map<string, number>();
  /** The latest deadline that was shown for a seat, by `version seat`. */
  deadlines = new Map<string, string>();
  /** Other unfinished quick matches that held one of its players as it started. */
  alsoIn: string[] = [];
  /** The game that each request for a rematch gave. */
  rematches = new Set<string>();
  /** No two have the same text. `id` is null if it was refused. */
  messages: { playerId: string; text: string; id: number | null }[] = [];
  /** The messages that were pushed. */
  heard: { id: number; playerId: string; text: string }[] = [];
  /** The notices of its ending that the webhook took. */
  endings: { id: string; result: object }[] = [];

  constructor(id: string) {
    this.id = id;
  }
}

export class History {
  readonly ledgers = new Map<string, Ledger>();

  of({ id }): Ledger {
    if (!this.ledgers.has(id)) this.ledgers.set(id, new Ledger(id));
    return this.ledgers.get(id);
  }

  /** Takes any Game that left a server: an answer, a push, a row of a list or part of a notice. */
  witness(game) {
    const { events, hashes, deadlines } = this.of(game);
    for (const event of game.events ?? []) events.add(JSON.stringify(event));
    for (const hash of JSON.stringify(game).match(/[0-9a-f]{64}/g) ?? []) {
      hashes.set(hash, Math.min(hashes.get(hash) ?? Infinity, game.version));
    }
    const clock = `${game.version} ${game.turn}`;
    if (game.deadline > (deadlines.get(clock) ?? '')) deadlines.set(clock, game.deadline);
  }

  /** Notes the seat that an answer gave to a player. */
  seat(player, game): Ledger {
    const ledger = this.of(game);
    ledger.people.push({ id: player.id, seat: game.you, commitment: game.fairness.commitment });
    return ledger;
  }
}
