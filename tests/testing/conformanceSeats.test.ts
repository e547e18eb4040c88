import * as v from 'valibot';
import { accept, randomBots, refuse, searchBots, shuffle, wholeNumber } from '../../lib/engine/index.ts';
import { conformance } from '../../lib/testing/index.ts';
import { suiteOf } from '../../lib/testing/options.ts';
import { playAll } from '../../lib/testing/playthrough.ts';
import { stakes, stakesAs } from '../support/stakes.ts';
import { auction } from './auction.ts';

const FEW = { games: 2, samples: 10 };
const changed = (changes) => stakesAs('stakes', changes).rules;
const check = (words, rules, options) =>
  conformance(rules, { ...FEW, ...options }).find(({ name }) => name.includes(words)).run;
const passes = (rules, options) => conformance(rules, { ...FEW, ...options }).forEach(({ run }) => run());
const bringing = (...coins) => ({ settings: [{ seatOptions: coins.map((each) => ({ coins: each })) }] });
const admitting = (alter) => ({
  admit(state, seat, brought, random) {
    const admitted = stakes.admit(state, seat, brought);
    return admitted.ok ? accept({ state: alter(admitted.value.state, seat, random, brought) }) : admitted;
  },
});

const disguise = (state, viewer, random) => ({
  ...state,
  seats: state.seats.map((held, seat) =>
    held?.card && seat !== viewer ? { ...held, card: 1 + random.below(99) } : held,
  ),
});

describe('a sound open table', () => {
  const pieces = ({ coins }) => [coins.reduce((sum, each) => sum + each)];
  test.each(conformance(stakes, { games: 4, samples: 10, bots: randomBots(stakes), disguise, pieces }))(
    '$name',
    ({ run }) => run(),
  );

  test.each([
    ['a pause between rounds', stakes, { settings: [{ options: { seconds: 3 } }] }],
    ['an `admit` that refuses some', stakes, bringing(1, 500, 100)],
    ['`awaiting`', changed({ turn: undefined, awaiting: ({ toAct }) => toAct.slice(0, 1) })],
    ['a result', changed({ result: ({ coins }) => (coins.includes(13) ? { winners: [] } : null) })],
    [
      'no way in during a round',
      changed({ admit: (state, ...rest) => (state.toAct.length > 0 ? refuse('Wait.') : stakes.admit(state, ...rest)) }),
    ],
    [
      'a view that only a held seat has',
      changed({ view: ({ seats }, viewer) => ({ card: viewer === null ? null : seats[viewer].card }) }),
    ],
    [
      'no play until it is full',
      changed({ timers: (state) => (state.seats.every(Boolean) ? stakes.timers(state) : {}) }),
    ],
  ])('may have %s', (_, rules, options = {}) => passes(rules, options));

  test('is played with every kind of coming and going, and closed', () => {
    const games = playAll(suiteOf(stakes, { games: 4 })).map(({ snapshots }) => snapshots.slice(1));
    const entries = games.flat().map(({ step }) => step.entry);
    expect(new Set(entries.map(({ why }) => why))).toEqual(new Set([undefined, 'resigned', 'left', 'removed']));
    expect(entries.some(({ type }) => type === 'timeout')).toBe(true);
    expect(entries.some(({ occupant }) => occupant?.bot)).toBe(true);
    const isRetaken = (entry, at) =>
      entry.type === 'leave' && entries[at + 1].type === 'join' && entries[at + 1].seat === entry.seat;
    expect(entries.some(isRetaken)).toBe(true);
    expect(new Set(games.map((game) => game.at(-1).position.result.reason))).toEqual(new Set(['closed', 'abandoned']));
  });

  test('may let a seat sit out at any time, and still has its rounds played', () => {
    const rules = changed({
      contract: { moves: { ...stakes.contract.moves, sitOut: {} } },
      turn: undefined,
      awaiting: ({ toAct }) => toAct.slice(0, 1),
      legalMoves: (state, seat) => [
        ...stakes.legalMoves(state, seat),
        ...(state.toAct[0] === seat || state.isTired ? [] : [{ move: 'sitOut' }]),
      ],
      play: (state, move, ...rest) =>
        move.move === 'sitOut'
          ? accept({ state: { ...state, isTired: state.seats.filter(Boolean).length < 2 } })
          : stakes.play(state, move, ...rest),
    });
    const options = { settings: [{ players: 2, options: { seconds: 3 } }] };
    check('stall', rules, options)();
    const [{ snapshots }] = playAll(suiteOf(rules, { ...options, games: 1 }));
    const count = (name) => snapshots.filter(({ step }) => step?.entry.move?.move === name).length;
    expect(count('sitOut')).toBeLessThan(count('stay') / 2);
  });

  test('may have bots that search', () => {
    const rules = changed({
      memory: (state) => ({ ...state, seats: state.seats.map((held) => held && { ...held, card: held.card && 1 }) }),
    });
    const imagine = ({ memory, view, seat }, random) => {
      const state = disguise(memory, seat, random);
      return { ...state, seats: state.seats.with(seat, { ...state.seats[seat], ...view }) };
    };
    const bots = searchBots(rules, { imagine, steps: 100 });
    for (const words of ['bots play', 'imagined']) check(words, rules, { bots })();
    const lonely = (sight, random) => {
      const state = imagine(sight, random);
      return { ...state, seats: state.seats.map((held, seat) => (seat === sight.seat ? held : null)) };
    };
    expect(check('imagined', rules, { bots: { ...bots, imagine: lonely } })).toThrow(
      /vacant\(\) names seat \d, which somebody holds/,
    );
  });
});

