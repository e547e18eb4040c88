// What the clients and the webhook sent and were told, game by game. The audit holds it against the table afterwards.
import { auditSummary } from './auditViews.ts';

/** One game as the outside knows it. Every request in it was sent again until it was accepted or refused. */
export class Ledger {
  readonly id: string;
  /** The seat is null for someone who was turned away. A player's nonce is their id. */
  people: { id: string; seat: number | null; commitment?: string }[] = [];
  /** `version` is the one that the move was sent with. An undo is a move of that name. */
  moves: { playerId: string; version: number; move: object; acknowledged: boolean }[] = [];
  /** The seats that resigned, or whose players were banned. */
  resigned: number[] = [];
  erased: { id: string; name: string }[] = [];
  /** Fields that the game must have, such as those of its queue. */
  terms = {};
  /** Each whole Game that was answered or pushed, and to whom. A spectator has no id. */
  shown: { playerId?: string; game: object }[] = [];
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

  /** The coins of an open table's players. */
  books = null;

  constructor(id: string) {
    this.id = id;
  }
}

export class History {
  /** A game is here from when a player is first shown it until it is audited. */
  readonly ledgers = new Map<string, Ledger>();
  /** By the id of each player who has coins at stake. */
  readonly books = new Map();
  private readonly audited = new Set<string>();
  private readonly report: (faults: string[]) => void;

  constructor(report) {
    this.report = report;
  }

  of({ id }): Ledger {
    if (!this.ledgers.has(id)) this.ledgers.set(id, new Ledger(id));
    return this.ledgers.get(id);
  }

  /** Takes any Game that left a server: an answer, a push, a row of a list or part of a notice. */
  witness(game, playerId?: string) {
    if ('view' in game) this.of(game).shown.push({ playerId, game });
    else this.report(auditSummary(game, playerId));
    if (!this.ledgers.has(game.id)) return;
    const { hashes, deadlines } = this.of(game);
    for (const hash of JSON.stringify(game).match(/[0-9a-f]{64}/g) ?? []) {
      hashes.set(hash, Math.min(hashes.get(hash) ?? Infinity, game.version));
    }
    const clock = `${game.version} ${game.turn}`;
    if (game.deadline > (deadlines.get(clock) ?? '')) deadlines.set(clock, game.deadline);
  }

  /** Takes a notice that the webhook has accepted. */
  told({ id, type, data }) {
    if (type === 'game.finished' && !this.audited.has(data.game.id))
      this.of(data.game).endings.push({ id, result: data.game.result });
    if (type === 'seat.released') this.books.get(data.playerId)?.seats.get(data.seatId)?.push(data);
  }

  /** Takes an item that the table has stored. A wallet names each `seatId` that the hook took coins for. */
  stored(item) {
    const books = item.sk.S === 'value#wallet' && this.books.get(item.pk.S.split('#')[1]);
    if (!books) return;
    books.onPut(item);
    for (const seatId of Object.keys(JSON.parse(item.json.S).stakes))
      if (!books.seats.has(seatId)) books.seats.set(seatId, []);
  }

  /** Lets go of all but the id of a game that has been audited. */
  close({ id, people }: Ledger) {
    this.audited.add(id);
    this.ledgers.delete(id);
    for (const person of people) this.books.delete(person.id);
  }

  /** Notes the seat that an answer gave to a player. */
  seat(player, game): Ledger {
    const ledger = this.of(game);
    ledger.people.push({ id: player.id, seat: game.you, commitment: game.fairness.commitment });
    return ledger;
  }
}
