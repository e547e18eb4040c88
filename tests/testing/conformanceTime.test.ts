import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { accept, randomBots, refuse, wholeNumber } from '../../lib/engine/index.ts';
import { conformance } from '../../lib/testing/index.ts';
import { suiteOf } from '../../lib/testing/options.ts';
import { playAll } from '../../lib/testing/playthrough.ts';
import { timed } from '../support/timed.ts';
import { auction, auctionOptions } from './auction.ts';
import { showdown, showdownOptions } from './showdown.ts';

const check = (words, rules, options) => conformance(rules, options).find(({ name }) => name.includes(words)).run;
const stepsOf = (rules, options) =>
  playAll(suiteOf(rules, options)).map(({ snapshots }) => snapshots.slice(1).map(({ step }) => step));
const withContract = (rules, changes) => ({ ...rules, contract: { ...rules.contract, ...changes } });

const timedOptions = {
  games: 3,
  samples: 10,
  bots: randomBots(timed, { outOfTurn: true }),
  disguise: (state, viewer, random) => ({
    ...state,
    secrets: state.secrets.map((secret, seat) => (seat === viewer ? secret : 1 + random.below(6))),
  }),
};
const firing = (timer, alter) => ({
  onTimer(state, name, random) {
    const fired = timed.onTimer(state, name, random);
    return name === timer ? { ...fired, ...alter(fired, state) } : fired;
  },
});
const planning = (plan) => ({
  timers: (state) => (state.phase === 'window' ? { closeWindow: plan(state) } : timed.timers(state)),
});
const outOfTurn = (choose) => ({ bots: { ...timedOptions.bots, outOfTurn: choose } });

/** Showdown under `turn`, with a window after some moves in which nobody is on turn and a holder of the 20 may object. */
function withWindow(opens, { facts, shows } = {}) {
  const { moves, view } = showdown.contract;
  const anything = v.optional(v.unknown());
  return {
    ...withContract(showdown, {
      moves: { ...moves, draw: { shows: { ...moves.draw.shows, anything } }, object: {} },
      timers: { close: {} },
      view: { ...view, open: v.boolean(), anything },
    }),
    start: (...given) => ({ ...showdown.start(...given), open: false }),
    turn: (state) => (state.open ? null : state.turn),
    legalMoves(state, seat) {
      if (!state.open) return showdown.legalMoves(state);
      return state.hands[seat].includes(20) ? [{ move: 'object' }] : [];
    },
    play(state, move) {
      if (move.move === 'object')
        return state.open ? accept({ state: { ...state, open: false } }) : refuse('Too late.');
      const played = showdown.play(state, move);
      if (!played.ok) return played;
      const next = { ...played.value.state, open: opens(played.value.state, move, state) };
      return accept({ ...played.value, state: next, ...(move.move === 'draw' && facts && { facts: facts(state) }) });
    },
    timers: (state) => (state.open ? { close: { seconds: 3 } } : {}),
    onTimer: (state) => ({ state: { ...state, open: false } }),
    view: (state, viewer) => ({ ...showdown.view(state, viewer), open: state.open, ...shows?.(state) }),
  };
}
const always = withWindow((_, { move }) => move === 'play');
const isHeld = ({ hands }) => hands.flat().includes(20);

/** Showdown with one more move, which can be undone and may be made once in a turn. */
function withLook({ view, play, legalMoves, ...rest } = {}) {
  const anything = v.optional(v.unknown());
  const { moves, view: fields } = showdown.contract;
  return {
    ...withContract(showdown, {
      moves: { ...moves, look: { shows: { anything }, undoable: true } },
      view: { ...fields, anything },
    }),
    start: (...given) => ({ ...showdown.start(...given), looked: false }),
    legalMoves: (state) =>
      state.looked ? (legalMoves ?? showdown.legalMoves)(state) : [...showdown.legalMoves(state), { move: 'look' }],
    play: (state, move, random) =>
      move.move === 'look'
        ? accept({ state: { ...state, looked: true }, ...play?.(state, random) })
        : showdown.play({ ...state, looked: false }, move),
    view: (state, viewer) => ({
      ...showdown.view(state, viewer),
      anything: state.looked && viewer === state.turn && view?.(state),
    }),
    ...rest,
  };
}

