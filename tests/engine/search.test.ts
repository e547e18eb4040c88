import * as v from 'valibot';
import { accept, chooseMove, playMoveAs, refuse, searchBots, seededRandom, sightOf } from 'parlour/engine';
import { sitDown, startMatch, unwrap } from 'parlour/engine';

const SEEDS = Array.from({ length: 20 }, (_, seed) => `seed ${seed}`);

/** A game whose one move is `go`, with an argument. Bots remember the whole state, unless a test hides some. */
function game({ players = 2, choices, step, open = false, ...parts }) {
  const moves = { go: { open, takes: { to: v.unknown() }, shows: {} } };
  return {
    contract: { id: 'toy', name: 'Toy', players: { min: players, max: players }, options: {}, moves, view: {} },
    version: 1,
    start: () => ({}),
    ...(!parts.awaiting && { turn: (state) => state.turn ?? 0 }),
    legalMoves: (state, seat) => choices(state, seat).map((to) => ({ move: 'go', to })),
    play: (state, { to }, random, seat) => accept({ state: step(state, to, random, seat), facts: {} }),
    result: (state) => state.result ?? null,
    view: () => ({}),
    memory: (state) => state,
    ...parts,
  };
}

/** One move, which picks the result. */
const choiceOf = (results, parts = {}) =>
  game({ choices: () => Object.keys(results), step: (_, to) => ({ result: results[to] }), ...parts });

const remembered = ({ memory }) => memory;
const begun = (rules) => startMatch(rules, { seed: '0'.repeat(64) });

/** Every choice that the level makes over twenty seeds. */
function choicesOf(rules, { level = 'hard', seat = 0, match = begun(rules), ...search } = {}) {
  const bots = searchBots(rules, { imagine: remembered, ...search });
  const choices = SEEDS.map((seed) => chooseMove(bots, level, sightOf(match, seat), seededRandom(seed)).to);
  return [...new Set(choices)].sort();
}

/** Take one to three from a heap. Whoever takes the last wins, so it is best to leave a multiple of four. */
const nim = (heap) =>
  game({
    start: () => ({ heap, turn: 0 }),
    choices: (state) => [1, 2, 3].filter((count) => count <= state.heap),
    step: (state, count) => ({ heap: state.heap - count, turn: 1 - state.turn }),
    result: (state) => (state.heap === 0 ? { winner: 1 - state.turn, reason: 'won' } : null),
  });

/** It never ends. */
const walk = game({
  players: 1,
  start: () => ({ at: 0, moves: 0 }),
  choices: () => [-1, 0, 1],
  step: ({ at, moves }, by) => ({ at: at + by, moves: moves + 1 }),
});

describe('the best move', () => {
  it.each([
    [2, 2],
    [3, 3],
    [5, 1],
    [6, 2],
  ])('from a heap of %i is to take %i', (heap, best) => {
    expect(choicesOf(nim(heap))).toEqual([best]);
  });

  it('is found by medium when it is plain, and easy plays anything', () => {
    expect(choicesOf(nim(3), { level: 'medium' })).toEqual([3]);
    expect(choicesOf(nim(3), { level: 'easy' })).toEqual([1, 2, 3]);
  });

  it('goes by the odds of the dice, for one seat', () => {
    const rules = game({
      players: 1,
      choices: () => [2, 4, 7, 11],
      step: (_, sum, random) => ({
        result: random.below(6) + random.below(6) + 2 === sum ? { winners: [0] } : { winners: [], reason: 'lost' },
      }),
    });
    expect(choicesOf(rules)).toEqual([7]);
  });

  it('goes by what is imagined of a choice made at the same time, and not by the choice itself', () => {
    const matching = game({
      start: () => ({ coins: [null, null] }),
      awaiting: ({ coins }) => [0, 1].filter((seat) => !coins[seat]),
      choices: ({ coins }, seat) => (coins[seat] ? [] : ['heads', 'tails']),
      step: ({ coins }, coin, _, seat) => ({ coins: coins.with(seat, coin) }),
      result: ({ coins }) => (coins.includes(null) ? null : { winners: [coins[0] === coins[1] ? 1 : 0] }),
      memory: () => null,
    });
    const { match } = unwrap(playMoveAs(begun(matching), 0, { move: 'go', to: 'tails' }));
    const imagine = (_, random) => ({ coins: [random.below(4) > 0 ? 'heads' : 'tails', null] });

    expect(choicesOf(matching, { match, seat: 1, imagine })).toEqual(['heads']);
  });

  it('allows for every seat that has yet to choose', () => {
    const majority = game({
      players: 3,
      start: () => ({ votes: [null, null, null] }),
      awaiting: ({ votes }) => [0, 1, 2].filter((seat) => !votes[seat]),
      choices: ({ votes }, seat) => (votes[seat] ? [] : seat === 1 ? ['a', 'b', 'c'] : ['b']),
      step: ({ votes }, vote, _, seat) => ({ votes: votes.with(seat, vote) }),
      result: ({ votes }) => (votes.includes(null) ? null : { winners: [new Set(votes).size === 1 ? 1 : 0] }),
    });
    expect(choicesOf(majority, { seat: 1 })).toEqual(['b']);
  });

  it('is made for the seat that asks, out of turn too', () => {
    const snap = game({
      awaiting: () => [0],
      choices: () => ['snap', 'fumble'],
      step: (_, to, __, seat) => ({ result: { winners: [to === 'snap' ? seat : 1 - seat] } }),
    });
    expect(choicesOf(snap, { seat: 1 })).toEqual(['snap']);
  });

  it('is one of the listed forms of an open move', () => {
    const auction = game({
      open: true,
      choices: () => [10, 20],
      step: (_, bid) => ({ result: { winners: [bid > 15 ? 0 : 1] } }),
    });
    expect(choicesOf(auction)).toEqual([20]);
  });
});

