import { pig } from '../../docs/examples/pig.ts';
import { accept, defineRules, playMove, randomBots, startMatch, unwrap, verifyRecord } from '../../lib/engine/index.ts';
import { conformance } from '../../lib/testing/index.ts';
import { gamesWith } from '../support/games.ts';
import { at, playOn } from '../support/play.ts';
import { ok, outcome, useStage } from '../support/stage.ts';

/** Leaves out all that it may, and does not go through `defineRules`. The second to hold wins. */
const bare = (id, contract = {}) => ({
  contract: { id, name: id, summary: '', players: { min: 2, max: 2 }, moves: { hold: {} }, view: {}, ...contract },
  start: () => ({ held: 0 }),
  turn: ({ held }) => held % 2,
  legalMoves: () => [{ move: 'hold' }],
  play: ({ held }) => accept({ state: { held: held + 1 } }),
  result: ({ held }) => (held === 2 ? { winners: [1] } : null),
  view: () => ({}),
});
const withBots = (rules, more = {}) => ({ rules, bots: randomBots(rules), ...more });
const seed = '5eed'.repeat(16);

describe.each([
  ['the shortest Pig', pig],
  ['a bare object', bare('bare')],
])('%s', (_, rules) => {
  test.each(conformance(rules, { games: 1, samples: 3 }))('$name', ({ run }) => expect(run).not.toThrow());
});

test('`defineRules` fills in the defaults, and leaves what it is given as it was', () => {
  const given = bare('bare');
  const contract = { options: {}, moves: { hold: { takes: {}, shows: {} } } };
  expect(defineRules(given)).toMatchObject({ version: 1, contract });
  expect([given.version, given.contract]).toEqual([undefined, bare('bare').contract]);
});

test.each([{}, { takes: {}, shows: {} }])('a part that is misspelled is named, beside %j', (parts) => {
  const rules = defineRules(bare('bare', { moves: { hold: { ...parts, show: {} } } }));
  expect(() => gamesWith(rules)).toThrow(
    'has a move hold with "show", which is none of takes, shows, open and undoable',
  );
});

test('rules that are an object of a class keep their functions', () => {
  const { contract, ...functions } = bare('bare');
  class Private {
    contract = contract;
    #first = 1;
    turn() {
      return this.#first;
    }
  }
  Object.setPrototypeOf(Private.prototype, functions);
  expect(unwrap(playMove(startMatch(new Private(), { seed }), { move: 'hold' })).step.entry.seat).toBe(1);
});

test('rules with no version are version 1', () => {
  expect(() => gamesWith({ rules: bare('bare'), earlier: [{ ...bare('bare'), version: 1 }] })).toThrow(
    'has two rules of version 1',
  );
  const { findRules } = gamesWith(withBots({ ...bare('bare'), version: 2 }, { earlier: [bare('bare')] }));
  expect(findRules('bare', 1)).toMatchObject({ version: 1, contract: { hasBots: true } });
});

describe('on a stage', () => {
  const stage = useStage({
    games: gamesWith(bare('alone'), withBots(bare('helped')), withBots(bare('shy', { hasBots: false }))),
  });

  test('a game seats bots if the config gives it some, unless it says that it has none', async () => {
    const ada = await stage.signUp();
    const { rules } = ok(await ada.get('/v1/rules'));
    const answers = [];
    for (const id of ['alone', 'helped', 'shy']) {
      const created = await ada.post('/v1/games', { rules: id, bots: ['easy'] });
      answers.push([rules.find((each) => each.id === id).bots.length, outcome(created)]);
    }
    expect(answers).toEqual([
      [0, '403 not-allowed'],
      [3, '201'],
      [0, '403 not-allowed'],
    ]);
  });

  test('a game is played, and its Record verifies by the rules as they were written', async () => {
    const ada = await stage.signUp();
    const game = await playOn([ada], ok(await ada.post('/v1/games', { rules: 'helped', bots: ['easy'] })));
    const record = ok(await ada.get(at(game, '/record')));
    expect(record).toMatchObject({ rulesVersion: 1, options: {}, winners: [1] });
    expect(verifyRecord(record, () => bare('helped')).verdict).toBe('verified');
  });
});