describe.each([
  ['timers, misses, undo and bots out of turn', timed, timedOptions],
  ['a window under `turn` that opens whatever anyone holds', always, { ...showdownOptions, games: 2, samples: 6 }],
])('a correct game with %s', (_, rules, options) => {
  test.each(conformance(rules, options))('$name', ({ run }) => expect(run).not.toThrow());
});

test('the games have timers, moves that race them, misses, undo and moves of bots', () => {
  let grabs = 0;
  const options = outOfTurn(({ legalMoves }) => (grabs++, legalMoves[0]));
  const steps = stepsOf(timed, options).flat();
  const kinds = steps.map(({ entry }) => (entry.timedOut ? 'miss' : (entry.name ?? entry.move?.move ?? entry.type)));
  expect(kinds).toEqual(expect.arrayContaining(['deal', 'closeWindow', 'grab', 'miss', 'undo', 'resign', 'timeout']));
  expect(
    steps.some(
      ({ facts }, index) =>
        facts?.grabbed === false && steps[index - 1].position.state.secrets.every((secret) => secret % 2 === 0),
    ),
  ).toBe(true);
  expect(grabs).toBeGreaterThan(0);
});

test('a long timer fires behind a short one that repeats, and does not end every game', () => {
  const rules = {
    ...withContract(showdown, { timers: { tick: {}, end: {} } }),
    timers: () => ({ tick: { seconds: 5 }, end: { seconds: 30 } }),
    onTimer: (state, name) => ({ state: { ...state, [name]: (state[name] ?? 0) + 1 } }),
    result: (state) => (state.end ? { winners: [] } : showdown.result(state)),
  };
  const ends = stepsOf(rules, { settings: [{ players: 2 }] }).map((steps) => steps.at(-1).position.state);
  expect(new Set(ends.map(({ end, tick }) => end && tick))).toEqual(new Set([undefined, 6]));
});

test.each([
  ['one at a time', showdown, showdownOptions, '6b9cd7c0a0a8'],
  ['at once', auction, auctionOptions, '5c1ba46ef102'],
])('rules without time whose seats move %s play the games that they always did', (_, rules, options, digest) => {
  const entries = stepsOf(rules, options).map((steps) => steps.map(({ entry }) => entry));
  expect(createHash('sha256').update(JSON.stringify(entries)).digest('hex').slice(0, 12)).toBe(digest);
});

let calls = 0;

