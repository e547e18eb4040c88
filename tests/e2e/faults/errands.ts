// What players and the operator do beside playing: link codes, bans, erasures, blocks and storage.
import { randomUUID } from 'node:crypto';
import { at } from '../../support/play.ts';
import { ok } from '../../support/stage.ts';
import { auditBan, auditBlock, auditErasedToken, auditLink, auditNotes } from './auditErrands.ts';
import { callerOf, operate, race, signUp, watchMe } from './players.ts';

export const ERRAND_KINDS = ['rival devices', 'device linked', 'player banned', 'player erased', 'rival updates'];

/** An address may send only ten wrong codes in ten minutes, and the loser of a race has sent one. */
const BETWEEN_RIVALS_MS = 120_000;

/** A new player on their second device. At times a third device races for the same code. */
export async function linkedPlayer(run, random) {
  const player = await signUp(run, random);
  const { code } = ok(await player.post('/v1/players/me/link'));
  const hasRival = !(Date.now() < run.rivalsAt + BETWEEN_RIVALS_MS);
  if (hasRival) run.rivalsAt = Date.now();
  const redeem = async () => {
    const [device, key] = [callerOf(run, random), { 'idempotency-key': randomUUID() }];
    return Promise.all([0, 1].map((server) => device.via(server).post('/v1/players/link', { code }, key)));
  };
  const devices = await Promise.all([redeem(), ...(hasRival ? [redeem()] : [])]);
  run.report(auditLink(player, devices));
  if (hasRival) run.tally.add('rival devices');
  // A code whose answer was lost can land late, and replace this one.
  const session = devices.flat().find(({ status }) => status === 201);
  if (!session) return player;
  run.tally.add('device linked');
  run.players.set(player.id, callerOf(run, random, session.body));
  return run.players.get(player.id);
}

/** Like `erase`, it takes a player out of a game in play and gives their seat. */
export async function ban(run, random, ledger, players) {
  const seat = random.below(players.length);
  await banAndLift(run, players[seat]);
  ledger.resigned.push(seat);
  return seat;
}

export async function banAndLift(run, player) {
  const ask = () => player.post('/v1/app/bonus', {});
  await operate(run, 'ban', player.id);
  const banned = await ask();
  // A try that timed out may still land, and would undo what came after it.
  await run.cluster.lateCalls();
  await operate(run, 'unban', player.id);
  await run.cluster.lateCalls();
  run.report(auditBan(player, { banned, lifted: await ask() }));
  run.tally.add('player banned');
}

export async function erase(run, random, ledger, players) {
  const seat = random.below(players.length);
  const player = players[seat];
  ok(await player.post('/v1/app/bonus', {}));
  ok(await player.post(at(ledger, '/chat'), { text: 'Forget me' }));
  ledger.erased.push({ id: player.id, name: player.name });
  (await Promise.all([0, 1].map((server) => player.via(server).delete('/v1/players/me')))).forEach(ok);
  run.report(auditErasedToken(player, await player.get('/v1/players/me')));
  run.tally.add('player erased');
  return seat;
}

/** One pair at a time, or the queue would pair a player with somebody of the other pair. */
export function block(run, random) {
  return (run.blocking ??= keepApart(run, random).finally(() => (run.blocking = null)));
}

async function keepApart(run, random) {
  const [blocker, other] = await Promise.all([signUp(run, random), signUp(run, random)]);
  ok(await blocker.put(`/v1/players/me/blocks/${other.id}`));
  const listener = await watchMe(run, blocker);
  try {
    const create = async (host, invite?) =>
      ok(await host.post('/v1/games', { rules: 'pig', invite }, { 'idempotency-key': randomUUID() }));
    const [own, invitation] = await Promise.all([create(blocker), create(other, [blocker.id])]);
    const joined = await other.post(at(own, '/join'));
    const seek = async (player) => ok(await player.post('/v1/quick-match', { rules: 'sealed', queue: 'apart' }));
    const queued = await Promise.all([blocker, other].map(seek));
    const listed = ok(await blocker.get('/v1/players/me/games')).games.map(({ id }) => id);
    const known = [...listed, ...listener.heard];
    run.report(auditBlock(blocker, { joined, invitation: invitation.id, known, queued: queued.map(({ id }) => id) }));
    await Promise.all([blocker, other].map((player, index) => player.post(at(queued[index], '/leave'))));
  } finally {
    listener.stop();
  }
}

/** Several updates of one value race through both servers. */
export async function addNotes(run) {
  const key = randomUUID();
  const add = () => race(run, 'rival updates', (server) => run.operator.via(server).post(`/v1/app/notes/${key}`, {}));
  const acknowledged = (await Promise.all([add(), add(), add()])).flat().map((answer) => ok(answer).note);
  run.report(auditNotes(key, { acknowledged, stored: await run.server.storage.get(null, key) }));
}
