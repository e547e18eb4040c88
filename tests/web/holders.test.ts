import { missesOf } from '../../lib/web/game/events.ts';
import { lastLeaving, namingLeavers, seatedAt } from '../../lib/web/game/holders.ts';
import { receive, startPlayback } from '../../lib/web/game/playback.ts';
import { logLineFor } from '../../lib/web/game/wording.ts';
import { setRulesEntries } from '../../lib/web/project.ts';

const [ada, grace] = ['Ada', 'Grace'].map((name) => ({ playerId: name.toLowerCase(), name }));
const numbered = (events, from = 1) => events.map((event, place) => ({ version: from + place, turn: null, ...event }));
const table = (seats, you, events = []) => {
  const version = events.at(-1)?.version;
  return { rules: 'bets', openTable: true, status: 'active', view: {}, legalMoves: [], seats, you, events, version };
};
const board = {
  describeEvent: ({ seat }, who) => `${who(seat)} bet.`,
  interlude: { follows: ({ type }) => type === 'settle', recap: true },
};
const linesOf = (game, events, viewer) =>
  events.map((event) => logLineFor(event, seatedAt(game, events, event, viewer), board));

/** Ada has seat 0, Grace has it after her, and Ada comes back to seat 1. */
const story = numbered([
  { type: 'join', seat: 0, ...ada },
  { type: 'bet', seat: 0 },
  { type: 'resign', seat: 0, why: 'left' },
  { type: 'leave', seat: 0, score: 1200 },
  { type: 'join', seat: 0, ...grace },
  { type: 'bet', seat: 0 },
  { type: 'join', seat: 1, ...ada },
]);

test.each([
  ['ada', 1, 'You sat down. You bet. You got up. You left with 1,200. Grace sat down. Grace bet. You sat down.'],
  ['grace', 0, 'Ada sat down. Ada bet. Ada got up. Ada left with 1,200. You sat down. You bet. Ada sat down.'],
  ['', null, 'Ada sat down. Ada bet. Ada got up. Ada left with 1,200. Grace sat down. Grace bet. Ada sat down.'],
])('the log for "%s" names whoever held the seat at each event', (viewer, you, log) => {
  expect(linesOf(table([grace, ada], you), namingLeavers(story), viewer).join(' ')).toBe(log);
});

test('a holder whose coming is too old to be known is not taken for the next', () => {
  const [first] = linesOf(table([grace, ada], 0), namingLeavers(story.slice(1)), 'grace');
  expect(first).toBe('Player 1 bet.');
});

test('a holder who was seen in their seat keeps their name after they have left', () => {
  const before = startPlayback(table([ada, null], null, story.slice(1, 2)), board, 0);
  const { latest, past, ahead } = receive(before, table([grace, ada], 0, story.slice(2)), board);
  expect([ahead, linesOf(latest, past, 'grace')[0]]).toEqual([[], 'Ada bet.']);
});

test.each([
  ['removed', [{ type: 'resign', seat: 0, why: 'removed' }]],
  ['timeout', [{ type: 'timeout', seat: 1, seats: [1, 0] }]],
  [undefined, [{ type: 'resign', seat: 1, why: 'removed' }]],
])('why a player left may be %s', (why, causes) => {
  const comings = [
    { type: 'resign', seat: 0, why: 'left' },
    { type: 'join', seat: 0, ...ada },
  ];
  const events = namingLeavers(numbered([...comings, ...causes, { type: 'leave', seat: 0, score: 0 }]));
  expect([lastLeaving(events, 'ada'), lastLeaving(events, 'grace')]).toEqual([{ score: 0, why }, undefined]);
});

test("a newcomer has neither the last holder's misses, nor the end of a round from before they came", () => {
  setRulesEntries([{ id: 'bets', hasDefaultMove: true, moves: {} }]);
  const events = numbered([
    { type: 'bet', seat: 0, timedOut: true },
    { type: 'settle', seat: null },
    { type: 'leave', seat: 0 },
    { type: 'join', seat: 0, ...grace },
  ]);
  const game = table([grace, ada], 0, events);
  expect([missesOf(game, events), startPlayback(game, board, 0).paused]).toEqual([0, false]);
  expect(startPlayback({ ...game, you: 1 }, board, 0).paused).toBe(true);
});