// prettier-ignore
test.each([
  ['vacant seats', 'start() should give an empty table, but vacant() does not name seat 0', {
    start: (...given) => stakes.admit(stakes.start(...given), 0, { coins: 1 }).value.state,
    timers: () => ({}),
    legalMoves: () => [{ move: 'stay' }],
    play: (state) => accept({ state }),
  }],
  ['vacant seats', 'but vacant() still names it', admitting((state, seat) => (seat === 3 ? { ...state, seats: state.seats.with(3, null) } : state))],
  ['vacant seats', 'but vacant() does not name it. A seat stays vacant', {
    vacant: (state) => (state.toAct.length > 0 && !state.seats.some((held) => held?.isLeaving) ? [] : stakes.vacant(state)),
  }],
  ['ends', 'but vacant() does not name it, though nobody can move', {
    remove: (state, seat) => (state.toAct.length > 0 ? stakes.remove(state, seat) : state),
  }],
  ['ends', 'but vacant() does not name it, though the others have played on', {
    vacant: (state) => (state.toAct.length === 0 && state.coins.every(Boolean) ? [] : [...state.coins.keys()].filter((seat) => !state.coins[seat])),
    remove: (state) => state,
    turn: () => null,
    timers: () => ({ deal: { seconds: 1 } }),
    onTimer: (state) => ({ state }),
  }],
  ['ends', 'which is out', { remove: (state, seat, _, why) => (why === 'removed' ? state : stakes.remove(state, seat)) }],
  ['ends', 'names seat 0, which is vacant', { turn: ({ toAct }) => toAct[0] ?? 0 }],
  ['ends', 'Every seat is taken, but nobody can move and no timer runs', { timers: () => ({}) }],
  ['ends', 'refuses the default seat options: Too few.\nIf that is right, give others to try', { admit: () => refuse('Too few.') }],
  ['ends', 'admit() for seat', { admit: (state) => state }],
  ['stall', 'The table has stalled', {
    ...admitting((state) => ({ ...state, isHalted: false })),
    remove: (state, seat) => ({ ...stakes.remove(state, seat), isHalted: true }),
    timers: (state) => (state.isHalted ? {} : stakes.timers(state)),
  }],
  ['newcomer is', 'is refused with "Bring undefined."', {
    admit: (state, seat, brought) => (brought.coins > 10 ? refuse(`Bring ${state.least}.`) : stakes.admit(state, seat, brought)),
  }],
  ['newcomer is', 'threw TypeError', admitting((state, _, __, { coins }) => (coins > 10 ? state.rich.seats : state))],
  ['newcomer is', 'no table ever had 2 players', {
    admit: (state, ...rest) => (state.seats.some(Boolean) ? refuse('That colour is taken.') : stakes.admit(state, ...rest)),
    legalMoves: () => [{ move: 'stay' }],
    play: (state) => accept({ state }),
  }],
  ['unchanged', 'admit() changed its arguments', {
    admit: (state, seat, brought) => stakes.admit(Object.assign(state, { last: seat }), seat, brought),
  }],
  ['unchanged', 'vacant() changed its arguments', { vacant: (state) => stakes.vacant(Object.assign(state, { seconds: state.seconds + 1 })) }],
  ['replay', 'went differently the second time', admitting((state) => ({ ...state, luck: Math.random() }))],
])('the check on "%s" says: %s', (words, complaint, changes) => {
  expect(check(words, changed(changes))).toThrow(complaint);
});

