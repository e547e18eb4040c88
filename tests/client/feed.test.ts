import fc from 'fast-check';
import { createChatFeed } from '../../lib/client/chatFeed.ts';
import { createFeed } from '../../lib/client/feed.ts';

const range = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
const answer = (version, since = version, rest = {}) => ({
  version,
  now: new Date(version * 1000).toISOString(),
  events: range(since + 1, version).map((number) => ({ version: number })),
  ...rest,
});

function feedFrom(since?) {
  const games = [];
  const feed = createFeed(since, (game) => games.push(game));
  return { feed, games, versions: () => games.flatMap(({ events }) => events.map(({ version }) => version)) };
}

it('delivers each event once and in order, whatever is late, repeated or lost', () => {
  const spans = fc.array(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.nat(5)));
  fc.assert(
    fc.property(spans, (arrivals) => {
      const { feed, games, versions } = feedFrom(0);
      for (const [version, length] of arrivals) feed.add(answer(version, Math.max(0, version - length)));
      feed.add(answer(30, feed.since()));
      expect(versions()).toEqual(range(1, 30));
      expect(games.map(({ version }) => version)).toEqual(games.map(({ events }) => events.at(-1).version));
    }),
  );
});

it('holds a game back until the events before it have come', () => {
  const { feed, games } = feedFrom(3);
  feed.add(answer(6, 5));
  expect([games, feed.hasGap(), feed.since()]).toEqual([[], true, 3]);
  feed.add(answer(5, 3));
  expect([games, feed.hasGap(), feed.since()]).toEqual([[answer(6, 3)], false, 6]);
});

it('delivers a change that adds no event, but neither a repeat nor what it replaced', () => {
  const { feed, games } = feedFrom();
  const at = (second, nonce) => answer(1, 1, { now: `2026-01-01T00:00:0${second}.000Z`, nonce });
  for (const game of [at(1, 'old'), at(3, 'new'), at(2, 'old'), at(4, 'new')]) feed.add(game);
  expect(games.map(({ nonce }) => nonce)).toEqual(['old', 'new']);
});

it('takes a later `dueAt` at the same version, and never an earlier one, whichever answer was made last', () => {
  const { feed, games } = feedFrom();
  const time = (second) => second && `2026-01-01T00:00:0${second}.000Z`;
  const arrivals = [
    [2, 5],
    [1, 7],
    [3, 5],
    [1, null],
    [4, 7],
  ];
  for (const [now, dueAt] of arrivals) feed.add(answer(1, 1, { now: time(now), dueAt: time(dueAt) }));
  expect(games.map(({ dueAt }) => dueAt)).toEqual([5, 7, null].map(time));
});

it.each([
  [undefined, answer(9), []],
  [undefined, answer(9, 7), [8, 9]],
  [-3, answer(9, 6), [7, 8, 9]],
  [-30, answer(2, 0), [1, 2]],
  [50, answer(9, 7), []],
])('starts from since=%s', (since, first, expected) => {
  const { feed, games, versions } = feedFrom(since);
  feed.add(first);
  expect([games.length, versions()]).toEqual([1, expected]);
});

it('takes back erased messages once, also after a failed reading, and otherwise asks only for new ones', async () => {
  let stored = [1, 2, 3].map((id) => ({ id }));
  const [asked, heard] = [[], []];
  const fetchAfter = async (after) => (asked.push(after), stored.filter(({ id }) => id > after));
  const chat = createChatFeed(
    fetchAfter,
    ({ id }) => heard.push(id),
    (id) => heard.push(-id),
  );
  const settled = (act) => new Promise((resolve) => (act(), setImmediate(resolve)));
  const game = { you: 0, seats: [{}] };
  await settled(() => chat.follow(game));

  stored = null;
  await settled(() => chat.follow({ ...game, erasedMessages: 2 }));
  stored = [{ id: 2 }, { id: 4 }];
  for (let polls = 0; polls < 2; polls++) await settled(chat.catchUp);
  expect([heard, asked]).toEqual([
    [1, 2, 3, -1, -3, 4],
    [0, 0, 0, 4],
  ]);
});

it('has the chat of each stay at an open table, whatever id it starts at, and asks for none in between', async () => {
  let stored = [{ id: 7 }];
  const [asked, heard] = [[], []];
  async function fetchAfter(after) {
    asked.push(after);
    if (!stored) throw { code: 'not-a-player' };
    return stored.filter(({ id }) => id > after);
  }
  const chat = createChatFeed(
    fetchAfter,
    ({ id }) => heard.push(id),
    (id) => heard.push(-id),
  );
  const settled = (act) => new Promise((resolve) => (act(), setImmediate(resolve)));
  const sit = (you) => settled(() => chat.follow({ you, seats: [{}, {}] }));
  await sit(0);
  await settled(() => chat.add({ id: 8 }));

  stored = null;
  await settled(chat.catchUp);
  await sit(null);
  await settled(chat.catchUp);
  stored = [{ id: 20 }];
  await sit(1);
  expect([heard, asked]).toEqual([
    [7, 8, 20],
    [0, 8, 8],
  ]);
});
