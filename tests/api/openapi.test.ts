import { validate } from '../../lib/api/input.ts';
import { DETAILS } from '../../lib/api/openapi/details.ts';
import { schemaOf } from '../../lib/api/route.ts';
import { verifyRecord } from '../../lib/engine/verify.ts';
import { findRules, games } from '../../lib/rules/games.ts';
import { routes } from '../support/games.ts';
import { ok, useStage } from '../support/stage.ts';
import { operationsOf, strictChecker } from './openapiChecker.ts';

const stage = useStage();
let document;

beforeEach(async () => (document = ok(await stage.request('GET', '/v1/openapi.json'))));

const valuesOf = ({ examples = {} }) =>
  Object.values(examples).map(
    (example) => example.value ?? document.components.examples[example.$ref.split('/').pop()].value,
  );

it('has every route, and says which need a token', () => {
  for (const [name, { method, path, tokenOptional }] of Object.entries(routes)) {
    const security = tokenOptional ? [{}, { bearer: [] }] : [{ bearer: [] }];
    expect(document.paths[path][method.toLowerCase()]).toMatchObject({ operationId: name, security });
  }
});

it('puts all of the fine print on routes that exist', () => {
  const described = operationsOf(document).filter(({ description }) => description);
  expect(described.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(DETAILS).sort());
});

it('tells games apart by rules, and their moves and events by name', () => {
  const { schemas } = document.components;
  const target = ({ $ref }) => schemas[$ref.split('/').pop()];
  for (const { contract } of games) {
    const { legalMoves, events } = target({ $ref: schemas.Game.discriminator.mapping[contract.id] }).properties;
    const names = Object.keys(contract.moves);
    expect(Object.keys(target(legalMoves.items).discriminator.mapping)).toEqual(names);
    expect(Object.keys(target(events.items).discriminator.mapping)).toEqual(expect.arrayContaining([...names, 'join']));
  }
});

describe('examples', () => {
  it('of answers fit their schemas', () => {
    const { faultsOf } = strictChecker(document);
    const responses = operationsOf(document).flatMap((operation) => Object.values(operation.responses));
    const media = responses.flatMap(({ content = {} }) => Object.values(content));
    const checked = media.flatMap((each) => valuesOf(each).map((value) => faultsOf(each.schema, value)));
    expect(checked.flat()).toEqual([]);
    expect(checked.length).toBeGreaterThan(Object.keys(routes).length);
  });

  it('are given for every request body, and the server would take them', () => {
    const { faultsOf } = strictChecker(document);
    for (const { operationId, requestBody } of operationsOf(document).filter((each) => each.requestBody)) {
      const media = requestBody.content['application/json'];
      expect([operationId, valuesOf(media).length > 0]).toEqual([operationId, true]);
      for (const body of valuesOf(media)) {
        expect(faultsOf(media.schema, body)).toEqual([]);
        expect(validate(schemaOf(routes[operationId].body, stage.games), body)).toMatchObject(body);
      }
    }
  });

  it('of Records pass verification', () => {
    const records = valuesOf(document.paths['/v1/games/{id}/record'].get.responses[200].content['application/json']);
    expect(records.map((record) => verifyRecord(record, findRules).verdict)).toEqual(games.map(() => 'verified'));
  });
});