describe('of two endings', () => {
  const draw = { winner: null, reason: 'stalemate' };
  const lostTogether = { winners: [], reason: 'lost' };

  it.each([
    ['a shared win to a draw', { winners: [0, 1] }, draw],
    ['a draw to a loss', draw, { winner: 1, reason: 'won' }],
    ['winning together to losing together', { winners: [0, 1, 2, 3] }, lostTogether],
    ['a draw to losing together', { winners: [] }, lostTogether],
    ['second place to third', { winners: [1], ranks: [2, 1, 3, 4] }, { winners: [1], ranks: [3, 1, 2, 4] }],
  ])('it prefers %s', (_, better, worse) => {
    expect(choicesOf(choiceOf({ better, worse }, { players: 4 }))).toEqual(['better']);
  });

  it("it prefers a partner's win to a rival's", () => {
    const results = { partner: { winners: [2] }, rival: { winners: [1] } };
    expect(choicesOf(choiceOf(results, { players: 4, teams: () => [0, 1, 0, 1] }))).toEqual(['partner']);
  });

  it('it takes its partner from the seat options', () => {
    const results = { second: { winners: [1] }, third: { winners: [2] } };
    const rules = choiceOf(results, { players: 3, teams: (_, __, seats) => seats.map(({ side }) => side) });
    rules.contract.seatOptions = { side: v.optional(v.number(), 0) };
    const against = (...seatOptions) =>
      choicesOf(rules, { match: startMatch(rules, { seed: '0'.repeat(64), seatOptions }) });
    expect([against({}, { side: 1 }), against({}, {}, { side: 1 })]).toEqual([['third'], ['second']]);
  });

  it('it takes either when they are as good', () => {
    expect(choicesOf(choiceOf({ one: draw, other: draw }))).toEqual(['one', 'other']);
  });

  it('it prefers a win, however highly `evaluate` thinks of a loss', () => {
    const rules = choiceOf({ win: { winners: [0] }, loss: { winners: [1] } });
    expect(choicesOf(rules, { evaluate: ({ result }) => result.winners[0] * 1e9 })).toEqual(['win']);
  });

  it('it prefers the earlier win', () => {
    const rules = game({
      choices: () => ['now', 'later'],
      step: ({ waited }, to) => (to === 'now' || waited ? { result: { winners: [0] } } : { waited: true }),
    });
    expect(choicesOf(rules)).toEqual(['now']);
  });
});

describe('in a game that never ends', () => {
  it('follows `evaluate`, on any scale', () => {
    expect(choicesOf(walk, { evaluate: ({ at }) => at / 1e6 })).toEqual([1]);
    expect(choicesOf(walk, { evaluate: ({ at }) => 5e6 - at })).toEqual([-1]);
  });

  it('keeps from being knocked out', () => {
    const rules = game({
      players: 3,
      choices: (state) => (state.turn ? ['wait'] : ['fall', 'wait']),
      step: (state, to) => ({ turn: 1, fallen: to === 'fall' ? [0] : state.fallen }),
      eliminated: (state) => state.fallen ?? [],
    });
    expect(choicesOf(rules, { steps: 100 })).toEqual(['wait']);
  });

  it.each([
    [{}, 20],
    [{ depth: 7 }, 7],
    [{ roundOf: ({ moves }) => Math.floor(moves / 50) }, 50],
    [{ roundOf: () => 0 }, 200],
  ])('given %o, stops a playout after %i moves', (search, longest) => {
    const lengths = new Set<number>();
    choicesOf(walk, { ...search, steps: 2000, evaluate: ({ moves }) => lengths.add(moves).size });
    expect(Math.max(...lengths)).toBe(longest);
  });
});

