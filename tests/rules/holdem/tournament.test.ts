import { outOf, standingsOf } from '../../../lib/engine/index.ts';
import { tournament } from './tables.ts';

const [ACES, KINGS, QUEENS, FOURS] = ['Ac Ad', 'Kc Kd', 'Qc Qd', '4c 4d'];

test('the blinds double after each level', () => {
  const game = tournament([1500, 1500], { handsPerLevel: 2 });
  const blinds = Array.from({ length: 5 }, () => {
    const { smallBlind, bigBlind } = game.event('deal');
    game.play('fold').fire('deal');
    return `${smallBlind}/${bigBlind}`;
  });
  expect(blinds).toEqual(['10/20', '10/20', '20/40', '20/40', '40/80']);
});

test('the blinds stop doubling once no stack could cover them', () => {
  const game = tournament([1e9, 1e9], { handsPerLevel: 1 }).play('fold');
  game.change(() => ({ handNumber: 5000 })).fire('deal');
  expect(game.view()).toMatchObject({ smallBlind: 1e10, bigBlind: 1e10, allIn: [true, true] });
});

test('a player with no chips is out, and the last with any wins', () => {
  const game = tournament([100, 500, 500]).rig([KINGS, ACES]).play('raise 100, call, fold').runOut();
  expect([outOf(game.match), game.scores, game.match.position.result]).toEqual([[0], [0, 620, 480], null]);
  game.fire('deal').rig([null, ACES, KINGS]);
  expect(game.view(0)).toMatchObject({ hand: [], button: 1, bets: [0, 10, 20] });
  game.play('raise 620, call').runOut();
  expect(game.match.position.result).toEqual({ winner: 1, reason: 'won' });
  expect([standingsOf(game.match).ranks, game.scores]).toEqual([
    [3, 1, 2],
    [0, 1100, 0],
  ]);
});

test.each([
  ['the one who began with more ranks higher, whatever the cards', [300, 100, 200, 900], [2, 4, 3, 1]],
  ['equals tie', [200, 100, 200, 900], [2, 4, 2, 1]],
])('of those who go out in one hand, %s', (_, stacks, ranks) => {
  const game = tournament(stacks).rig([FOURS, KINGS, QUEENS, ACES]).play('raise 900, call, call, call').runOut();
  expect(standingsOf(game.match)).toEqual({ winners: [3], ranks });
});

test('a leaver folds in turn, and the chips leave play after the hand', () => {
  const game = tournament([500, 500, 500]).leave(1, 3000);
  expect([game.turn, game.match.position.turnSince, game.scores]).toEqual([0, 0, [500, 500, 500]]);
  game.play('fold');
  expect([game.scores, game.view(0).stacks]).toEqual([
    [500, 0, 510],
    [500, 0, 510],
  ]);
  expect(game.fire('deal').view().inHand).toEqual([true, false, true]);
});

test('if a leaver who is all in takes every chip, the best of those who stayed wins', () => {
  const game = tournament([900, 200, 300]).rig([ACES, KINGS, QUEENS]).play('raise 900').leave(0);
  expect(standingsOf(game.play('call, call').runOut().match)).toEqual({ winners: [2], ranks: [3, 2, 1] });
});
