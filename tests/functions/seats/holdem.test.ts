// Hold'em through the handlers: what is refused, and whose cards can be seen.
import { startTrace } from '../../../lib/api/log.ts';
import { readSettings } from '../../../lib/api/settings.ts';
import { openContext, openStage } from '../../../lib/api/stage.ts';
import { abandonGame } from '../../../lib/service/play/operator.ts';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { act, look, send, useSeats } from './table.ts';

const { stage, people, open } = useSeats();
const refusal = (answer) => `${outcome(answer)}: ${answer.body.detail}`;

test.each([
  [39, 'You need at least 40 chips to sit at this table.'],
  [201, 'You can bring at most 200 chips to this table.'],
])('a stake of %i is refused, and changes nothing', async (chips, words) => {
  const { ada, bo } = people;
  const game = await open([ada], { rules: 'holdem' });
  const seatOptions = { chips };
  expect(refusal(await send(bo, game, 'join', { seatOptions }))).toBe(`422 illegal-move: ${words}`);
  expect(refusal(await bo.post('/v1/games', { rules: 'holdem', seatOptions }))).toBe(`422 illegal-move: ${words}`);
  expect(await look(ada, game)).toMatchObject({ version: game.version, seats: game.seats });
  expect(ok(await bo.get('/v1/players/me/games')).games).toEqual([]);
});

test.each([
  [3, 'The least you can raise to is 4.'],
  [-4, 'The least you can raise to is 4.'],
  [4.5, 'You can only raise to a whole number of chips.'],
  [201, 'The most you can raise to is 200, which puts you all in.'],
])('a raise to %d is refused, and changes nothing', async (to, words) => {
  const { ada, bo } = people;
  const game = await open([ada, bo], { rules: 'holdem' });
  const before = await look(ada, game);
  expect(refusal(await send(ada, game, 'moves/raise', { to }))).toBe(`422 illegal-move: ${words}`);
  expect(await look(ada, game)).toEqual(before);
});

test("nobody sees the folded hand of a seat's former or next holder, even once the table has closed", async () => {
  const { ada, bo, cy } = people;
  const game = await open([ada, bo], { rules: 'holdem', players: 2, hints: true });
  const socket = stage.openSocket();
  await socket.send({ action: 'watch', gameId: game.id, token: bo.token, since: 0 });
  await act(ada, game, 'moves/raise', { to: 6 });
  await act(bo, game, 'leave');
  expect((await act(cy, game, 'join')).view.hand).toEqual([]);
  stage.wait(4000);
  const { view } = await look(cy, game);
  const hint = await cy.get(at(game, '/hint'));
  for (const player of [cy, ada]) await act(player, game, 'leave');

  const handsIn = (...answers) => [...new Set(JSON.stringify(answers).match(/(?<="hand":)\[\d+,\d+]/g))];
  expect(handsIn(await look(bo, game), socket.messages)).toEqual([JSON.stringify(game.view.hand)]);
  expect(handsIn(await look(cy, game), hint)).toEqual([JSON.stringify(view.hand)]);
  expect(await look(ada, game)).toMatchObject({ result: { reason: 'closed' }, fairness: { seed: null } });
  expect(outcome(await ada.get(at(game, '/record')))).toBe('403 not-allowed');
});

test('a table that the operator ends in mid-hand gives back what was bet', async () => {
  const { ada, bo } = people;
  const game = await open([ada, bo], { rules: 'holdem' });
  const { version } = await act(ada, game, 'moves/raise', { to: 50 });
  const operator = openStage(stage.games, readSettings({ PARLOUR_TABLE: stage.table.name }), { table: stage.table });
  await abandonGame(openContext(operator, startTrace('operator', undefined, Infinity)), game.id);
  const { events } = await look(bo, game, version);
  expect(events.map(({ type, score }) => [type, score])).toEqual([
    ['leave', 200],
    ['leave', 200],
    ['abandon', undefined],
  ]);
});

test('with no clock, a player who never answers a bet loses the hand and does not void it', async () => {
  const { ada, bo } = people;
  const game = await open([ada, bo], { rules: 'holdem', turnSeconds: 0, bankSeconds: 0 });
  await act(ada, game, 'moves/raise', { to: 150 });
  await act(bo, game, 'moves/raise', { to: 200 });
  stage.wait(30 * 86_400_000);
  expect((await look(bo, game)).scores.slice(0, 2)).toEqual([50, 350]);
});
