// The books of a run. What was given out is read off the table's writes, and what was won off the games' Records, so
// neither rests on a wallet's count of coins or on a notice.
import { isDeepStrictEqual } from 'node:util';
import { PRIZE } from '../../../docs/examples/club/cup.ts';
import { BONUS } from '../../../docs/examples/club/wallet.ts';
import type { Luck } from './luck.ts';

const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

export function openBooks(luck: Pick<Luck, 'note'>) {
  const gameIds = new Set<string>();
  /** The games and mailboxes that have something to deliver. */
  const owing = new Set<string>();
  /** The last that was stored, even if it has been erased since. */
  const wallets = new Map();
  const bonuses = new Map<string, Set<string>>();
  const cups = new Map();
  const seats = new Map<string, object[]>();

  function onPut({ pk: { S: pk }, sk: { S: sk }, json, owed, lookAt }) {
    const [, id] = pk.split('#');
    if (sk === 'game') gameIds.add(id);
    if (sk === 'game' || sk === 'mailbox') owing[(sk === 'game' ? owed : lookAt) ? 'add' : 'delete'](pk);
    const value = json && JSON.parse(json.S);
    if (pk === 'value#cup') cups.set(value.number, value);
    if (sk !== 'value#wallet') return;
    wallets.set(id, value);
    if (value.lastBonus) bonuses.set(id, (bonuses.get(id) ?? new Set()).add(value.lastBonus));
  }

  const givenTo = (id, { lastPrize }, isErased) => {
    const won = [...cups.values()].filter(
      ({ champion, number }) => champion === id && !(isErased && number > lastPrize),
    );
    return BONUS * (bonuses.get(id)?.size ?? 0) + PRIZE * won.length;
  };

  /** An erased player's coins go with them, and so does what their seats were released with. */
  async function accountOf(server, id) {
    const stored = await server.storage.get(id, 'wallet');
    const { coins, stakes, lastPrize } = stored ?? wallets.get(id);
    const released = (seatId) => !stored && seats.get(seatId)[0];
    const [gone, staked] = [true, false].map((is) => Object.keys(stakes).filter((each) => !!released(each) === is));
    const unpaid = sum(gone.map((seatId) => released(seatId).score ?? stakes[seatId]));
    return { id, coins: coins + unpaid, staked, given: givenTo(id, { lastPrize }, !stored) };
  }

  /** What is wrong, once all is quiet. */
  async function audit(server) {
    const games = await Promise.all([...gameIds].map((id) => server.getGame(id)));
    const accounts = await Promise.all([...wallets.keys()].map((id) => accountOf(server, id)));
    const tables = games.filter(({ rules }) => rules === 'holdem');
    const seated = tables
      .filter(({ status }) => status === 'active')
      .flatMap((game) => game.seats.flatMap((each, seat) => (each ? { ...each, chips: game.scores[seat] } : [])));
    const held = sum(accounts.map(({ coins }) => coins)) + sum(seated.map(({ chips }) => chips));
    const given = sum(accounts.map((each) => each.given));

    const wrong = held === given ? [] : [`${Math.abs(held - given)} coins were ${held > given ? 'made' : 'lost'}.`];
    for (const { id, staked } of accounts) {
      const count = seated.filter(({ playerId }) => playerId === id).length;
      if (staked.length !== count) wrong.push(`${id} has ${staked.length} stakes for ${count} seats.`);
    }
    for (const [seatId, [first, ...others]] of seats) {
      if (!first && !accounts.some(({ staked }) => staked.includes(seatId)))
        wrong.push(`${seatId} was never released.`);
      if (others.some((other) => !isDeepStrictEqual(other, first))) wrong.push(`${seatId} was released in two ways.`);
    }
    for (const { number, status, rounds } of cups.values()) {
      if (status !== 'open' && status !== 'paid') wrong.push(`Cup ${number} is stuck at ${status}.`);
      const made = games.filter(({ metadata }) => metadata?.cup === number);
      const places = made.flatMap((game) =>
        game.seats.map(({ name, playerId }) => [game.metadata.round, playerId ?? name].join()),
      );
      if (new Set(places).size < places.length || made.length > rounds.flat().length)
        wrong.push(`Cup ${number} has a game too many.`);
    }
    return { wrong, accounts, tables };
  }

  /** Once every table has ended, each player must have what they were given, and what the Records say that they won. */
  async function auditEach(server, { accounts, tables }) {
    const won = new Map(accounts.map(({ id }) => [id, 0]));
    for (const { id } of tables) {
      const holders = [];
      for (const { type, seat, playerId, seatOptions, score, timedOut } of (await server.record(id)).events) {
        if (type === 'join') holders[seat] = playerId;
        if (type === 'join' || type === 'leave')
          won.set(holders[seat], won.get(holders[seat]) + (type === 'join' ? -seatOptions.chips : score));
        if (type === 'settle') luck.note('hand played');
        if (timedOut) luck.note('clock ran out');
      }
    }
    return accounts
      .filter(({ id, coins, given }) => coins !== given + won.get(id))
      .map(({ id, coins, given }) => `${id} has ${coins} coins, and should have ${given + won.get(id)}.`);
  }

  /** Whether no clock runs and nothing is left to deliver. */
  async function isSettled(server) {
    if (owing.size > 0) return false;
    const games = await Promise.all([...gameIds].map((id) => server.getGame(id)));
    return games.every(({ dueAt }) => dueAt === null) && owing.size === 0;
  }

  function tally() {
    const count = (all, isOne) => [...all.values()].filter(isOne).length;
    const pairings = [...cups.values()].flatMap(({ rounds }) => rounds.flat());
    return {
      'seat released unplayed': count(seats, ([first]) => first?.played === false),
      'player left with chips': count(seats, ([first]) => first?.score > 0),
      'player went bust': count(seats, ([first]) => first?.score === 0),
      'second bonus paid': count(bonuses, (days) => days.size > 1),
      'cup game made': count(pairings, ({ gameId }) => gameId),
      'cup bye given': count(pairings, ({ players }) => players.length === 1),
      'cup game missed': count(pairings, ({ noShow }) => noShow),
      'prize paid': count(cups, ({ status, champion }) => status === 'paid' && champion),
    };
  }

  return { onPut, gameIds, seats, cups, tally, isSettled, audit, auditEach };
}
