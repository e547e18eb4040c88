// Real posts to a webhook, and real messages on a socket, held to the document that the stage serves.
import { NOTICE_TYPES } from '../../lib/game/outbox.ts';
import { pig } from '../../lib/rules/pig/index.ts';
import { useStudio } from '../functions/backend/studio.ts';
import { at, gameAmong, send } from '../support/play.ts';
import { useReceiver } from '../support/receiver.ts';
import { ok } from '../support/stage.ts';
import { strictChecker } from './openapiChecker.ts';

const contract = { ...pig.contract, id: 'wordy', hasBots: false };
const { stage } = useStudio({ ...pig, contract, view: () => ({ text: 'x'.repeat(40_000) }) });
const receiver = useReceiver(stage);

let document, faultsOf;
beforeEach(async () => {
  document ??= ok(await stage.request('GET', '/v1/openapi.json'));
  faultsOf ??= strictChecker(document).faultsOf;
});

const kindsIn = (messages, key) => new Set(messages.map((message) => message[key]));

it('describes every type of notice, and the headers that sign it', async () => {
  const [ada, bo, cy] = await stage.signUpMany(3);
  const declined = ok(await ada.post('/v1/games', { rules: 'pig', players: 3, invite: [bo.id] }));
  await stage.deliver();
  for (const player of [bo, ada]) ok(await player.post(at(declined, '/leave')));
  const game = await gameAmong([ada, bo]);
  await stage.deliver();
  ok(await bo.post(at(game, '/chat'), { text: 'Hello' }));
  ok(await ada.post(`/v1/players/${bo.id}/reports`, { reason: 'abuse', gameId: game.id }));
  ok(await ada.post(at(game, '/resign')));
  await stage.server.ban(bo.id);
  ok(await cy.delete('/v1/players/me'));
  await stage.deliver();

  for (const { type, headers, body } of receiver.taken) {
    const { parameters, requestBody } = document.webhooks[type].post;
    const { schema } = requestBody.content[headers['content-type']];
    const notice = JSON.parse(body);
    expect(faultsOf(schema, notice)).toEqual([]);
    expect(faultsOf(schema, { ...notice, data: {} })).not.toEqual([]);
    expect(parameters.map(({ name }) => name)).toEqual(Object.keys(headers).filter((name) => /^webhook-/.test(name)));
    expect(parameters.flatMap((each) => faultsOf(each.schema, headers[each.name]))).toEqual([]);
  }
  expect(kindsIn(receiver.taken, 'type')).toEqual(new Set(NOTICE_TYPES));
  expect(Object.keys(document.webhooks)).toEqual(NOTICE_TYPES);
});

it('describes every message that a socket takes and gives', async () => {
  const faultsAs = (name, message) => faultsOf({ $ref: `#/components/schemas/${name}` }, message);
  const declared = (name, key) =>
    new Set(document.components.schemas[name].oneOf.map(({ properties }) => properties[key].const));
  const [ada, bo] = await stage.signUpMany(2);
  const [game, large] = [await gameAmong([ada, bo]), await gameAmong([ada, bo], { rules: 'wordy' })];
  const { token } = bo;
  const sent = [
    { action: 'ping' },
    { action: 'watchMe', token, list: true },
    { action: 'watch', gameId: large.id, token },
    { action: 'unwatch' },
    { action: 'watch', gameId: 'nothing' },
    { action: 'watch', gameId: game.id, token, since: 0, chat: true, presence: true },
  ];
  const refused = [{ action: 'dance' }, { action: 'watchMe' }, { action: 'ping', extra: 1 }];
  const socket = stage.openSocket();
  for (const message of [...sent, ...refused]) await socket.send(message);
  ok(await ada.post(at(game, '/chat'), { text: 'Hello' }));
  ok(await send(ada, game, { move: 'hold' }));
  ok(await ada.post('/v1/games', { rules: 'pig', invite: [bo.id] }));

  const codes = socket.messages.flatMap(({ problem }) => problem?.code ?? []);
  expect(codes).toEqual(['not-found', ...refused.map(() => 'invalid-request')]);
  expect(sent.flatMap((message) => faultsAs('ClientMessage', message))).toEqual([]);
  for (const message of refused) expect(faultsAs('ClientMessage', message)).not.toEqual([]);
  for (const message of socket.messages) {
    expect(faultsAs('ServerMessage', message)).toEqual([]);
    expect(faultsAs('ServerMessage', { ...message, extra: 1 })).not.toEqual([]);
  }
  expect(kindsIn(sent, 'action')).toEqual(declared('ClientMessage', 'action'));
  expect(kindsIn(socket.messages, 'type')).toEqual(declared('ServerMessage', 'type'));
});
