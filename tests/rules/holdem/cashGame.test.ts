import { playDefaultMove, playMove, playMoveAs, sitDown, startMatch } from '../../../lib/engine/index.ts';
import { holdem, holdemTournament } from '../../../lib/rules/holdem/index.ts';
import { cashGame, Game, SEED } from './tables.ts';

const held = ({ match }) => match.setup.seats.map(Boolean);
const clockOf = ({ match }) => [match.position.turn, match.position.turnSince];

test("a table that nears the engine's limit of events plays out its hand, and then closes", () => {
  const game = cashGame([500, 500, 0]).sitOut(0, true).play('call, check');
  expect(game.match.position.state.events).toBe(game.match.position.version + 3);
  game.change(() => ({ events: 18_000 }));
  expect(sitDown(game.match, 2).reason).toBe('This table closes after this hand. Choose another.');
  expect(game.play('raise 20').match.position.result).toBeNull();
  expect([game.play('fold').scores, game.match.position.result.reason]).toEqual([[480, 520, 0], 'closed']);
});

describe('sitting down', () => {
  test('the first hand is dealt once two are seated, and a third plays from the next', () => {
    const game = new Game(startMatch(holdem, { seed: SEED, players: 4 })).sit(2, 200);
    expect([game.timers, game.scores]).toEqual([{}, [0, 0, 200, 0]]);
    expect(game.sit(1, 40).sit(0, 100).view(0)).toMatchObject({
      button: 1,
      inHand: [false, true, true, false],
      hand: [],
    });
    expect(game.scores).toEqual([100, 40, 200, 0]);
    expect(game.play('fold').fire('deal').view(0)).toMatchObject({ button: 2, inHand: [true, true, true, false] });
  });

  test.each([
    [39, 'You need at least 40 chips to sit at this table.'],
    [0, 'You need at least 40 chips to sit at this table.'],
    [201, 'You can bring at most 200 chips to this table.'],
  ])('a stake of %d is refused', (chips, reason) => {
    expect(sitDown(startMatch(holdem, { seed: SEED }), 0, { seatOptions: { chips } }).reason).toBe(reason);
  });

  test('a seat with no chips is freed, and its next holder inherits nothing', () => {
    const game = cashGame([100, 500]).rig(['4c 4d', 'Ac Ad']).sitOut(0, true).play('raise 100, call').runOut();
    expect([game.event('leave'), game.timers]).toEqual([expect.objectContaining({ seat: 0, score: 0 }), {}]);
    expect(game.view(0).hand).toEqual([]);
    expect(game.sit(0, 50).view(0)).toMatchObject({ hand: [], shown: [null, expect.anything()], away: [false, false] });
  });
});

test.each([
  [holdem, { smallBlind: 3 }, 'The small blind, 3, cannot be more than the big blind, 2.'],
  [holdem, { minChips: 300 }, 'The fewest chips to sit down with, 300, cannot be more than the most, 200.'],
  [holdemTournament, { bigBlind: 5 }, 'The small blind, 10, cannot be more than the big blind, 5.'],
])('options that clash start no game (%#)', (rules, options, reason) => {
  expect(() => startMatch(rules, { seed: SEED, options })).toThrow(reason);
});

describe('leaving', () => {
  test('the seat on turn folds at once, and is freed with what it has left when the hand ends', () => {
    const game = cashGame([500, 500, 500]).play('call').leave(1);
    expect([game.turn, game.view().inHand, held(game)]).toEqual([2, [true, false, true], [true, true, true]]);
    expect(game.play('raise 60, fold').event('leave')).toMatchObject({ seat: 1, score: 490 });
    expect(game.view(0).stacks).toEqual([480, 0, 530]);
  });

  test('another seat folds when it would have to act, even if it could check', () => {
    const game = cashGame([500, 500, 500]).leave(2);
    expect(game.view().inHand).toEqual([true, true, true]);
    expect(game.play('call, call').view()).toMatchObject({ street: 'flop', inHand: [true, true, false] });
  });

  test('a leaver wins if the others fold first', () => {
    expect(cashGame([500, 500, 500]).leave(2).play('fold, fold').event('leave')).toMatchObject({ seat: 2, score: 510 });
  });

  test('a leaver who is all in can win', () => {
    const game = cashGame([100, 500]).rig(['Ac Ad', '4c 4d']).play('raise 100').leave(0).play('call').runOut();
    expect(game.event('leave')).toMatchObject({ seat: 0, score: 200 });
  });

  test('a seat that is in no hand is freed at once', () => {
    expect(cashGame([500, 500, 0]).sit(2, 77).leave(2).event('leave')).toMatchObject({ seat: 2, score: 77 });
  });

  test('the scores leave out the hand in play', () => {
    expect(cashGame([500, 300], { ante: 5 }).play('raise 100, call, raise 50').scores).toEqual([500, 300]);
  });
});

describe('sitting out', () => {
  const refusal = (game, seat, away) => playMoveAs(game.match, seat, { move: 'sitOut', away }).reason;

  test('begins with the next hand, and ends when the player is back', () => {
    const game = cashGame([500, 500, 500]).sitOut(1, true).play('fold');
    expect(game.turn).toBe(1);
    expect(game.play('fold').fire('deal').view()).toMatchObject({
      button: 2,
      inHand: [true, false, true],
      away: [false, true, false],
    });
    expect(game.sitOut(1, false).play('fold').fire('deal').view().inHand).toEqual([true, true, true]);
  });

  test('frees the seat after ten minutes', () => {
    const game = cashGame([500, 500]).play('fold').sitOut(1, true);
    expect(game.timers).toEqual({ away1: 600 });
    expect(game.fire('away1').event('leave')).toMatchObject({ seat: 1, score: 510 });
    expect(game.timers).toEqual({});
  });

  test('must change something', () => {
    const game = cashGame([500, 500]).sitOut(1, true);
    expect(refusal(game, 0, false)).toBe('You are not sitting out.');
    expect(refusal(game, 1, true)).toBe('You are sitting out already.');
  });

  test('is allowed ten times in one hand', () => {
    const game = cashGame([500, 500]);
    for (let times = 0; times < 10; times++) game.sitOut(0, true).sitOut(0, false);
    expect(refusal(game, 0, true)).toBe('You can sit out only 10 times in one hand.');
    expect(refusal(game.play('fold').fire('deal'), 0, true)).toBeUndefined();
  });
});

describe('time', () => {
  test('sitting out, coming and going restart neither a clock nor the deal', () => {
    const game = cashGame([500, 500, 500, 0]).sitOut(1, true, 1000).sitOut(0, true, 2000).sitOut(0, false, 3000);
    expect(clockOf(game.sit(3, 100, 4000).leave(3, 5000))).toEqual([0, 0]);
    game.play('fold, fold').sitOut(1, false, 6000).sit(3, 100, 7000).sitOut(2, true, 8000);
    expect(game.match.position.timers).toContainEqual(expect.objectContaining({ name: 'deal', since: 5000 }));
  });

  test('a seat that ends one street and opens the next gets a new clock', () => {
    const game = cashGame([500, 500]).play('call');
    expect(clockOf(game)).toEqual([1, 0]);
    expect(clockOf(game.take(playMove(game.match, { move: 'check' }, 9000)))).toEqual([1, 9000]);
  });

  test('a clock that runs out checks, or else folds', () => {
    const game = cashGame([500, 500, 500]).play('call');
    game.take(playDefaultMove(game.match, 1)).take(playDefaultMove(game.match, 2));
    expect(game.view()).toMatchObject({ street: 'flop', inHand: [true, false, true] });
  });
});
