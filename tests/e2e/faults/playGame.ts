// Plays one game through both servers as awkwardly as players can, and writes down all that they sent.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../lib/engine/random.ts';
import { at, plainMove, send } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import type { Ledger } from './history.ts';
import { race, watch, watchMe } from './players.ts';

/** A message costs as much as eight moves, so it is the rarest. */
const STYLES = [afterChat, ...[twin, rival, afterRepeat].flatMap((style) => [style, style]), ...Array(33).fill(alone)];
const MAX_TURNS = 1500;
/** A push costs as much as its move, so only a game of cards is watched for longer. */
const WATCHED_TURNS = 60;
const INTERRUPT_AFTER = 4;
/** A late move is sent within this of its deadline, before it or after. */
const LATE_SPREAD_MS = 60;

export const PLAY_KINDS = [
  'twin moves',
  'rival moves',
  'moves at once',
  'old move repeated',
  'twin messages',
  'move raced its deadline',
  'twin undos',
  'move out of turn',
  'timer fired',
  'default move',
  'bank charged',
];

/** The people of a game, by seat. */
export function seated(run, { people }: Ledger) {
  const players = [];
  for (const { id, seat } of people) if (seat !== null) players[seat] = run.players.get(id);
  return players;
}

/**
 * True if it went as planned: to its end or, with `walksAway`, until the players left it to the sweep.
 * `interrupt` is called after a few turns, and gives the seat of a player whom it has taken out.
 */
export async function playGame(run, random, ledger: Ledger, manner) {
  const { watched, listening, dawdling, interrupt, walksAway } = manner;
  const walkAwayAfter = walksAway ? random.below(5) : Infinity;
  const players = seated(run, ledger);
  let game = ok(await players.find(Boolean).get(at(ledger)));
  const table = { run, random, ledger, players, dawdling, hasClock: game.turnSeconds !== null };
  const stops = watched ? players.filter(Boolean).map((player) => watch(run, player, game)) : [];
  if (watched && game.visibility === 'public') stops.push(watch(run, {}, game));
  if (listening) stops.push((await watchMe(run, players.find(Boolean))).stop);
  try {
    for (let turns = 0; game.status === 'active'; turns++) {
      if (turns >= walkAwayAfter) return true;
      if (turns === WATCHED_TURNS && !game.view.hand) for (const stop of stops) stop();
      if (interrupt && turns === INTERRUPT_AFTER) {
        delete players[await interrupt(run, random, ledger, players)];
        return await resignAll({ ...table, hasClock: true }, game).then(() => true);
      }
      if (game.awaiting.length === 0) {
        game = await useWindow(table, game);
        continue;
      }
      if (turns >= MAX_TURNS || run.isOver()) return await resignAll(table, game).then(() => false);
      const seats = game.awaiting.filter((seat) => players[seat] && !game.seats[seat].out);
      if (seats.length > 1) run.tally.add('moves at once');
      // A bot that a request had no time for plays on at the next one.
      const seen = await Promise.all(
        seats.length > 0 ? seats.map((seat) => takeTurn(table, seat, game)) : [look(table, game.you)],
      );
      game = seen.reduce((latest, each) => (each.version > latest.version ? each : latest));
    }
    noteClocks(run, ledger);
    return !walksAway && !interrupt;
  } finally {
    for (const stop of stops) stop();
  }
}

function noteClocks({ tally }, { shown }: Ledger) {
  const events = shown.flatMap(({ game }) => game.events);
  if (events.some(({ type }) => type === 'closeWindow')) tally.add('timer fired');
  if (events.some(({ timedOut }) => timedOut)) tally.add('default move');
  if (shown.some(({ game }) => game.banks?.some((left) => left < game.bankSeconds))) tally.add('bank charged');
}

const look = async ({ ledger, players }, seat) => ok(await players[seat].get(at(ledger, '?since=-4')));

/** While a timer runs, all who may move race each other and the timer. */
async function useWindow(table, last) {
  const { ledger, players, run } = table;
  const move = async (player, seat) => {
    const { version, turn, legalMoves } = await look(table, seat);
    if (turn !== null || legalMoves.length === 0) return;
    const { status } = await submit(table, player, { playerId: player.id, version, move: legalMoves[0] });
    if (status === 200) run.tally.add('move out of turn');
    if (status === 200) run.moves++;
  };
  await Promise.all(players.map(move));
  await untilDue(last);
  return ok(await players.find(Boolean).get(at(ledger, `?since=${last.version}`)));
}

