import { at } from '../../support/play.ts';
import { ok, outcome, useStage } from '../../support/stage.ts';

const stage = useStage();
beforeEach(() => {
  stage.freezeTime();
  stage.configure({ QUOTAS: 'on' });
});

const signUpFrom = (sourceIp) => stage.request('POST', '/v1/players', { sourceIp });

test('an address gets its share of sign-ups, even all at once, and more after Retry-After', async () => {
  stage.configure({ SIGNUPS_PER_HOUR: 3 });
  const answers = await Promise.all(Array.from({ length: 5 }, () => signUpFrom('198.51.100.1')));
  expect(answers.map(outcome).toSorted()).toEqual(['201', '201', '201', '429 rate-limited', '429 rate-limited']);
  expect(outcome(await signUpFrom('198.51.100.2'))).toBe('201');

  const seconds = Number(answers.find(({ status }) => status === 429).headers['retry-after']);
  stage.wait((seconds - 1) * 1000);
  expect(outcome(await signUpFrom('198.51.100.1'))).toBe('429 rate-limited');
  stage.wait(1000);
  expect(outcome(await signUpFrom('198.51.100.1'))).toBe('201');
});

test.each([
  ['2001:db8:0:1::1', '2001:0DB8:0000:0001:ffff:1:2:3', '429 rate-limited'],
  ['2001:db8:0:2::1', '2001:db8:0:3::1', '201'],
  ['203.0.113.9', '::ffff:203.0.113.9', '429 rate-limited'],
])('after %s has used its share, %s gets %s', async (first, second, expected) => {
  stage.configure({ SIGNUPS_PER_HOUR: 1 });
  ok(await signUpFrom(first));
  expect(outcome(await signUpFrom(second))).toBe(expected);
});

test('every way to make a game counts against a player, while repeats and moves are free', async () => {
  stage.configure({ GAMES_PER_HOUR: 1 });
  const ada = await stage.signUp();
  const start = (key) => ada.post('/v1/games', { rules: 'pig', bots: ['easy'] }, { 'idempotency-key': key });
  const game = ok(await start('first'));
  expect(outcome(await start('first'))).toBe('201');
  expect(await stage.callsOf(async () => ok(await ada.post(at(game, '/moves/roll'))))).toHaveLength(2);
  await ada.post(at(game, '/resign'));

  const more = [
    await start('second'),
    await ada.post(at(game, '/rematch')),
    await ada.post('/v1/quick-match', { rules: 'pig' }),
  ];
  expect(more.map(outcome)).toEqual(Array(3).fill('429 rate-limited'));
});
