import { pick } from '../../../lib/engine/random.ts';
import { at, plainMove, send } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import type { Ledger } from './audit.ts';
import { signUp } from './retrying.ts';

export const LINEUPS = {
  pig: { rules: 'pig', options: { target: 50 } },
  'pig with bots': { rules: 'pig', players: 4, bots: ['easy', 'hard'], options: { target: 50, dice: 2 } },
  rummy: { rules: 'rummy' },
  'rummy with bots': { rules: 'rummy', bots: ['medium'] },
  'basic-rummy': { rules: 'basic-rummy', players: 3, options: { target: 0 } },
  'basic-rummy with bots': { rules: 'basic-rummy', players: 3, bots: ['medium'], options: { target: 30 } },
};

const RACES = ['twin creations', 'rival joins', 'twin moves', 'rival moves'];
const STYLES = ['twin', 'rival', 'repeat', ...Array(5).fill('alone')];
const MAX_TURNS = 300;

export const PLAY_KINDS = [
  ...RACES,
  'old move repeated',
  ...Object.keys(LINEUPS).map((lineup) => `played out: ${lineup}`),
];

/** Plays one game through both servers, and writes down all that its players sent and were told. */
export async function playGame(run, random, lineup): Promise<Ledger> {
  const { ledger, players } = await gather(run, random, LINEUPS[lineup]);
  let game = ok(await players[0].get(at(ledger)));

  const submit = async (sender, seat, version, move) => {
    const answer = await send(sender, { id: ledger.id, version }, move);
    const acknowledged = outcome(answer) !== '409 stale-version';
    ledger.moves.push({ seat, version, move, acknowledged });
    if (acknowledged) ledger.shown.push(...ok(answer).events);
    return answer;
  };

  for (let turns = 0; game.status === 'active'; turns++) {
    const { turn: seat } = game;
    const player = players[seat];
    if (turns >= MAX_TURNS || run.isOver()) return resignAll(ledger, players, game);
    if (game.you !== seat) game = ok(await player.get(at(game)));

    const { version, legalMoves } = game;
    const move = plainMove(game);
    const others = legalMoves.filter((other) => JSON.stringify(other) !== JSON.stringify(move));
    const style = pick(STYLES, random);
    if (style === 'repeat' && ledger.moves.length > 0) {
      const old = pick(ledger.moves, random);
      await submit(players[old.seat], old.seat, old.version, old.move);
      run.tally.add('old move repeated');
    }

    const rival = style === 'rival' && others.length > 0 && pick(others, random);
    const answers =
      rival || style === 'twin'
        ? await race(run, rival ? 'rival moves' : 'twin moves', (server) =>
            submit(player.via(server), seat, version, (server === version % 2 && rival) || move),
          )
        : [await submit(player, seat, version, move)];
    game = ok(answers.find(({ status }) => status === 200) ?? answers[0]);
    run.moves++;
  }
  run.tally.add(`played out: ${lineup}`);
  return ledger;
}

/** Sends to both servers at once. It counts as a race only if each of them gave one of the answers. */
async function race({ tally }, kind, request) {
  const answers = await Promise.all([0, 1].map(request));
  if (answers[0].server !== answers[1].server) tally.add(kind);
  return answers;
}

/** The creator asks twice under one key, and two strangers go for the last seat. `players` go by seat. */
async function gather(run, random, settings) {
  const creator = await signUp(run, random);
  const created = await race(run, 'twin creations', (server) =>
    creator.via(server).post('/v1/games', { ...settings, nonce: creator.id }, { 'idempotency-key': 'first game' }),
  );
  const ledger: Ledger = { id: ok(created[0]).id, people: [], moves: [], shown: [] };
  const players = [];
  const note = (player, answer) => {
    if (outcome(answer) === '409 game-full') return ledger.people.push({ player, seat: null });
    const { you: seat, events, fairness } = ok(answer);
    ledger.people.push({ player, seat, commitment: fairness.commitment });
    ledger.shown.push(...events);
    players[seat] = player;
  };
  for (const answer of created) note(creator, answer);

  const join = async (player, server) => {
    const answer = await player.via(server).post(at(ledger, '/join'), { nonce: player.id });
    note(player, answer);
    return answer;
  };
  const open = (settings.players ?? 2) - (settings.bots?.length ?? 0) - 1;
  for (let left = open; left > 1; left--) await join(await signUp(run, random), random.below(2));
  if (open > 0) {
    const rivals = [await signUp(run, random), await signUp(run, random)];
    await race(run, 'rival joins', (server) => join(rivals[server], server));
  }
  return { ledger, players };
}

async function resignAll(ledger, players, from) {
  let game = from;
  for (const player of players) {
    if (game.status !== 'active') break;
    game = ok(await player.post(at(game, '/resign')));
    ledger.shown.push(...game.events);
  }
  return ledger;
}