export const untilDue = ({ dueAt }) => sleep(Math.max(20, Date.parse(dueAt) - Date.now() || 0));

/** Gives the game as the seat last saw it. */
export async function takeTurn(table, seat, last) {
  const { run, random, players } = table;
  const game = last.you === seat ? last : await look(table, seat);
  if (game.turn !== seat || game.you !== seat || game.legalMoves.length === 0) return game;

  const player = players[seat];
  const isUndo = game.canUndo && random.below(3) === 0;
  const move = isUndo ? { move: 'undo' } : chooseMove(game, random);
  const play = (sender, chosen = move) =>
    submit(table, sender, { playerId: player.id, version: game.version, move: chosen });
  const style = isUndo ? twinUndo : table.dawdling && random.below(5) === 0 ? late : pick(STYLES, random);
  const answers = await style({ ...table, game, player, move, play });
  const accepted = answers.find(({ status }) => status === 200);
  if (!accepted) return look(table, seat);
  run.moves++;
  return accepted.body;
}

async function submit({ ledger, hasClock }, sender, { playerId, version, move }) {
  const answer = await (move.move === 'undo'
    ? sender.post(at(ledger, '/undo'), { version })
    : send(sender, { id: ledger.id, version }, move));
  // With a clock, the game can go on or end without the sender, and an open table can free their seat.
  const isLate = hasClock && (answer.status === 409 || (ledger.books && outcome(answer) === '403 not-a-player'));
  const isRefused = Boolean(isLate) || outcome(answer) === '409 stale-version';
  if (!isRefused) ok(answer);
  ledger.moves.push({ playerId, version, move, acknowledged: !isRefused });
  return answer;
}

// The styles in which a turn is taken. Each gives the answers to the moves that it sent for that turn.

async function alone({ player, play }) {
  return [await play(player)];
}

function twin({ run, player, play }) {
  return race(run, 'twin moves', (server) => play(player.via(server)));
}

function twinUndo({ run, player, play }) {
  return race(run, 'twin undos', (server) => play(player.via(server)));
}

function rival(turn) {
  const { run, random, game, player, move, play } = turn;
  const others = choicesIn(game).filter((other) => JSON.stringify(other) !== JSON.stringify(move));
  if (others.length === 0) return alone(turn);
  const rivals = [move, pick(others, random)];
  return race(run, 'rival moves', (server) => play(player.via(server), rivals[(server + game.version) % 2]));
}

/** The deadline includes the bank. A look through the other server could show the seed of a game that has timed out, while the move keeps it alive. */
async function late({ run, random, game, player, play }) {
  await sleep(Date.parse(game.deadline) - Date.now() - random.below(LATE_SPREAD_MS) + LATE_SPREAD_MS / 4);
  const [moved] = await race(run, 'move raced its deadline', (server) =>
    server === 0 ? play(player.via(0)) : sleep(random.below(LATE_SPREAD_MS)).then(() => player.via(1).get(at(game))),
  );
  return [moved];
}

async function afterRepeat(turn) {
  const { run, random, ledger } = turn;
  if (ledger.moves.length > 0) {
    const old = pick(ledger.moves, random);
    await submit(turn, run.players.get(old.playerId), old);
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
  for (const id of ids.length > 0 ? new Set(ids) : [null])
    ledger.messages.push({ playerId: player.id, text: text.toUpperCase(), id });
  return alone(turn);
}

/** A table at which players sit out would wait for ten minutes. */
const choicesIn = ({ legalMoves }) => legalMoves.filter(({ move }) => move !== 'sitOut');

function chooseMove(game, random) {
  const preferred = {
    timed: pick(['step', 'step', 'step', 'ring'], random),
    holdem: game.view.toCall > 0 ? 'call' : 'check',
  }[game.rules];
  if (preferred && random.below(3) > 0) return { move: preferred };
  if (preferred || game.rules === 'sealed') return pick(choicesIn(game), random);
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
