// A tournament of Gin Rummy, one at a time. It is one stored value, and each step can be repeated.
import { Refusal, type Server } from 'parlour';
import { pair, standings, type Pairing } from './swiss.ts';
import { payPrize } from './wallet.ts';

export const PRIZE = 1000;
export const MAX_ENTRANTS = 16;
const MIN_ENTRANTS = 3;
const SIGN_UP_MS = 5 * 60_000;

export interface Cup {
  number: number;
  status: 'open' | 'playing' | 'decided' | 'paid';
  entrants: string[];
  /** Null until enough have entered. */
  startsAt: number | null;
  rounds: Pairing[][];
  champion: string | null;
}

function newCup(number: number): Cup {
  return { number, status: 'open', entrants: [], startsAt: null, rounds: [], champion: null };
}

export async function enterCup(server: Server, playerId: string) {
  const startsAt = server.now() + SIGN_UP_MS;
  await server.storage.update<Cup>(null, 'cup', (last = newCup(1)) => {
    const cup = last.status === 'paid' ? newCup(last.number + 1) : last;
    if (cup.entrants.includes(playerId)) return cup;
    if (cup.status !== 'open' || cup.entrants.length >= MAX_ENTRANTS) throw new Refusal('Wait for the next cup.');
    const entrants = [...cup.entrants, playerId];
    return { ...cup, entrants, startsAt: entrants.length === MIN_ENTRANTS ? startsAt : cup.startsAt };
  });
  return showCup(server);
}

/** Looking at the cup starts it when its time has come, and takes up any step that died half way. */
export async function showCup(server: Server) {
  const cup = await advanceCup(server);
  return { ...cup, standings: standings(cup.entrants, cup.rounds.flat()) };
}

/** Takes every step that is due. It goes by what is stored, so a notice that is late or comes twice does no harm. */
export async function advanceCup(server: Server): Promise<Cup> {
  const cup = (await server.storage.get<Cup>(null, 'cup')) ?? newCup(1);
  const next = await step(server, cup);
  const isUnchanged = (other?: Cup) => JSON.stringify(other) === JSON.stringify(cup);
  if (isUnchanged(next)) return cup;
  // Of two callers who race, only the first stores its step.
  await server.storage.update<Cup>(null, 'cup', (stored = cup) => (isUnchanged(stored) ? next : stored));
  return advanceCup(server);
}

async function step(server: Server, cup: Cup): Promise<Cup> {
  if (cup.status === 'open') return cup.startsAt && cup.startsAt <= server.now() ? nextRound(server, cup) : cup;
  if (cup.status === 'playing') {
    const round = cup.rounds[cup.rounds.length - 1];
    if (round.every(({ winner }) => winner !== undefined)) return nextRound(server, cup);
    const played = await Promise.all(round.map((pairing, table) => play(server, cup, pairing, table)));
    return { ...cup, rounds: cup.rounds.with(-1, played) };
  }
  // The champion was stored by an earlier step, so a repeat cannot pay somebody else.
  if (cup.status === 'decided' && cup.champion) await payPrize(server, cup.champion, cup.number, PRIZE);
  return { ...cup, status: 'paid' };
}

async function nextRound(server: Server, cup: Cup): Promise<Cup> {
  const played = cup.rounds.flat();
  const everyone = standings(cup.entrants, played).map(({ playerId }) => playerId);
  const present = everyone.filter((id) => !played.some(({ noShow }) => noShow === id));
  const ranked = await welcome(server, present);
  const round = ranked.length > 1 && cup.rounds.length < Math.log2(cup.entrants.length) && pair(ranked, played);
  if (round) return { ...cup, status: 'playing', rounds: [...cup.rounds, round] };
  return { ...cup, status: 'decided', champion: ranked[0] ?? null };
}

/** Makes the pairing's game, or finds it again by its key, and reads off the result. */
async function play(server: Server, cup: Cup, pairing: Pairing, table: number): Promise<Pairing> {
  const { players } = pairing;
  if (pairing.winner !== undefined) return pairing;
  if (players.length === 1) return { players, winner: players[0] };
  const game = await server
    .createGame({
      rules: 'gin-rummy',
      seats: players,
      options: { target: 0 },
      bankSeconds: 300,
      key: `cup ${cup.number}, round ${cup.rounds.length}, table ${table}`,
      metadata: { cup: cup.number, round: cup.rounds.length },
    })
    .catch(nullIfGone);
  if (!game) return { players, winner: (await welcome(server, players))[0] ?? null };
  if (!game.winners) return { players, gameId: game.id };
  if (game.result?.reason !== 'abandoned')
    return { players, gameId: game.id, winner: players[game.winners[0]] ?? null };

  // A game in which a player never moves is abandoned, with no winner. Seat 0 is the first to move.
  const { events } = await server.record(game.id);
  const draws = events.filter(({ type }) => ['pass', 'drawCard', 'drawCardFromDiscard'].includes(type));
  const absent = [0, 1].find((seat) => !draws.some((event) => event.seat === seat));
  if (absent === undefined) return { players, gameId: game.id, winner: null };
  return { players, gameId: game.id, winner: players[1 - absent], noShow: players[absent] };
}

/** Those who are neither banned nor erased. */
async function welcome(server: Server, ids: string[]) {
  const players = await Promise.all(ids.map((id) => server.getPlayer(id).catch(nullIfGone)));
  return players.flatMap((player) => (player && !player.banned ? player.id : []));
}

/** These two codes mean an erased player and a banned one. Any other failure is thrown on, to be tried again. */
function nullIfGone(error: { code?: string }) {
  if (error.code === 'not-found' || error.code === 'not-allowed') return null;
  throw error;
}
