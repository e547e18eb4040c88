// Audits each game once its players are done with it and its jobs are delivered, and then lets go of its history.
import { setTimeout as sleep } from 'node:timers/promises';
import { keys, mailboxId } from '../../../lib/store/keys.ts';
import { getItem, isTableFailure } from '../../../lib/store/table.ts';
import { ok } from '../../support/stage.ts';
import { absenteesOf, auditErasure, auditGame, auditPlayer } from './audit.ts';
import type { Ledger } from './history.ts';

/** These show only in the audit, so the run cannot wait for them. Its lineups are sure to bring them about. */
export const AUDIT_KINDS = ['timeout with a known deadline', 'rated game counted', 'hand played'];

/** An outage restarts a clock, a sweep ends the game, and each try of a notice that fails waits longer than the last. */
export const PATIENCE_MS = 900_000;
const AT_ONCE = 8;

export function startAuditor(run) {
  const { history, tally, server, report, cluster } = run;
  /** With the time at which each was handed in. */
  const waiting = new Map<Ledger, number>();
  /** By player, the little that their audit needs of each game. */
  const gamesOf = new Map();
  let [audited, isOpen] = [0, true];

  async function isDelivered({ id, people, books }: Ledger) {
    const read = (outbox) => getItem(cluster.database.table, keys.outbox(outbox));
    const mailboxes = books ? [...new Set(people.map((person) => mailboxId(person.id, id)))] : [];
    // A release moves from the game to a mailbox, so they are read in that order.
    return !(await read(id)).owed && (await Promise.all(mailboxes.map(read))).every((mailbox) => !mailbox?.lookAt);
  }

  /** False if it is too soon. Nobody looks at a game until its ending has been told, since a look would do the sweep's work. */
  async function audit(ledger: Ledger, isOverdue: boolean) {
    const { id, endings, books, erased } = ledger;
    if (!isOverdue && !(endings.length > 0 && (await isDelivered(ledger)))) return false;
    const game = await server.getGame(id);
    if (game.status !== 'finished') throw new Error(`never ended: it is ${game.status}`);
    const [record, messages] = await Promise.all([server.record(id), server.chat(id)]);
    const wallets = await Promise.all(erased.map((player) => server.storage.get(player.id, 'wallet')));
    // The sweep finishes an erasure that a fault has cut short.
    const remains = auditErasure(ledger, { game, record, messages, wallets });
    if (remains.length > 0 && !isOverdue) return false;
    const coins = books ? await auditCoins(books) : [];
    report([
      ...remains,
      ...coins.map((fault) => `${id} coins: ${fault}`),
      ...auditGame(ledger, { game, record, messages }),
    ]);

    const { rules, seats, ratingChanges } = game;
    const played = { id, rules, seats, ratingChanges, absent: absenteesOf(record) };
    // Whoever was turned away is audited too. An open table has no seats left to tell whose game it was.
    for (const person of books ? [] : ledger.people) gamesOf.set(person.id, gamesOf.get(person.id) ?? []);
    for (const seat of seats) gamesOf.get(seat?.playerId)?.push(played);
    for (const player of erased) gamesOf.delete(player.id);
    if (ratingChanges) tally.add('rated game counted');
    for (const { type, version, seat } of record.events) {
      if (type === 'timeout')
        tally.add(ledger.deadlines.has(`${version - 1} ${seat}`) ? 'timeout with a known deadline' : 'other timeout');
    }
    return true;
  }

  async function auditCoins(books) {
    const closed = await books.audit(server);
    return [...closed.wrong, ...(await books.auditEach(server, closed))];
  }

  async function attempt([ledger, since]) {
    const isDone = await audit(ledger, Date.now() > since + PATIENCE_MS).catch((error) => {
      // On a loaded machine a read can run out of time.
      if (isTableFailure(error) || error.code === 'unavailable') return false;
      report([`${ledger.id} ${error.stack}`]);
      return true;
    });
    if (!isDone) return;
    waiting.delete(ledger);
    history.close(ledger);
    audited++;
  }

  async function keepAuditing() {
    while (isOpen || waiting.size > 0) {
      await inTurns([...waiting], attempt);
      await sleep(2000);
    }
  }
  const auditing = keepAuditing();

  return {
    add: (ledger: Ledger) => void waiting.set(ledger, Date.now()),
    progress: () => `${audited} games audited, ${waiting.size} waiting`,
    /** Waits for the games that are left, and then audits the players and the indexes. */
    async finish() {
      isOpen = false;
      await auditing;
      await inTurns([...gamesOf], async ([id, games]) =>
        report(auditPlayer(id, games, await readPlayer(run.players.get(id)))),
      );
      report(await cluster.database.auditIndexes());
      return audited;
    },
    stop() {
      isOpen = false;
      waiting.clear();
    },
  };
}

async function inTurns(items, work) {
  for (let start = 0; start < items.length; start += AT_ONCE)
    await Promise.all(items.slice(start, start + AT_ONCE).map(work));
}

/** A quick match that was called off before it started is no game of theirs. */
async function readPlayer(player) {
  const games = [];
  for (let cursor = ''; cursor !== null;) {
    const page = ok(await player.get(`/v1/players/me/games?limit=100&cursor=${cursor}`));
    games.push(...page.games.filter(({ quickMatch, scores }) => !quickMatch || scores));
    ({ cursor } = page);
  }
  return { listed: games.map(({ id }) => id), ratings: ok(await player.get(`/v1/players/${player.id}`)).ratings };
}