// prettier-ignore
const FAULTS = {
  'arguments unchanged': [
    ['a timer that changes the state', /onTimer\(\) changed/, firing('closeWindow', (_, before) => void before.scores.reverse())],
    ['timers that change the state', /timers\(\) changed/, planning((state) => ({ seconds: ++state.seconds }))],
    ['a default move that changes the state', /defaultMove\(\) changed/, { defaultMove: (state) => (state.target++, { move: 'pass' }) }],
  ],
  'every game ends': [
    ['a timer that is not in the contract', /The timers\(\) of Timed names nap, which is not among its contract's timers/, { timers: () => ({ nap: { seconds: 1 } }) }],
    ['a timer with bad seconds', /The timers\(\) of Timed must give closeWindow as { seconds }, from 0 to/, planning(() => ({ seconds: NaN }))],
    ['instant timers without end', /timers\(\) names 100 timers of 0 seconds in a row, the last deal/, firing('deal', (_, state) => ({ state }))],
    ['a wait for nobody and nothing', /names nobody, but no timer runs/, planning(() => null)],
    ['a timer that gives the turn to a seat with no move', /\(timer deal\): The game waits for seat 0, which has no legal move/, { legalMoves: () => [] }],
    ['a timer that throws', /\(timer closeWindow\): onTimer\(\) for closeWindow threw TypeError/, firing('closeWindow', () => null.length)],
  ],
  'a replay': [
    ['a timer that depends on more than its arguments', /\(timer deal\): .* went differently/, firing('deal', ({ state }) => ({ state: { ...state, call: calls++ } }))],
    ['a default move that does', /does not verify/, { defaultMove: () => ({ move: calls++ % 7 ? 'pass' : 'ring' }) }],
  ],
  'survives storage': [
    ['a Set that a timer leaves', /\(timer closeWindow\): state\.extra is Set/, firing('closeWindow', ({ state }) => ({ state: { ...state, extra: new Set() } }))],
    ['a key that is not plain data', /timers\(\)\.closeWindow\.key is Set/, planning(({ turn }) => ({ seconds: 3, key: new Set([turn]) }))],
  ],
  'fit the contract': [
    ["a timer's missing fact", /\(timer closeWindow\): facts\.grabbed is missing/, firing('closeWindow', () => ({ facts: {} }))],
    ["a timer's secret for no seat", /secretsFor has "9"/, firing('deal', () => ({ secretsFor: { 9: { secret: 1 } } }))],
  ],
  'are skipped': [
    ['instant timers without end once a seat has left', /100 timers of 0 seconds/, {
      remove: (state) => ({ ...state, phase: 'deal', isStuck: true }),
      ...firing('deal', (_, state) => state.isStuck && { state }),
    }],
  ],
  'default moves': [
    ['an illegal one', /by default: {"move":"draw"}\): defaultMove\(\) gave a move that is refused: You cannot draw now/, { defaultMove: () => ({ move: 'draw' }) }],
    ['ones that never end the turn', /defaultMove\(\) never ends the turn of seat \d: .* 100 moves \(step\)/, { defaultMove: () => ({ move: 'step' }), result: ({ scores }) => (scores.includes(150) ? { winners: [] } : null) }, { games: 1 }],
  ],
  'reaches a viewer': [
    ["a secret in a timer's facts", /shows in the event of the timer closeWindow/, firing('closeWindow', (_, { secrets }) => ({ facts: { grabbed: secrets[0] > 3 } }))],
    ['a secret that a timer tells to another seat', /from seat 1 shows in the event of the timer deal/, firing('deal', (_, { secrets }) => ({ secretsFor: { 1: { secret: secrets[0] } } }))],
    ["a secret in a timer's length", /shows in the timers/, planning(({ secrets }) => ({ seconds: secrets[0] }))],
    ['a default move that knows a secret of another seat', /from seat 1 shows in the default move/, { defaultMove: ({ secrets }) => ({ move: secrets[0] > 3 ? 'pass' : 'ring' }) }],
  ],
  'bots play': [
    ['an illegal move out of turn', /outOfTurn\(\) chose {"move":"pass"} for the \w+ bot in seat \d, which is refused/, {}, outOfTurn(() => ({ move: 'pass' }))],
    ['a bot that changes its sight out of turn', /outOfTurn\(\) changed/, {}, outOfTurn(({ legalMoves }) => legalMoves.pop())],
  ],
  'sways a bot': [
    ['a bot that is told a secret out of turn', /bot's move out of turn/, { memory: ({ secrets }) => secrets[0] }, outOfTurn(({ legalMoves, memory }) => (memory > 3 ? legalMoves[0] : null))],
  ],
  imagined: [
    ['a state with no window for a bot that is asked in one', /The game waits for that seat, which was asked out of turn/, {}, {
      bots: {
        ...timedOptions.bots,
        imagine: ({ seat, view, players, options, legalMoves }) => ({
          ...timed.start(players, options), phase: 'play', turn: seat, secrets: Array(players).fill(view.secret), hasDrawn: legalMoves.length < 4,
        }),
      },
    }],
  ],
};

describe.each(Object.entries(FAULTS))('the check on "%s"', (words, faults) => {
  const cases = faults.map(([fault, complaint, rules, options]) => ({ fault, complaint, rules, options }));
  test.each(cases)('fails for $fault', ({ complaint, rules, options }) => {
    expect(check(words, { ...timed, ...rules }, { ...timedOptions, ...options })).toThrow(complaint);
  });
});

test('default moves may be null, and may start a new turn for the same seat', () => {
  const endless = { result: ({ scores }) => (scores.includes(150) ? { winners: [] } : null) };
  const play = (...given) => {
    const played = timed.play(...given);
    return played.ok ? accept({ ...played.value, newTurn: true }) : played;
  };
  const options = { games: 1, settings: [{ players: 2 }] };
  expect(check('default moves', { ...timed, defaultMove: () => null }, options)).not.toThrow();
  expect(
    check('default moves', { ...timed, ...endless, play, defaultMove: () => ({ move: 'step' }) }, options),
  ).not.toThrow();
});

describe('timers that give something away', () => {
  const secrecyOf = (rules) =>
    check('reaches a viewer', rules, { ...showdownOptions, games: 2, samples: 8, reveals: ['anything'] });
  const drewHigh = (_, { move }, { deck }) => move === 'draw' && deck[0] > 10;
  const ticking = (keyOf) => ({ ...always, timers: (state) => ({ close: { seconds: 60, key: keyOf(state) } }) });
  const instantly = withWindow(() => true);

  test.each([
    ['a window that opens only if somebody holds the card for it', withWindow(isHeld)],
    ['a window that opens only after a good draw', withWindow(drewHigh)],
    [
      'a window that opens only if the mover keeps a low last card',
      withWindow(({ hands }, { move }, { turn }) => move === 'play' && hands[turn].length === 1 && hands[turn][0] < 10),
    ],
    [
      'a window that closes at once if nobody holds the card',
      { ...instantly, timers: (state) => ({ close: state.open && { seconds: isHeld(state) ? 3 : 0 } }) },
    ],
    ['a timer that starts again when a hidden card moves', ticking(isHeld)],
  ])('%s fails', (_, rules) => expect(secrecyOf(rules)).toThrow(/What is hidden from .* shows in the timers/));

  const turningUp = withWindow(drewHigh, { shows: (state) => ({ anything: state.shown }) });

  test.each([
    [
      'a window for a card that the event shows',
      withWindow(drewHigh, { facts: ({ deck }) => ({ anything: deck[0] }) }),
    ],
    [
      'a window for a card that only the view shows',
      {
        ...turningUp,
        play(state, move) {
          const played = turningUp.play(state, move);
          return played.ok && move.move === 'draw'
            ? accept({ ...played.value, state: { ...played.value.state, shown: state.deck[0] } })
            : played;
        },
      },
    ],
    ['a hidden key that changes with every move', ticking(({ hands }) => hands)],
  ])('%s passes', (_, rules) => expect(secrecyOf(rules)).not.toThrow());

  test('a timer that starts again for some secret bids fails', () => {
    const rules = {
      ...withContract(auction, { timers: { hammer: {} } }),
      timers: ({ bids }) => ({ hammer: { seconds: 60, key: bids.some((bid) => bid > 1) } }),
      onTimer: (state) => ({ state }),
    };
    expect(check('stays hidden', rules, auctionOptions)).toThrow(
      /shows in the timers for .* while others are still choosing/,
    );
  });
});

test('a long timer is fired, though every game would end before it', () => {
  const rules = {
    ...withContract(showdown, { timers: { tick: {}, curfew: {} } }),
    timers: () => ({ tick: { seconds: 5 }, curfew: { seconds: 3600 } }),
    onTimer: (state, name) => ({ state, facts: name === 'curfew' ? { late: true } : {} }),
  };
  expect(check('fit the contract', rules, { games: 2 })).toThrow('(timer curfew): facts.late is not in the contract');
});

describe('a pause under `turn`', () => {
  const pauseOf = (rules, options) => check('in a pause', rules, { games: 2, ...options });
  const unguarded = { ...always, legalMoves: showdown.legalMoves };

  test('fails if legalMoves ignores the seat, as it may on a turn', () => {
    expect(pauseOf(unguarded)).toThrow(/While turn\(\) gives null, seats \d and \d can both play {"move":/);
  });

  test('may have moves that are declared to be for anyone', () => {
    expect(pauseOf(unguarded, { publicMoves: Object.keys(showdown.contract.moves) })).not.toThrow();
  });

  test('may have a move of its own that anyone can make', () => {
    const legalMoves = (state) => (state.open ? [{ move: 'object' }] : showdown.legalMoves(state));
    expect(pauseOf({ ...always, legalMoves })).not.toThrow();
  });
});

test('an undoable move that is always final fails', () => {
  expect(check('can be undone', withLook())).not.toThrow();
  expect(check('can be undone', withLook({ play: () => ({ newTurn: true }) }))).toThrow(
    'No move could ever be undone, though these are `undoable`: look.',
  );
});

describe.each([
  ['with a disguise', { ...showdownOptions, games: 2 }],
  ['with no disguise', { games: 4 }],
])('an undoable move, %s,', (_, options) => {
  const undoOf = (parts, more) => check('undoable', withLook(parts), { ...options, ...more });
  const top = ({ deck }) => deck[0];

  test.each([
    ['view', { view: top }],
    ['event', { play: (state) => ({ secrets: { anything: top(state) } }) }],
    ['event', { play: (state) => ({ facts: { anything: top(state) } }) }, { reveals: ['anything'] }],
    [
      'legal moves',
      {
        legalMoves: (state) =>
          showdown.legalMoves(state).slice(top(state) > 10 && state.hands[state.turn].length > 0 ? 1 : 0),
      },
    ],
    ['scores', { scores: (state) => [state.looked ? (top(state) ?? 0) : 0] }],
    ['right to undo', { play: (state) => ({ newTurn: top(state) > 10 }) }],
  ])('may not show a hidden card in the %s', (part, parts, more = {}) => {
    expect(undoOf(parts, more)).toThrow(
      new RegExp(`{"move":"look"} can be undone, but shows seat \\d something new in the ${part}\\.`),
    );
  });

  test.each([
    ["show everyone a card of the mover's", { play: ({ hands, turn }) => ({ facts: { anything: hands[turn][0] } }) }],
    ['show a hidden card if it is then final', { view: top, play: () => ({ newTurn: true }) }],
    [
      'show what it draws from `random`, which is final too',
      { play: (_, random) => ({ facts: { anything: random.below(6) } }) },
    ],
  ])('may %s', (_, parts) => expect(undoOf(parts)).not.toThrow());
});

describe('an undoable guess, in a game with no chance', () => {
  const spot = wholeNumber(0, 2);
  const hiding = (answerOf) => ({
    contract: {
      id: 'thimble',
      name: 'Thimble',
      players: { min: 2, max: 2 },
      moves: {
        hide: { takes: { spot }, shows: { spot: v.optional(spot) } },
        guess: { takes: { spot }, shows: { spot, answer: v.unknown() }, undoable: true },
      },
      view: {},
    },
    start: () => ({ spots: [], guesses: 0 }),
    turn: ({ spots }) => (spots.length === 1 ? 1 : 0),
    legalMoves: ({ spots }) => [0, 1, 2].map((each) => ({ move: spots.length < 2 ? 'hide' : 'guess', spot: each })),
    play: (state, { move, spot: chosen }) =>
      move === 'hide'
        ? accept({ state: { ...state, spots: [...state.spots, chosen] }, secrets: { spot: chosen } })
        : accept({
            state: { ...state, guesses: state.guesses + 1 },
            facts: { spot: chosen, answer: answerOf(state) === chosen },
          }),
    result: ({ guesses }) => (guesses > 2 ? { winners: [0] } : null),
    view: () => ({}),
  });

  test("may not show another seat's secret choice", () => {
    expect(
      check(
        'undoable',
        hiding(({ spots }) => spots[1]),
      ),
    ).toThrow('shows seat 0 something new in the event');
  });

  test("may show the mover's own, though no view has it", () => {
    expect(
      check(
        'undoable',
        hiding(({ spots }) => spots[0]),
      ),
    ).not.toThrow();
  });
});
