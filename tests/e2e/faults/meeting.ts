// The ways in which players come to a game, each with its races. They give the ledgers of games that have started.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../lib/engine/random.ts';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { auditInvitation } from './auditErrands.ts';
import { race, signUp, watchMe } from './players.ts';

const ASK_AGAIN_MS = 500;
const MAX_ASKS = 200;

export const MEETING_KINDS = [
  'twin creations',
  'rival joins',
  'twin quick matches',
  'rival rematches',
  'invitation accepted',
  'invitation declined',
];

/**
 * The creator asks twice under one key, and two strangers go for the last seat. Most games are among the run's
 * regulars, so that several games count in one player's rating at the same time.
 */
export async function gather(run, random, settings, newcomer = () => pick(run.regulars, random)) {
  const people = (settings.players ?? 2) - (settings.bots?.length ?? 0);
  const comers = new Set();
  while (comers.size < (people > 1 ? people + 1 : 1)) comers.add(await newcomer());
  const [creator, ...guests] = comers;

  const ledger = await create(run, creator, settings);
  const join = (player, server) => joinAt(run, ledger, player, server);
  const rivals = guests.splice(-2);
  for (const guest of guests) await join(guest, random.below(2));
  if (rivals.length > 0) await race(run, 'rival joins', (server) => join(rivals[server], server));
  return [ledger];
}

/** Gives the ledger of a game that was asked for twice under one key. */
export async function create(run, creator, settings) {
  const key = { 'idempotency-key': randomUUID() };
  const created = await race(run, 'twin creations', (server) =>
    creator.via(server).post('/v1/games', { ...settings, nonce: creator.id }, key),
  );
  return created.map((answer) => run.history.seat(creator, ok(answer)))[0];
}

async function joinAt(run, ledger, player, server) {
  const answer = await player.via(server).post(at(ledger, '/join'), { nonce: player.id });
  // On a short clock, the game can be over before the loser hears of it.
  if (['409 game-full', '409 game-not-waiting'].includes(outcome(answer)))
    ledger.people.push({ id: player.id, seat: null });
  else run.history.seat(player, ok(answer));
  return answer;
}

/** Both other seats are kept. A stranger is turned away, one guest declines, and a second stranger takes that seat. */
export async function invite(run, random, settings) {
  const [host, guest, decliner, stranger, latecomer] = await Promise.all(
    [1, 2, 3, 4, 5].map(() => signUp(run, random)),
  );
  const listener = await watchMe(run, guest);
  try {
    const ledger = await create(run, host, { ...settings, players: 3, invite: [guest.id, decliner.id] });
    const [barged, listed] = await Promise.all([joinAt(run, ledger, stranger, 0), guest.get('/v1/players/me/games')]);
    run.report(auditInvitation(ledger, { barged, listed: ok(listed).games }));
    await race(run, 'invitation declined', (server) => decliner.via(server).post(at(ledger, '/leave')));
    ledger.people.push({ id: decliner.id, seat: null });
    await Promise.all([
      race(run, 'invitation accepted', (server) => joinAt(run, ledger, guest, server)),
      joinAt(run, ledger, latecomer, random.below(2)),
    ]);
    return [ledger];
  } finally {
    listener.stop();
  }
}

/** Two tables' worth of players ask at once, among those of other calls. Whoever is seated last brings the game back. */
export async function quickMatch(run, random, { rules, players, queue }, terms) {
  const seek = async () => {
    // One who has played before still has a ticket.
    const player = run.idle.pop() ?? (await signUp(run, random));
    const game = await askUntilSeated(run, random, player, { rules, players, queue, nonce: player.id });
    const { games } = ok(await player.get('/v1/players/me/games?status=waiting,active'));
    const ledger = run.history.seat(player, game);
    ledger.terms = { queue: queue ?? null, ...terms };
    ledger.alsoIn.push(...games.map(({ id }) => id).filter((id) => id !== game.id));
    return ledger.people.length === players ? [ledger] : [];
  };
  return (await Promise.all(Array.from({ length: 2 * players }, seek))).flat();
}

async function askUntilSeated(run, random, player, body) {
  const ask = (caller) => caller.post('/v1/quick-match', body);
  for (let asks = 0; asks < MAX_ASKS; asks++) {
    const answers =
      random.below(2) === 0
        ? await race(run, 'twin quick matches', (server) => ask(player.via(server)))
        : [await ask(player)];
    const game = answers.map(ok).find(({ status }) => status === 'active');
    if (game) return game;
    await sleep(ASK_AGAIN_MS);
  }
  throw new Error(`${player.id} asked for a quick match ${MAX_ASKS} times, and none started.`);
}

/** Everyone asks at once, and each asks both servers. */
export async function rematch(run, old, players) {
  const ask = async (player) => {
    const answers = await race(run, 'rival rematches', (server) =>
      player.via(server).post(at(old, '/rematch'), { nonce: player.id }),
    );
    return answers.map((answer) => run.history.seat(player, ok(answer)));
  };
  const ledgers = (await Promise.all(players.map(ask))).flat();
  for (const { id } of ledgers) old.rematches.add(id);
  return ledgers[0];
}
