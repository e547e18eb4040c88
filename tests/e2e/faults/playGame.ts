// Plays one game through both servers as awkwardly as players can, and writes down all that they sent.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../lib/engine/random.ts';
import { at, plainMove, send } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import type { Ledger } from './history.ts';
import { race, watch } from './players.ts';

const STYLES = ['twin', 'rival', 'repeat', 'chat', ...Array(6).fill('alone')];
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

/** True if it was played to its end. With `walkAwayAfter`, the players just stop, and leave the ending to the sweep. */
export async function playGame(run, random, ledger: Ledger, { watched = false, walkAwayAfter = Infinity }) {
  const players = seated(run, ledger);
  const table = { run, random, ledger, players };
  let game = ok(await players.find(Boolean).get(at(ledger)));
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
    return true;
  } finally {
    for (const stop of stops) stop();
  }
}

const look = async ({ ledger, players }, seat) => ok(await players[seat].get(at(ledger)));

/** Gives the game as the seat last saw it. */
async function takeTurn(table, seat, last) {
  const { run, random, ledger, players } = table;
  const game = last.you === seat ? last : await look(table, seat);
  if (game.turn !== seat || game.legalMoves.length === 0) return game;

  const submit = async (sender, from, version, move) => {
    const answer = await send(sender, { id: ledger.id, version }, move);
    // With a clock, the game can go on or end without the sender.
    const isRefused = game.turnSeconds ? answer.status === 409 : outcome(answer) === '409 stale-version';
    ledger.moves.push({ seat: from, version, move, acknowledged: !isRefused && Boolean(ok(answer)) });
    return answer;
  };
  const player = players[seat];
  const move = chooseMove(game, random);
  const play = (sender, chosen = move) => submit(sender, seat, game.version, chosen);
  const others = game.legalMoves.filter((other) => JSON.stringify(other) !== JSON.stringify(move));
  const style = game.turnSeconds === 5 && random.below(5) === 0 ? 'late' : pick(STYLES, random);

  let requests;
  if (style === 'twin') requests = race(run, 'twin moves', (server) => play(player.via(server)));
  else if (style === 'rival' && others.length > 0) {
    const rivals = [move, pick(others, random)];
    requests = race(run, 'rival moves', (server) => play(player.via(server), rivals[(server + game.version) % 2]));
  } else if (style === 'late') {
    await sleep(Date.parse(game.deadline) - Date.now() - random.below(LATE_SPREAD_MS) + LATE_SPREAD_MS / 4);
    // The look would show the seed of a game that has timed out, while the move keeps it alive.
    requests = race(run, 'move raced its deadline', async (server) =>
      server === 0 ? play(player.via(0)) : sleep(random.below(LATE_SPREAD_MS)).then(() => player.via(1).get(at(game))),
    );
  } else {
    if (style === 'chat') await chat(table, player);
    if (style === 'repeat' && ledger.moves.length > 0) {
      const old = pick(ledger.moves, random);
      await submit(players[old.seat], old.seat, old.version, old.move);
      run.tally.add('old move repeated');
    }
    requests = Promise.all([play(player)]);
  }

  const answers = (await requests).slice(0, style === 'late' ? 1 : 2);
  const accepted = answers.find(({ status }) => status === 200);
  if (!accepted) return look(table, seat);
  run.moves++;
  return accepted.body;
}

function chooseMove(game, random) {
  if (game.rules === 'sealed') return pick(game.legalMoves, random);
  return game.legalMoves.find(({ move }) => move === 'knock') ?? plainMove(game);
}

async function chat({ run, ledger }, player) {
  const text = randomUUID();
  const answers = await race(run, 'twin messages', (server) =>
    player.via(server).post(at(ledger, '/chat'), { text }, { 'idempotency-key': text }),
  );
  // A regular talks in several games, and can reach the limit.
  const ids = answers.filter(({ status }) => status !== 429).map((answer) => ok(answer).message.id);
  for (const id of ids.length > 0 ? new Set(ids) : [null]) ledger.messages.push({ playerId: player.id, text, id });
}

async function resignAll({ ledger, players }, from) {
  let game = from;
  for (const [seat, player] of players.entries()) {
    if (!player || game.status !== 'active') continue;
    const answer = await player.post(at(game, '/resign'));
    if (game.turnSeconds && outcome(answer) === '409 game-not-active') return;
    game = ok(answer);
    ledger.resigned.push(seat);
  }
}