describe('a table that halts when somebody leaves, and at which anyone may sit out', () => {
  const halting = (isHalted) =>
    changed({
      contract: { moves: { ...stakes.contract.moves, sitOut: {} } },
      ...admitting((state) => ({ ...state, hasHalted: false, away: [] })),
      remove: (state, seat) => ({ ...stakes.remove(state, seat), hasHalted: true }),
      timers: (state) => (isHalted(state) ? {} : stakes.timers(state)),
      legalMoves: (state, seat) => (state.toAct.length > 0 ? stakes.legalMoves(state, seat) : [{ move: 'sitOut' }]),
      play: (state, move, random, seat) =>
        move.move === 'sitOut'
          ? accept({ state: { ...state, away: [...new Set([...state.away, seat])].sort() } })
          : stakes.play(state, move, random, seat),
    });

  test('has stalled if no moves start it again', () => {
    const rules = halting(({ hasHalted }) => hasHalted);
    expect(check('stall', rules)).toThrow('The table has stalled');
  });

  test('has not if a move by every seat does', () => {
    const rules = halting(
      ({ hasHalted, seats, away }) => hasHalted && seats.some((held, seat) => held && !away.includes(seat)),
    );
    check('stall', rules)();
  });
});

test('seat options that are all refused are named', () => {
  expect(check('ends', stakes, bringing(101, 102))).toThrow('refuses all of these seat options: Bring at most 100');
});

test('pieces are counted between comings and goings', () => {
  expect(check('piece', stakes, { pieces: ({ toAct }) => toAct })).toThrow('though nobody came or went');
});

test('`vacant` may not follow from what is hidden', () => {
  const rules = changed({
    vacant: (state) => stakes.vacant(state).filter(() => !state.seats.some((held) => held?.card && held.card < 100)),
  });
  expect(check('nothing hidden', rules, { disguise, settings: [{ players: 4 }] })).toThrow('shows in the vacant seats');
});

