// A short game of any rules, among the check's own guests. It uses no bots, since a stage may have or allow none.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../../client/methods.ts';
import { ParlourError } from '../../client/error.ts';
import type { Game, RulesId, RulesList } from '../../client/types.ts';

export type Offer = RulesList['rules'][number];

export interface Guest {
  readonly id: string;
  readonly client: Client;
}

/** The game that the check plays. */
export interface Trial {
  /** The first made the game. */
  readonly guests: readonly [Guest, ...Guest[]];
  /** As it was last seen, by any of them. */
  game: Game;
  readonly signal: AbortSignal;
}

const MOVES = 4;
/** For timers, such as the pause before a deal. */
const PATIENCE_MS = 10_000;
const SHORTEST_PAUSE_MS = 100;

export function seatsFor({ players }: Offer): number {
  return Math.min(Math.max(2, players.min), players.max);
}

/** Open tables come last, since they are where a studio takes stakes. */
export function inOrderToTry(offers: readonly Offer[]): Offer[] {
  const cost = (offer: Offer): number => Math.abs(seatsFor(offer) - 2) + (offer.openTable ? 100 : 0);
  return offers.filter(({ retired }) => !retired).sort((one, other) => cost(one) - cost(other));
}

export async function sitDown(offer: Offer, all: Trial['guests'], signal: AbortSignal): Promise<Trial> {
  const [host, ...others] = all;
  const request = { rules: offer.id as RulesId, players: seatsFor(offer), reveal: true };
  let game: Game = await host.client.startGame(request, { signal });
  const guests: [Guest, ...Guest[]] = [host];
  // `beforeCreate` may have made the table smaller, or larger.
  for (const guest of others) {
    if (!game.seats.includes(null)) break;
    game = await guest.client.joinGame(game.id, {}, { signal });
    guests.push(guest);
  }
  if (game.status === 'waiting') game = await host.client.startPlay(game.id, { signal });
  return { guests, game, signal };
}

/** Gives the version that each move left the game at. */
export async function playSome(trial: Trial): Promise<number[]> {
  const { guests, signal } = trial;
  const versions: number[] = [];
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (let tries = 0; tries < 3 * MOVES && versions.length < MOVES && trial.game.status === 'active'; tries++) {
    const { id, seats, awaiting } = trial.game;
    const awaited = guests.find((guest) => awaiting.some((seat) => seats[seat]?.playerId === guest.id));
    if (!awaited && (versions.length > 0 || !(await waitForTimer(trial, giveUpAt)))) break;
    if (!awaited) continue;
    const game = (trial.game = await awaited.client.getGame(id, {}, { signal }));
    // Going round the list gets past a first move that changes nothing.
    const move = game.legalMoves[versions.length % game.legalMoves.length];
    const moved = move && (await awaited.client.move(game, move, { signal }).catch(unlessOvertaken));
    if (moved) versions.push((trial.game = moved).version);
  }
  return versions;
}

/** The game may go on, where the rules keep a leaver's seat for long. */
export async function giveUp(trial: Trial): Promise<void> {
  for (const { id, client } of trial.guests) {
    const { game, signal } = trial;
    if (game.status === 'finished' || !game.seats.some((holder) => holder?.playerId === id && !holder.out)) continue;
    const resigned = await client.resign(game.id, { signal }).catch(unlessOvertaken);
    trial.game = resigned ?? (await client.getGame(game.id, {}, { signal }));
  }
  const giveUpAt = performance.now() + PATIENCE_MS;
  while (trial.game.status !== 'finished' && (await waitForTimer(trial, giveUpAt)));
}

/** False if nothing falls due in time. */
async function waitForTimer(trial: Trial, giveUpAt: number): Promise<boolean> {
  const { guests, game, signal } = trial;
  if (game.dueAt === null) return false;
  const ms = Math.max(SHORTEST_PAUSE_MS, Date.parse(game.dueAt) - Date.parse(game.now));
  if (performance.now() + ms > giveUpAt) return false;
  await sleep(ms, undefined, { signal });
  trial.game = await guests[0].client.getGame(game.id, {}, { signal });
  return true;
}

/** A timer or a clock may come first, which is no fault. */
function unlessOvertaken(error: unknown): undefined {
  if (!(error instanceof ParlourError && error.status === 409)) throw error;
}
