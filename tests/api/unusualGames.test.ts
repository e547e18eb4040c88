import Ajv from 'ajv/dist/2020.js';
import * as v from 'valibot';
import { listRules } from '../../lib/api/serverInfo.ts';
import { openApiDocument } from '../../lib/api/openapi/document.ts';
import { routesOf } from '../../lib/api/routes.ts';
import { gamesWith } from '../support/games.ts';
import { FIELDS, unusualGames } from './unusualGames.ts';

const games = gamesWith(...unusualGames);
const faults = [];
const ajv = new Ajv({ strict: false, validateFormats: false });
let document, odd;

beforeAll(() => {
  document = JSON.parse(
    JSON.stringify(openApiDocument({ games, report: (fault) => faults.push(fault) }, routesOf(games))),
  );
  odd = JSON.parse(JSON.stringify(listRules({ games }))).rules.find(({ id }) => id === 'odd');
  ajv.addSchema(document, 'api').addSchema(odd.options, 'options').addSchema(odd.moves.twist, 'twist');
});

const bodyOf = (path) => `api#/paths/${encodeURIComponent(path.replaceAll('/', '~1'))}/post/requestBody`;
const JSON_SCHEMA = 'content/application~1json/schema';

describe.each(Object.entries(FIELDS))('a field that is %s', (name, [schema, taken, refused]) => {
  const verdicts = (place, values) => values.map((value) => ajv.validate({ $ref: `${place}/${name}` }, value));
  const wrong = refused === undefined ? [] : [refused];
  const expected = [true, ...wrong.map(() => false)];

  it('is described in the rules and in requests by what it takes', () => {
    const game = listRules({ games }).rules.findIndex(({ id }) => id === 'odd');
    const places = [
      'options#/properties',
      'twist#/properties',
      `${bodyOf('/v1/games/{id}/moves/twist')}/${JSON_SCHEMA}/properties`,
      `${bodyOf('/v1/games')}/${JSON_SCHEMA}/oneOf/${game}/properties/options/properties`,
    ];
    for (const place of places) expect([place, verdicts(place, [taken, ...wrong])]).toEqual([place, expected]);
  });

  it('is described in answers by what it gives', () => {
    const given = taken === undefined ? taken : v.parse(schema, taken);
    const values = name === 'transformed' ? [given] : [given, ...wrong];
    for (const component of ['OddView', 'OddTwistEvent', 'OddOptions'])
      expect(verdicts(`api#/components/schemas/${component}/properties`, values)).toEqual(
        expected.slice(0, values.length),
      );
  });
});

it('states a default that a function gives', () => {
  expect(odd.options.properties.computed.default).toEqual([1]);
});

it('leaves out only the examples that a game fails to give, and reports each such game', () => {
  const examplesOf = (answer) =>
    Object.keys(document.components.examples).flatMap((name) => (name.startsWith(answer) ? name.split('.')[1] : []));
  const sound = ['pig', 'rummy', 'basic-rummy', 'gin-rummy', 'holdem', 'holdem-tournament', 'crowd'];

  expect(examplesOf('Game.')).toEqual(sound);
  expect(examplesOf('Record.')).toEqual([...sound, 'no-view', 'big-view']);
  expect(faults.map(({ message }) => /of (.*)\./.exec(message)[1])).toEqual([
    ...['odd', 'no-start', 'no-play', 'no-moves'],
    ...['no-view', 'big-view'],
  ]);
});