describe('across holders', () => {
  const anything = v.optional(v.unknown());
  /** Each seat also has something that outlasts its holder, and `show` lets it out. */
  const keeping = ({
    dealt = (state) => state.kept,
    onAdmit = (state) => state,
    onRemove = (state) => state,
    ...members
  }) =>
    changed({
      contract: { view: { ...stakes.contract.view, kept: anything } },
      start: (players, options, random) => ({
        ...stakes.start(players, options),
        kept: Array(players).fill(null),
        pile: shuffle([...Array(players + 1).keys()], random),
      }),
      onTimer(state, name, random) {
        const fired = stakes.onTimer(state, name, random);
        return { ...fired, state: { ...fired.state, kept: dealt(fired.state, random) } };
      },
      ...admitting(onAdmit),
      remove: (state, seat, random) => stakes.remove(onRemove(state, seat, random), seat),
      view: (state, viewer) => ({ ...stakes.view(state, viewer), kept: state.kept[viewer] }),
      ...members,
    });
  const cards = ({ seats, kept }) => seats.map((held, seat) => held?.card ?? kept[seat]);
  const keep = (state, seat, value) => ({ ...state, kept: state.kept.with(seat, value) });
  const fromPile = (state, seat) => ({ ...keep(state, seat, state.pile[0]), pile: state.pile.slice(1) });
  const giveBack = (state, seat) => ({ ...state, pile: [...state.pile, state.kept[seat] ?? []].flat() });
  const secrecy = (rules, options) => check('last holder', rules, { games: 4, samples: 30, ...options });

  // prettier-ignore
  test.each([
    ['view.kept', { dealt: cards }],
    ['memory.0', { dealt: cards, view: stakes.view, memory: ({ kept }, seat) => [kept[seat]] }],
    ['event.card', {
      view: stakes.view,
      onTimer(state, name, random) {
        const fired = stakes.onTimer(state, name, random);
        const kept = cards(fired.state).map((card, seat) => state.kept[seat] ?? card);
        return { ...fired, state: { ...fired.state, kept } };
      },
      play: (state, move, random, seat) => (move.move === 'peek' ? accept({ state, secrets: { card: state.kept[seat] } }) : stakes.play(state, move, random, seat)),
    }],
    ['legalMoves.0', {
      dealt: (state) => cards(state).map((card) => card % 2),
      view: stakes.view,
      turn: undefined,
      awaiting: ({ toAct }) => toAct.slice(0, 1),
      legalMoves: (state, seat) => (state.toAct[0] === seat ? stakes.legalMoves(state, seat) : state.kept[seat] ? [{ move: 'peek' }] : []),
      play: (state, move, random, seat) => (state.toAct[0] === seat ? stakes.play(state, move, random, seat) : accept({ state })),
    }],
  ])('a card that is left in %s is found', (place, parts) => {
    expect(secrecy(keeping(parts))).toThrow(`the next one there is shown their secret in ${place}`);
  });

  test('so are seat options that only their owner was shown', () => {
    const onAdmit = (state, seat, _, { coins }) =>
      keep({ ...state, coins: state.coins.with(seat, 9) }, seat, state.kept[seat] ?? coins);
    expect(secrecy(keeping({ onAdmit }), bringing(1, 2, 3))).toThrow('shown their secret in view.kept');
  });

  // prettier-ignore
  test.each([
    ['nothing', { dealt: cards, onAdmit: (state, seat) => keep(state, seat, null) }],
    ['what the whole table knows', { dealt: ({ kept }, random) => Array(kept.length).fill(random.below(6)) }],
    ['a die of their own', { onAdmit: (state, seat, random) => keep(state, seat, random.below(2)) }],
    ['the top of a hidden pile', { onAdmit: (state, seat) => fromPile(giveBack(state, seat), seat) }],
    ['a card that was shuffled back', {
      onAdmit: (state, seat, random) => fromPile({ ...state, pile: shuffle(giveBack(state, seat).pile, random) }, seat),
    }],
  ])('a newcomer may be shown %s', (_, parts) => secrecy(keeping(parts))());
});

test('a game that is not an open table gets its seat options by seat, given or made up', () => {
  const rules = {
    ...auction,
    contract: { ...auction.contract, seatOptions: { side: v.optional(wholeNumber(0, 1), 0) } },
    start: (players, options, random, seats) => (seats[1].side === 1 ? null : auction.start(players, options, random)),
  };
  check('replay', rules, { settings: [{ seatOptions: [{ side: 1 }] }] })();
  expect(check('ends', rules, { games: 6 })).toThrow(/seat options \[.*"side":1/);
  expect(check('ends', rules, { settings: [{ seatOptions: [{}, { side: 1 }] }] })).toThrow(
    'seat options [{},{"side":1}]',
  );
});
