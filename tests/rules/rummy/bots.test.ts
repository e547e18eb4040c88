import { chooseMove } from '../../../lib/engine/bots.ts';
import { rummyBots } from '../../../lib/rules/rummy/bots.ts';
import { rummy } from '../../../lib/rules/rummy/rules.ts';
import { discard, DRAW, driver, id, ids, TAKE_TOP, winRate } from '../cardPlay.ts';
import { table, TAKE_PILE } from './tables.ts';

const { sight } = driver(rummy);
const choice = (level, position) => chooseMove(rummyBots, level, sight(table(position)));
const phase = 'draw';

describe('easy', () => {
  test.each([
    ['takes a discard that completes a set', { host: '2d 2c 5h', pile: '2h', phase }, TAKE_TOP],
    ['takes a discard that fits the table', { host: '2d 5h', pile: '3s', laid: '3d 3c 3h', phase }, TAKE_TOP],
    ['takes any discard when the deck is empty', { host: '2d 5h', pile: '8s 9s', deck: '', phase }, TAKE_TOP],
    ['leaves a discard that only makes a pair', { host: '2d 5h', pile: '2h', phase }, DRAW],
    ['lays down a set', { host: '2d 2c 2h 5h 6h 7h' }, { move: 'layDownSet', rank: 2 }],
    ['adds to a set', { host: '3s 5h 6h', laid: '3d 3c 3h' }, { move: 'layDownCard', card: id('3s') }],
    ['throws its highest single card', { host: '2d 9h Td Tc 5h 7h' }, discard('9h')],
    ['breaks its highest pair', { host: '2d 2c Th Td 5h 5s' }, discard('Th')],
  ])('%s', (_, position, move) => expect(choice('easy', position)).toEqual(move));
});

describe('medium', () => {
  test.each([
    ['gives up a pair whose other cards are gone', { host: '2d 2c 9h', pile: '2h 2s' }, discard('2c')],
    ['keeps what the opponent collects', { host: '2d 5c Qh', pickedUp: ids('Qd Qc') }, discard('5c')],
    ['takes a discard that makes a live pair', { host: '2d 5h', pile: '2h', phase }, TAKE_TOP],
    ['takes a pile that it can lay down', { host: '2d 2c 5h', pile: '2h 9s', phase }, TAKE_PILE],
  ])('%s', (_, position, move) => expect(choice('medium', position)).toEqual(move));

  test('beats easy', () => expect(winRate(rummy, rummyBots, ['medium', 'easy'], 300)).toBeGreaterThanOrEqual(0.55));
});

describe('hard', () => {
  test('sees a win at the bottom of the pile', () => {
    expect(choice('hard', { host: '2d 2c', pile: '2h 9s', phase })).toEqual(TAKE_PILE);
  });
  test('does not hand over the card that wins for the opponent', () => {
    const position = { host: '2d 2c Qh', guest: 'Qd Qc', pickedUp: ids('Qd Qc') };
    expect(choice('easy', position)).toEqual(discard('Qh'));
    expect(choice('hard', position)).toEqual(discard('2c'));
  });
});
