import { idOf } from '../../lib/rules/cards.ts';
import { decisionOf, sizesOf } from '../../lib/web/boards/holdem/decision.ts';
import { lastHands, netOf, outcomesOf, settledHand } from '../../lib/web/boards/holdem/history.ts';
import { placesOf } from '../../lib/web/boards/holdem/places.ts';
import { describeEvent, fewChips, handName, levelOf } from '../../lib/web/boards/holdem/wording.ts';

const cards = (text) =>
  text.split(' ').map(([rank, suit]) => idOf('A23456789TJQK'.indexOf(rank) + 1, 'dchs'.indexOf(suit)));
const numbered = (events) => events.map((event, place) => ({ seat: null, ...event, version: place + 1 }));
const who = (seat) => ['You', 'Ada', 'Grace', 'Alan'][seat];

test.each([
  ['Ah 7c', 'Ace high'],
  ['6h 6c', 'Pair of sixes'],
  ['4h Kc 4d Ks 2c 2d Ah', 'Two pair, kings and fours'],
  ['7h Ac 7d 7s 2c', 'Three of a kind, sevens'],
  ['Ah 2c 3d 4s 5c Kd', 'Straight, five high'],
  ['Ac Qh 9h 2h 4h 7h', 'Flush, queen high'],
  ['Ah Ac 3d 3s 3c', 'Full house, threes full of aces'],
  ['9h 9c 9d 9s Ac', 'Four of a kind, nines'],
  ['As 2s 3s 4s 5s', 'Straight flush, five high'],
  ['As Ks Qs Js Ts 9s', 'Royal flush'],
])('%s is called %s', (hand, name) => expect(handName(cards(hand))).toBe(name));

test('a stack is exact for as long as it fits on a seat', () => {
  expect([99_999, 123_456, 1e9].map(fewChips)).toEqual(['99,999', '123K', '1B']);
});

test.each([
  [0, 1, '10 hands'],
  [10, 1, '1 hand'],
  [11, 2, '10 hands'],
])('hand %i of a tournament is in level %i', (hand, level, left) => expect(levelOf(hand, 10)).toEqual({ level, left }));

test.each([2, 3, 4, 5, 6, 7, 8, 9])('%i seats go clockwise from the viewer, evenly on both sides', (count) => {
  const drawn = placesOf(count, 1);
  const across = drawn.slice(1).map(({ x }) => x);
  expect(drawn.map(({ seat }) => seat)).toEqual(Array.from({ length: count }, (_, step) => (1 + step) % count));
  expect(across).toEqual(across.toSorted());
  expect(across).toEqual(across.toReversed().map((x) => expect.closeTo(1 - x)));
});

describe('the sizes of a raise', () => {
  const view = { pots: [{ chips: 30 }], bets: [10, 40], toCall: 30, minRaise: 70, potRaise: 150, maxRaise: 500 };

  test('half the pot is counted after calling', () => {
    expect(sizesOf(view, 0)).toEqual({ least: 70, halfPot: 95, pot: 150, allIn: 500 });
  });

  test('half the pot stays within the limits', () => {
    expect(sizesOf({ ...view, maxRaise: 80 }, 0).halfPot).toBe(80);
    expect(sizesOf({ ...view, minRaise: 100 }, 0).halfPot).toBe(100);
  });
});

describe('what is prepared for a decision, such as check/fold', () => {
  const outlasts = (event) =>
    decisionOf(numbered([{ type: 'deal' }, event]), 0) === decisionOf(numbered([{ type: 'deal' }]), 0);

  test.each([
    ['raise', 1],
    ['join', 2],
    ['sitOut', 0],
  ])('outlasts %s by seat %i', (type, seat) => expect(outlasts({ type, seat })).toBe(true));

  test.each([
    ['deal', null],
    ['board', null],
    ['settle', null],
    ['call', 0],
    ['join', 0],
  ])('ends with %s by seat %s', (type, seat) => expect(outlasts({ type, seat })).toBe(false));
});

describe('a hand that has been played', () => {
  const deal = { type: 'deal', handNumber: 7, antes: [1, 1, 1, 1], bets: [0, 1, 2, 0] };
  const settle = {
    type: 'settle',
    board: cards('Kd 9c 7h 4s 2d'),
    shown: [cards('Ah Qh'), cards('As Qs'), cards('Kh Kc'), cards('Jh 3c')],
    pots: [
      { chips: 80, winners: [2] },
      { chips: 90, winners: [1, 0] },
    ],
    won: [45, 45, 80, 0],
    uncalled: [25, 0, 0, 0],
  };
  const raise = { type: 'raise', seat: 0, to: 74, chips: 74 };

  test('says who won which pot, and with what', () => {
    expect(describeEvent(settle, who)).toBe(
      'Grace won 80 with three of a kind, kings: main pot. Ada won 45 with ace high: side pot 1 (split). ' +
        'You won 45 with ace high: side pot 1 (split). Alan showed king high.',
    );
    expect(outcomesOf(settle)[1].five).toEqual(cards('As Kd Qs 9c 7h'));
  });

  test('names a run of side pots by its ends', () => {
    const pots = [2, 2, 2, 2, 0].map((seat) => ({ chips: 10, winners: [seat] }));
    expect(describeEvent({ ...settle, pots }, who)).toContain('kings: main pot and side pots 1–3.');
  });

  test('names no hand when it was won unopposed', () => {
    const unopposed = { ...settle, shown: [null, null], won: [0, 3], pots: [{ chips: 3, winners: [1] }] };
    expect(describeEvent(unopposed, who)).toBe('Ada won 3.');
  });

  test('costs a seat its ante and its bets, less what went back', () => {
    const [hand] = lastHands(numbered([deal, raise, settle]), 1);
    expect(netOf(hand, 0)).toBe(-5);
  });

  test('is listed only if the page has all of it, the newest first', () => {
    const events = numbered([raise, settle, deal, settle, deal, raise, settle, deal, raise]);
    const versions = (most) => lastHands(events, most).map(({ deal, settle }) => [deal.version, settle.version]);
    expect(versions(9)).toEqual([
      [5, 7],
      [3, 4],
    ]);
    expect(versions(1)).toEqual([[5, 7]]);
  });

  test('lies on the table until the next deal', () => {
    expect(settledHand(numbered([deal, settle, { type: 'leave', seat: 3 }]))).toMatchObject({ version: 2 });
    expect(settledHand(numbered([deal, settle, deal]))).toBeUndefined();
  });
});
