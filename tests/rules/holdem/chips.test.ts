import fc from 'fast-check';
import {
  fireTimer,
  instantEntry,
  legalMovesOf,
  outOf,
  pick,
  playDefaultMove,
  playEntry,
  playMove,
  playMoveAs,
  seededRandom,
  sitDown,
  standUp,
  startMatch,
  timersOf,
  unwrap,
  viewOf,
} from '../../../lib/engine/index.ts';
import { holdem, holdemTournament } from '../../../lib/rules/holdem/index.ts';

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const blinds = fc
  .tuple(fc.integer({ min: 1, max: 6 }), fc.nat(6))
  .map(([smallBlind, more]) => ({ smallBlind, bigBlind: smallBlind + more }));
const seed = fc.nat().map((number) => number.toString(16).padStart(64, '0'));
const players = fc.integer({ min: 2, max: 9 });

/** One entry: mostly a bet of any size, and now and then a coming, a going or a clock that runs out. */
function anyStep(match, random) {
  const { turn, holders } = match.position;
  const seat = random.below(match.setup.seats.length);
  const chance = random.below(100);
  const instant = instantEntry(match);
  if (instant) return playEntry(match, instant);
  // They are bots, since a table closes when its last person leaves.
  if (!match.setup.seats[seat])
    return sitDown(match, seat, { bot: 'easy', seatOptions: { chips: 1 + random.below(120) } });
  if (chance < (holders ? 3 : 1) && !outOf(match).includes(seat)) return standUp(match, seat);
  const sitOut = legalMovesOf(match, seat).find(({ move }) => move === 'sitOut');
  if (sitOut && chance < (sitOut.away ? 6 : 30)) return playMoveAs(match, seat, sitOut);
  if (chance === 30 && timersOf(match).length > 0) return fireTimer(match, pick(timersOf(match), random).name);
  if (turn === null) return timersOf(match).length > 0 ? fireTimer(match) : anyStep(match, random);
  if (chance === 31) return playEntry(match, { type: 'timeout', seat: turn, at: 0 });
  if (chance < 45) return playDefaultMove(match, turn);
  const { toCall, minRaise, maxRaise } = viewOf(match, turn);
  if (minRaise === null || chance < 80) return playMove(match, { move: toCall > 0 ? 'call' : 'check' });
  return playMove(match, {
    move: 'raise',
    to: pick([minRaise, maxRaise, minRaise + random.below(maxRaise - minRaise + 1)], random),
  });
}

/** Plays a game, and throws unless every position holds the chips that came in, less those that left. Gives its hands. */
function audit(start, steps) {
  const { rules, seed } = start.setup;
  const random = seededRandom(seed);
  let match = start;
  let chips = sum(rules.scores(match.position.state));
  for (let count = 0; count < steps && !match.position.result; count++) {
    const before = viewOf(match, null);
    const { match: next, step } = unwrap(anyStep(match, random));
    const { entry, facts } = step;
    match = next;
    const { stacks, bets, pots, street } = viewOf(match, null);
    const check = (holds, what) => {
      if (!holds)
        throw new Error(`After ${JSON.stringify(entry)}, ${what}: ${JSON.stringify([before, viewOf(match, null)])}`);
    };

    if (entry.type === 'join') chips += entry.occupant.seatOptions.chips;
    if (entry.name === 'settle') {
      check(
        sum(facts.stacks) === chips && sum(facts.won) === sum(facts.pots.map((pot) => pot.chips)),
        'the payout is wrong',
      );
      const mostFor = (seat) => sum(before.paid.map((paid) => Math.min(paid, before.paid[seat])));
      check(
        facts.won.every((won, seat) => won <= (before.inHand[seat] ? mostFor(seat) : 0)),
        'a seat won too much',
      );
    }
    // Only a seat that was given up takes chips away, and it takes its whole stack.
    const { players } = match.position.state;
    const had = entry.name === 'settle' ? facts.stacks : before.stacks;
    const isGone = (seat) => players[seat].isLeaving && (street === null || players[seat].cards.length === 0);
    chips -= sum(had.filter((_, seat) => isGone(seat)));

    const piles = [...stacks, ...bets, ...pots.map((pot) => pot.chips)];
    check(sum(piles) === chips, `the table should hold ${chips}`);
    check(
      piles.every((pile) => Number.isInteger(pile) && pile >= 0),
      'a pile is not a count',
    );
    if (entry.type === 'leave' && !match.position.closing) check(stacks[entry.seat] === 0, 'a freed seat has chips');
  }
  return viewOf(match, null).handNumber;
}

test('chips are conserved at an open table', () => {
  let hands = 0;
  const holds = fc.property(seed, players, blinds, fc.nat(3), (seed, players, blinds, ante) => {
    hands += audit(startMatch(holdem, { seed, players, options: { ...blinds, ante, minChips: 1 } }), 1000);
  });
  fc.assert(holds, { numRuns: 60, endOnFailure: true });
  expect(hands).toBeGreaterThan(2000);
});

test('chips are conserved in a tournament', () => {
  let hands = 0;
  const holds = fc.property(seed, players, blinds, fc.integer({ min: 1, max: 300 }), (seed, players, blinds, chips) => {
    hands += audit(
      startMatch(holdemTournament, { seed, players, options: { ...blinds, chips, handsPerLevel: 2 } }),
      1000,
    );
  });
  fc.assert(holds, { numRuns: 200, endOnFailure: true });
  expect(hands).toBeGreaterThan(500);
});