describe('the budget', () => {
  function stepsOf(rules, level, search = {}) {
    let steps = 0;
    const play = (...given) => (steps++, rules.play(...given));
    const bots = searchBots({ ...rules, play }, { imagine: remembered, ...search });
    const sight = sightOf(begun(rules));
    expect(sight.legalMoves).toContain(chooseMove(bots, level, sight));
    return steps;
  }

  it.each([
    ['hard', {}, 3000],
    ['medium', {}, 200],
    ['hard', { steps: 900 }, 900],
  ])('of %s, given %o, is mostly used and never passed', (level, search, budget) => {
    expect(stepsOf(walk, level, search)).toBeLessThanOrEqual(budget);
    expect(stepsOf(walk, level, search)).toBeGreaterThan(0.8 * budget);
  });

  it('holds with more moves than steps', () => {
    const rules = game({ choices: () => [...Array(5000).keys()], step: (state) => state });
    expect(stepsOf(rules, 'hard', { steps: 500 })).toBeLessThanOrEqual(500);
  });

  it('is not touched for a single legal move', () => {
    const imagine = jest.fn();
    expect(stepsOf(nim(1), 'hard', { imagine })).toBe(0);
    expect(imagine).not.toHaveBeenCalled();
  });
});

it('gives the same move for the same sight and the same random numbers', () => {
  const bots = searchBots(walk, { imagine: remembered, steps: 200 });
  const moves = () => SEEDS.map((seed) => bots.hard(sightOf(begun(walk)), seededRandom(seed)).to);
  expect(moves()).toEqual(moves());
  expect(new Set(moves()).size).toBe(3);
});

describe('at an open table', () => {
  /** Seat 0 takes some coins. Then it leaves, or the table waits for players. */
  const table = (parts) =>
    game({
      start: () => ({ held: [], coins: 0 }),
      admit: (state, seat) => accept({ state: { ...state, held: [...state.held, seat] } }),
      remove: (state) => state,
      vacant: ({ held }) => [0, 1].filter((seat) => !held.includes(seat)),
      turn: ({ held, coins }) => (held.length > 0 && coins === 0 ? 0 : null),
      choices: () => [1, 3, 2],
      step: (state, coins) => ({ held: coins === 2 ? [] : state.held, coins }),
      ...parts,
    });
  const seated = (rules) => unwrap(sitDown(begun(rules), 0)).match;

  it('it goes by its score, unless it has `evaluate`', () => {
    const rules = table({ scores: ({ coins }) => [coins, 0] });
    expect(choicesOf(rules, { match: seated(rules) })).toEqual([3]);
    expect(choicesOf(rules, { match: seated(rules), evaluate: ({ coins }) => -coins })).toEqual([1]);
  });

  it('it is refused with neither', () => {
    expect(() => searchBots(table(), { imagine: remembered })).toThrow('needs `evaluate`, or rules that have `scores`');
  });
});

it('names its game, and keeps `imagine` for the conformance suite', () => {
  expect(searchBots(walk, { imagine: remembered })).toMatchObject({ rules: 'toy', imagine: remembered });
});

describe("an author's mistake", () => {
  it.each([
    [{ imagine: undefined }, 'searchBots needs an `imagine` function.'],
    [{ steps: Infinity }, 'searchBots takes `steps` from 1 up, not Infinity.'],
    [{ depth: 0 }, 'searchBots takes `depth` from 1 up, not 0.'],
    [{ evaluate: () => NaN }, 'The evaluate() of Toy must give a finite number, not NaN.'],
  ])('such as %o is named', (search, message) => {
    expect(() => choicesOf(walk, search)).toThrow(message);
  });

  it('that has a legal move refused is named, without the words of the refusal', () => {
    const rules = { ...walk, play: () => refuse('The ace of spades is not in your hand.') };
    expect(() => choicesOf(rules)).toThrow(/^Toy refused a legal go in a game that began from imagine\(\)'s state\.$/);
  });
});
