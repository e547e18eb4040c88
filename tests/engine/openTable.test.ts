import * as v from 'valibot';
import {
  instantEntry,
  legalMovesOf,
  MAX_EVENTS,
  playEntry,
  playMove,
  replay,
  settle,
  sitDown,
  standUp,
  startMatch,
  unwrap,
  verifyRecord,
} from '../../lib/engine/index.ts';
import { firstPosition } from '../../lib/engine/position.ts';
import { recordOf } from '../../lib/engine/record.ts';
import { gamesWith } from '../support/games.ts';
import { stakes, stakesAs } from '../support/stakes.ts';

const seed = 'ab'.repeat(32);

/** Two people, dealt in. `entries` grows with each `after`. */
function seated(rules = stakes) {
  const table = {
    match: startMatch(rules, { seed }),
    entries: [{ type: 'start', seat: null, at: 0 }],
    after(act) {
      const { match, step } = unwrap(act(table.match));
      const rest = settle(match);
      table.match = rest.match;
      table.entries.push(...[step, ...rest.steps].map(({ entry }) => entry));
      return table;
    },
  };
  return table.after((match) => sitDown(match, 0)).after((match) => sitDown(match, 2, { seatOptions: { coins: 4 } }));
}

test('a table starts empty, and refuses a taken seat, a second seat and a move from an empty one', () => {
  expect(startMatch(stakes, { seed }).setup.seats).toEqual([null, null, null, null]);
  const { match } = seated();
  expect(match.setup.seats).toMatchObject([{ playerId: '0' }, null, { seatOptions: { coins: 4 } }, null]);
  expect(sitDown(match, 2).reason).toBe('That is not an empty seat.');
  expect(sitDown(match, 1, { playerId: '0' }).reason).toBe('That player has a seat already.');
  expect(sitDown(match, 1, { seatOptions: { coins: 101 } }).reason).toBe('Bring at most 100 coins.');
  expect(standUp(match, 1).reason).toBe('Nobody holds that seat.');
});

test('nothing else happens until a vacant seat has been freed', () => {
  const { match } = unwrap(standUp(seated().after((each) => sitDown(each, 1)).match, 1));
  expect(instantEntry(match)).toMatchObject({ type: 'leave', seat: 1 });
  expect(legalMovesOf(match)).toEqual([]);
  expect(playMove(match, { move: 'peek' }).reason).toBe('Seat 1 leaves first.');
  expect(legalMovesOf(settle(match).match)).toHaveLength(2);
});

test('`remove` is told why', () => {
  const whys = [];
  const { rules } = stakesAs('told', { remove: (state, seat, _, why) => (whys.push(why), stakes.remove(state, seat)) });
  const { match } = seated(rules);
  for (const why of ['left', 'resigned', 'removed']) unwrap(standUp(match, 0, why));
  unwrap(playEntry(match, { type: 'timeout', seat: 0, at: 0 }));
  expect(whys).toEqual(['left', 'resigned', 'removed', 'timeout']);
});

test('near the most events that a game may have, everyone leaves with their score', () => {
  const { setup, position } = seated().match;
  const { match } = unwrap(playMove({ setup, position: { ...position, version: MAX_EVENTS - 6 } }, { move: 'peek' }));
  const { match: end, steps } = settle(match);
  expect(steps.map(({ facts }) => facts?.score)).toEqual([10, 4, undefined]);
  expect(end.position).toMatchObject({ result: { reason: 'move-limit' }, version: MAX_EVENTS - 2 });
});

describe('a Record', () => {
  const { match, entries } = seated()
    .after((each) => standUp(each, 2))
    .after((each) => playMove(each, { move: 'stay' }))
    .after((each) => sitDown(each, 2, { bot: 'easy' }))
    .after((each) => standUp(each, 2, 'removed'))
    .after((each) => standUp(each, 0));
  const record = recordOf(match, replay(match.setup, firstPosition(0), entries));
  const verdictAfter = (edit) => {
    const copy = structuredClone(record);
    edit(copy, (type, nth = 0) => copy.events.filter((event) => event.type === type)[nth]);
    return verifyRecord(copy, () => stakes).verdict;
  };

  test('verifies', () => expect(verdictAfter(() => {})).toBe('verified'));

  test.each(
    Object.entries({
      'a score': (_, find) => find('leave').score++,
      'a stake': (_, find) => find('join', 1).seatOptions.coins++,
      'a stake that the game does not take': (_, find) => (find('join').seatOptions.coins = 'ten'),
      'one person in two seats': (_, find) => (find('join', 1).playerId = '0'),
      'a join by nobody': (_, find) => delete find('join').name,
      'a bot that chose to go': (_, find) => (find('resign', 1).why = 'left'),
      'a resignation on time': (_, find) => (find('resign').why = 'timeout'),
      'a nonce': ({ fairness }) => (fairness.nonces[0] = 'other'),
      'somebody still seated': ({ seats }) => (seats[1] = { bot: 'easy', name: 'Easy bot' }),
      'no last leave': ({ events }) => events.splice(-2, 1),
    }),
  )('is false with %s', (_, edit) => expect(verdictAfter(edit)).toBe('mismatch'));
});

test.each([
  [{ admit: (state) => state }, 'The admit() of Stakes must give accept({ state }) or refuse(why).'],
  [{ vacant: () => [7] }, 'The vacant() of Stakes must give a list of seats.'],
  [{ turn: () => 1 }, 'The turn() of Stakes names seat 1, which is vacant.'],
])('faulty rules are named: %#', (changes, message) => {
  expect(() => seated(stakesAs('faulty', changes).rules)).toThrow(message);
});

test.each([
  [{ vacant: undefined }, 'needs all of `admit`, `remove` and `vacant`'],
  [{ eliminated: () => [] }, 'has no `eliminated`'],
  [{ contract: { seatOptions: { coins: v.number() } } }, 'needs a valid default for its seat option coins'],
  [{ contract: { defaults: { reveal: 'no' } } }, "has a reveal in its contract's defaults"],
])('a config is refused: %#', (changes, message) => {
  expect(() => gamesWith(stakesAs('faulty', changes))).toThrow(message);
});
