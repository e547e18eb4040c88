// Plays one game through both servers as awkwardly as players can, and writes down all that they sent.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../lib/engine/random.ts';
import { at, plainMove, send } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import type { Ledger } from './history.ts';
import { race, watch } from './players.ts';

const STYLES = [twin, rival, afterRepeat, afterChat, ...Array(6).fill(alone)];
const MAX_TURNS = 150;
/** A late move is sent within this of its deadline, before it or after. */
const LATE_SPREAD_MS = 60;

export const PLAY_KINDS = [
  'twin moves',
  'rival moves',
  'moves at once',
  'old move repeated',
  'twin messages',
  'move raced its deadline',
];

/** The people of a game, by seat. */
export function seated(run, { people }: Ledger) {
  const players = [];
  for (const { id, seat } of people) if (seat !== null) players[seat] = run.players.get(id);
  return players;
}

/** True if it went as planned: to its end or, with `walkAwayAfter`, until the players left it to the sweep. */
export async function playGame(run, random, ledger: Ledger, { watched, dawdling, walkAwayAfter = Infinity }) {
  const players = seated(run, ledger);
  let game = ok(await players.find(Boolean).get(at(ledger)));
  const table = { run, random, ledger, players, dawdling, hasClock: game.turnSeconds !== null };
  const watches = watched ? [...players.entries()].filter(([, player]) => player) : [];
  const stops = watches.map(([seat, player]) => watch(run, player, seat, game));
  try {
    for (let turns = 0; game.status === 'active'; turns++) {
      if (turns >= walkAwayAfter) return true;
      if (turns >= MAX_TURNS || run.isOver()) return await resignAll(table, game).then(() => false);
      const seats = game.awaiting.filter((seat) => players[seat] && !game.seats[seat].out);
      if (seats.length > 1) run.tally.add('moves at once');
      // A bot that a request had no time for plays on at the next one.
      const seen = await Promise.all(
        seats.length > 0 ? seats.map((seat) => takeTurn(table, seat, game)) : [look(table, game.you)],
      );
      game = seen.reduce((latest, each) => (each.version > latest.version ? each : latest));
    }
    return walkAwayAfter === Infinity;
  } finally {
    for (const stop of stops) stop();
  }
}

const look = async ({ ledger, players }, seat) => ok(await players[seat].get(at(ledger)));

/** Gives the game as the seat last saw it. */
async function takeTurn(table, seat, last) {
  const { run, random, players } = table;
  const game = last.you === seat ? last : await look(table, seat);
  if (game.turn !== seat || game.legalMoves.length === 0) return game;

  const move = chooseMove(game, random);
  const play = (sender, chosen = move) => submit(table, sender, { seat, version: game.version, move: chosen });
  const style = table.dawdling && random.below(5) === 0 ? late : pick(STYLES, random);
  const answers = await style({ ...table, game, player: players[seat], move, play });
  const accepted = answers.find(({ status }) => status === 200);
  if (!accepted) return look(table, seat);
  run.moves++;
  return accepted.body;
}

async function submit({ ledger, hasClock }, sender, { seat, version, move }) {
  const answer = await send(sender, { id: ledger.id, version }, move);
  // With a clock, the game can go on or end without the sender.
  const isRefused = hasClock ? answer.status === 409 : outcome(answer) === '409 stale-version';
  if (!isRefused) ok(answer);
  ledger.moves.push({ seat, version, move, acknowledged: !isRefused });
  return answer;
}

// The styles in which a turn is taken. Each gives the answers to the moves that it sent for that turn.

async function alone({ player, play }) {
  return [await play(player)];
}

function twin({ run, player, play }) {
  return race(run, 'twin moves', (server) => play(player.via(server)));
}

function rival(turn) {
  const { run, random, game, player, move, play } = turn;
  const others = game.legalMoves.filter((other) => JSON.stringify(other) !== JSON.stringify(move));
  if (others.length === 0) return alone(turn);
  const rivals = [move, pick(others, random)];
  return race(run, 'rival moves', (server) => play(player.via(server), rivals[(server + game.version) % 2]));
}

/** A look through the other server could show the seed of a game that has timed out, while the move keeps it alive. */
async function late({ run, random, game, player, play }) {
  await sleep(Date.parse(game.deadline) - Date.now() - random.below(LATE_SPREAD_MS) + LATE_SPREAD_MS / 4);
  const [moved] = await race(run, 'move raced its deadline', (server) =>
    server === 0 ? play(player.via(0)) : sleep(random.below(LATE_SPREAD_MS)).then(() => player.via(1).get(at(game))),
  );
  return [moved];
}

async function afterRepeat(turn) {
  const { run, random, ledger, players } = turn;
  if (ledger.moves.length > 0) {
    const old = pick(ledger.moves, random);
    await submit(turn, players[old.seat], old);
    run.tally.add('old move repeated');
  }
  return alone(turn);
}

async function afterChat(turn) {
  const { run, ledger, player } = turn;
  const text = randomUUID();
  const answers = await race(run, 'twin messages', (server) =>
    player.via(server).post(at(ledger, '/chat'), { text }, { 'idempotency-key': text }),
  );
  // A regular talks in several games, and can reach the limit.
  const ids = answers.filter(({ status }) => status !== 429).map((answer) => ok(answer).message.id);
  for (const id of ids.length > 0 ? new Set(ids) : [null]) ledger.messages.push({ playerId: player.id, text, id });
  return alone(turn);
}

function chooseMove(game, random) {
  if (game.rules === 'sealed') return pick(game.legalMoves, random);
  return game.legalMoves.find(({ move }) => move === 'knock') ?? plainMove(game);
}

async function resignAll({ ledger, players, hasClock }, from) {
  let game = from;
  for (const [seat, player] of players.entries()) {
    if (!player || game.status !== 'active') continue;
    const answer = await player.post(at(game, '/resign'));
    if (hasClock && outcome(answer) === '409 game-not-active') return;
    game = ok(answer);
    ledger.resigned.push(seat);
  }
}
