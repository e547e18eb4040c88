// What the club's members and its operator do, for as long as `isOn`.
import { sleep, type Luck } from './luck.ts';

export function crowdOf(cloud, luck: Luck, isOn: () => boolean) {
  const members = [];
  /** The tables that anyone has been told of, the latest last. */
  let tables = [];
  let keys = 0;

  /** Repeats a request until it is answered, unless the member gives up. Gives the body, or null for any refusal. */
  async function send({ token }, method, path, body?) {
    const headers = luck.below(4) > 0 ? { 'idempotency-key': `key-${++keys}` } : {};
    const once = () => cloud.request(method, `/v1${path}`, { token, body, headers });
    const twice = method === 'POST' && luck.fault({ 'request sent twice at once': 15 });
    for (;;) {
      const answers = await Promise.all([once(), ...(twice ? [sleep(luck.below(60)).then(once)] : [])]);
      if (answers.some((each) => each?.status === 500)) luck.note('answers of 500');
      const answer = answers.find((each) => each && each.status < 500);
      if (answer) return answer.status < 300 ? answer.body : null;
      if (luck.fault({ 'member gave up': 25 })) return null;
      luck.note('request repeated');
      await sleep(luck.pick([100, 1000, 1000, 58_000]));
    }
  }

  async function sit(member, how) {
    // The rules refuse the last of these, after the hook has taken it.
    const seatOptions = { chips: luck.pick([40, 40, 60, 100, 200, 30]) };
    const options = { smallBlind: 5, bigBlind: 10 };
    const [path, body] = {
      create: ['/games', { rules: 'holdem', players: luck.pick([2, 3, 6]), visibility: 'public', options }],
      'quick match': ['/quick-match', { rules: 'holdem' }],
      join: [`/games/${tables.at(-1 - luck.below(2)) ?? tables[0]}/join`, {}],
    }[tables.length === 0 && how === 'join' ? 'create' : how];
    const game = await send(member, 'POST', path, { ...body, seatOptions });
    if (!game) return;
    luck.note(`seated by ${how}`);
    member.table = game.id;
    if (!tables.includes(game.id)) tables.push(game.id);
  }

  async function playHoldem(member) {
    const game = await send(member, 'GET', `/games/${member.table}`);
    if (game?.status === 'finished') tables = tables.filter((id) => id !== game.id);
    if (game?.status !== 'active' || game.you === null) return (member.table = null);
    if (game.turn !== game.you) return;
    const allIn = game.view.maxRaise ? { move: 'raise', to: game.view.maxRaise } : { move: 'call' };
    const { move, ...rest } = luck.below(3) > 0 ? allIn : luck.pick(game.legalMoves);
    await send(member, 'POST', `/games/${game.id}/moves/${move}`, { ...rest, version: game.version });
  }

  async function playCup(member) {
    const cup = await send(member, 'GET', '/app/cup');
    if (cup?.status !== 'playing') return send(member, 'POST', '/app/cup/entries');
    const { gameId, winner } = cup.rounds.at(-1).find(({ players }) => players.includes(member.id)) ?? {};
    const game = gameId && winner === undefined && (await send(member, 'GET', `/games/${gameId}`));
    if (game?.status !== 'active') return;
    member.comes[gameId] ??= luck.below(5) > 0;
    if (!member.comes[gameId]) return;
    if (game.firstMoveBy && game.turn !== game.you) return send(member, 'POST', `/games/${gameId}/leave`);
    if (game.turn !== game.you || luck.below(2) === 0) return send(member, 'POST', `/games/${gameId}/resign`);
    const { move, ...rest } = luck.pick(game.legalMoves);
    await send(member, 'POST', `/games/${gameId}/moves/${move}`, { ...rest, version: game.version });
  }

  const anyWay = () => luck.pick(['join', 'join', 'join', 'quick match', 'quick match', 'create']);
  const deeds = {
    sit: (member) => sit(member, anyWay()),
    race(member) {
      luck.note('seats raced for');
      const how = anyWay();
      return Promise.all([member, member, luck.pick(members)].map((each) => sit(each, how)));
    },
    leave: (member) => send(member, 'POST', `/games/${member.table}/${luck.pick(['leave', 'resign'])}`),
    /** Leaves as soon as one of three repeats has a seat, while the others may still be in the hook. */
    async flit(member) {
      const path = `/games/${tables.at(-1)}`;
      const joins = [1, 2, 3].map(() => send(member, 'POST', `${path}/join`, { seatOptions: { chips: 40 } }));
      if (await Promise.race(joins)) await send(member, 'POST', `${path}/leave`);
      await Promise.all(joins);
    },
    async return(member) {
      await deeds.leave(member);
      await send(member, 'POST', `/games/${member.table}/join`, { seatOptions: { chips: 40 } });
    },
    doze: () => sleep(150_000),
    bonus: (member) => send(member, 'POST', '/app/bonus'),
    cup: playCup,
  };

  async function live(member) {
    await deeds.bonus(member);
    while (isOn() && members.includes(member)) {
      const chances = member.table ? { leave: 7, return: 4, race: 4, doze: 3 } : { sit: 45, race: 12, flit: 18 };
      const deed = luck.choose({ ...chances, bonus: 4, cup: 16 });
      if (deed) await deeds[deed](member);
      else if (member.table) await playHoldem(member);
      await sleep(luck.below(16_000));
    }
  }

  async function newMember() {
    const session = await send({ token: undefined }, 'POST', '/players', {});
    if (!session) return newMember();
    const member = { id: session.player.id, token: session.token, table: null, comes: {} };
    members.push(member);
    return live(member);
  }

  async function operate() {
    const lives = [];
    let turn = 0;
    async function insist(what, call) {
      const attempt = () => cloud.invoke('request', ({ server }) => call(server).then(() => luck.note(what)));
      while (!(await attempt().catch((error) => void cloud.errors.push(error))) && isOn()) await sleep(1000);
    }
    while (isOn()) {
      await sleep(luck.below(60_000));
      if (members.length === 0) continue;
      const { id, table } = luck.pick(members);
      const deed = ['end', 'ban', 'remove', 'end', 'ban', 'remove', 'erase'][turn++ % 7];
      if (deed === 'end' && table) await insist('table ended', (server) => server.endGame(table));
      if (deed === 'remove' && table) await insist('player removed', (server) => server.removePlayer(table, id));
      if (deed === 'ban') {
        await insist('player banned', (server) => server.ban(id));
        lives.push(sleep(luck.below(120_000)).then(() => insist('ban lifted', (server) => server.unban(id))));
      }
      if (deed === 'erase') {
        await insist('player erased', (server) => server.erase(id));
        lives.push(newMember());
        members.splice(0, Infinity, ...members.filter((each) => each.id !== id));
      }
    }
    await Promise.all(lives);
  }

  return (size, hasOperator) =>
    Promise.all([...Array.from({ length: size }, newMember), hasOperator && sleep(30_000).then(operate)]);
}
