// Whatever can be stored must be in a fixture. If this fails, add a fixture that has the new thing, and a test that reads it.
import { unmarshall } from '@aws-sdk/util-dynamodb';
import { LIFE_EVENTS } from '../../lib/engine/position.ts';
import { NOTICE_TYPES, RECIPIENTS } from '../../lib/game/outbox.ts';
import { decodeGame, encodeGame, unpackOutbox } from '../../lib/store/codec.ts';
import { keys, lists, mailboxId } from '../../lib/store/keys.ts';
import { findRules } from '../../lib/rules/games.ts';
import { fixturesNamed } from '../support/fixtures.ts';
import { ANY, missingItems, shapesOf, unmatched } from './shapes.ts';

const items = fixturesNamed('table-').flatMap((fixture) => fixture.items.map((item) => unmarshall(item)));
const games = items.filter(({ sk }) => sk === 'game');
const lacking = (kinds, stored) => kinds.filter((kind) => !stored.includes(kind));

test('some fixture has each kind of item', () => {
  const shapes = [
    ...shapesOf(keys),
    ["the stage's value", keys.value(null, ANY)],
    ["a player's mailbox", keys.outbox(mailboxId(ANY))],
    ["a seat's mailbox", keys.outbox(mailboxId(ANY, ANY))],
    ['the ticket of the usual queue', keys.ticket(ANY, ANY)],
  ];
  expect(missingItems(shapes, items)).toEqual([]);
});

test('some fixture has each list', () => {
  const shapes = [...shapesOf(lists), ['open reports', lists.reports(false)]];
  expect(
    unmatched(
      shapes,
      items.flatMap(({ list }) => list ?? []),
    ),
  ).toEqual([]);
});

test('some fixture has each attribute of a game', () => {
  const [item] = fixturesNamed('table-3-upgraded')[0].items;
  const game = decodeGame('ANY', { format: 3, data: Buffer.from(item.data.B, 'base64') }, findRules);
  expect(lacking(Object.keys(encodeGame(game)), games.flatMap(Object.keys))).toEqual([]);
});

test('some fixture has a job for each recipient, and each type of notice', () => {
  const letters = items.flatMap(({ contents }) => (contents ? JSON.parse(contents).letters : []));
  const stored = [...games.flatMap(unpackOutbox), ...letters].flatMap(({ to, type }) => [to, type]);
  expect(lacking([...RECIPIENTS, ...NOTICE_TYPES], stored)).toEqual([]);
});

test('some fixture has answered with each event that any game can have', () => {
  const answers = fixturesNamed('table-').flatMap(({ answers = {} }) => Object.values(answers));
  const events = [...answers, ...fixturesNamed('record-')].flatMap(({ events = [] }) => events);
  expect(
    lacking(
      LIFE_EVENTS,
      events.map(({ type }) => type),
    ),
  ).toEqual([]);
});
