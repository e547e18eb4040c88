import fc from 'fast-check';
import { isMeld, pointsOf } from '../../../lib/rules/basic-rummy/melds.ts';
import { CARD_IDS, without } from '../../../lib/rules/cards.ts';
import { arrange, showdown } from '../../../lib/rules/gin-rummy/melds.ts';
import * as suits from '../../../lib/rules/gin-rummy/suits.ts';
import { ids } from '../cardPlay.ts';

const subsets = (cards) => cards.reduce((all, card) => all.flatMap((some) => [some, [...some, card]]), [[]]);
const meldsBySubsets = (hand) => subsets(hand).filter(isMeld);

/** Every way to take melds out of a hand, found from its subsets and `isMeld` alone. */
function partitions(hand, melds = meldsBySubsets(hand)) {
  const [card, ...rest] = hand;
  if (card === undefined) return [{ melds: [], loose: [] }];
  return [
    ...partitions(rest, melds).map((way) => ({ ...way, loose: [card, ...way.loose] })),
    ...melds
      .filter((meld) => meld.includes(card) && meld.every((each) => hand.includes(each)))
      .flatMap((meld) =>
        partitions(without(hand, meld), melds).map((way) => ({ ...way, melds: [meld, ...way.melds] })),
      ),
  ];
}

const leastOf = (ways) => Math.min(...ways.map(({ loose }) => pointsOf(loose)));

/** Tries every card on every meld, in every order. */
function leastAfterLayOffs(loose, melds) {
  const tries = loose.flatMap((card) =>
    melds.flatMap((meld, index) =>
      isMeld([...meld, card]) ? leastAfterLayOffs(without(loose, [card]), melds.with(index, [...meld, card])) : [],
    ),
  );
  return Math.min(pointsOf(loose), ...tries);
}

/** Cards from a few neighbouring ranks, where melds cross and lay-offs are common. */
const crowded = (size) =>
  fc
    .tuple(fc.integer({ min: 0, max: 7 }), fc.integer({ min: 6, max: 8 }))
    .chain(([from, ranks]) =>
      fc.shuffledSubarray(CARD_IDS.slice(4 * from, 4 * (from + ranks)), { minLength: size, maxLength: size }),
    );
const anyHand = fc.oneof(
  crowded(10),
  crowded(11),
  fc.shuffledSubarray([...CARD_IDS], { minLength: 10, maxLength: 11 }),
);

test('deadwood is the least that brute force finds, for the rules and for the bots', () => {
  fc.assert(
    fc.property(anyHand, (hand) => {
      const { melds, loose, deadwood } = arrange(hand);
      expect(deadwood).toBe(leastOf(partitions(hand)));
      expect(melds.every(isMeld)).toBe(true);
      expect([...melds.flat(), ...loose].sort()).toEqual(hand.toSorted());
      expect(pointsOf(loose)).toBe(deadwood);
      expect(suits.deadwoodOf(suits.suitsOf(hand))).toBe(deadwood);
    }),
    { numRuns: 200 },
  );
});

test('a showdown is what brute force finds over both arrangements and every order of lay-offs', () => {
  const seen = { layOffs: 0 };
  fc.assert(
    fc.property(crowded(20), (cards) => {
      const hands = [cards.slice(0, 10), cards.slice(10)];
      const [ways, defences] = hands.map((hand) => partitions(hand));
      const least = leastOf(ways);
      const left = ways
        .filter(({ loose }) => pointsOf(loose) === least)
        .map(({ melds }) => Math.min(...defences.map(({ loose }) => leastAfterLayOffs(loose, least ? melds : []))));

      const { knocker, defender } = showdown(...hands);
      expect([knocker.deadwood, defender.deadwood]).toEqual([least, Math.max(...left)]);
      const laidOn = (index) => defender.laidOff.filter(({ meld }) => meld === index).map(({ card }) => card);
      const grown = knocker.melds.map((meld, index) => [...meld, ...laidOn(index)]);
      expect([...grown, ...defender.melds].every(isMeld)).toBe(true);
      expect([grown, defender.melds, knocker.loose, defender.loose].flat(2).sort()).toEqual(cards.toSorted());
      if (defender.laidOff.length > 0) seen.layOffs++;
    }),
    { numRuns: 200 },
  );
  expect(seen.layOffs).toBeGreaterThan(50);
});

test("the bots' outs and best discard are those of the rules", () => {
  fc.assert(
    fc.property(crowded(11), (hand) => {
      const least = Math.min(...hand.map((card) => arrange(without(hand, [card])).deadwood));
      expect(suits.pointsAfterDiscard(suits.looseIn(suits.suitsOf(hand), suits.pointsAfterDiscard))).toBe(least);
      const makesMeld = (card) => hand.some((a) => hand.some((b) => isMeld([a, b, card])));
      const outs = suits.cardsOf(suits.outsOf(suits.suitsOf(hand)));
      expect(outs.sort()).toEqual(without(CARD_IDS, hand).filter(makesMeld).sort());
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['a knock scores the difference', 'Ac 2c 3c 7d 7h 7s Jd Qd Kd 5h', '2d 2h 2s 9c Tc Jc 4d 6s 8h Ks', 'knock', 23],
  ['a tie is an undercut', 'Ac 2c 3c 7d 7h 7s Jd Qd Kd 5h', '2d 2h 2s 9c Tc Jc 9s Ts Js 5d', 'undercut', 25],
  ['lay-offs make an undercut', 'Ac 2c 3c 7d 7h 7s Jd Qd Kd 5h', '2d 2h 2s 9s Ts Js 4c 5c 7c Ah', 'undercut', 29],
  ['nothing is laid off on gin', 'Ac 2c 3c 7d 7h 7s Td Jd Qd Kd', '2d 2h 2s 9s Ts Js 4c 5c 7c Ah', 'gin', 42],
  ['gin cannot be undercut', 'Ac 2c 3c 7d 7h 7s Td Jd Qd Kd', '2d 2h 2s 8s 9s Ts Js 4h 5h 6h', 'gin', 25],
  ['a card goes on the run, not the set', '4c 5c 6c 7d 7h 7s Jd Qd Kd Ah', '2d 2h 2s 9s Ts Js 7c 8c 3d 3h', 'knock', 5],
  [
    'the defender breaks a set to lay off',
    '4c 5c 6c 9d 9h 9s Jd Qd Kd Ah',
    '3c 3d 3h 3s 2c Ts Js Qs 4d 4h',
    'knock',
    7,
  ],
])('%s', (_, knocker, defender, kind, points) => {
  expect(showdown(ids(knocker), ids(defender))).toMatchObject({ kind, points });
});

test('of two arrangements with equal deadwood, the knocker gets the one that takes fewer lay-offs', () => {
  const hand = ids('3c 4c 5c 6c 6d 6h 6s Ad 2d Ah');
  const { knocker, defender } = showdown(hand, ids('9s Ts Js 9h Th Jh 7c 8c Kd Kc'));
  expect(knocker.melds).toEqual([ids('6d 6c 6h 6s'), ids('3c 4c 5c')]);
  expect(defender.laidOff).toEqual([]);
});

test('a run of six is one meld', () => {
  expect(arrange(ids('3c 4c 5c 6c 7c 8c')).melds).toEqual([ids('3c 4c 5c 6c 7c 8c')]);
});
