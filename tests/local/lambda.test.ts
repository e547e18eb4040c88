import { plainVariables, triggersOf } from '../../lib/build/stack.ts';
import { createInvoke, runSchedules } from '../../lib/local/lambda.ts';
import { lambda } from './gateway.ts';

afterEach(() => jest.useRealTimers());

it('calls each scheduled function as its minutes begin, until it is stopped', async () => {
  jest.useFakeTimers({ now: Date.parse('2030-01-01T00:00:40Z') });
  const calls = [];
  const scheduled = (schedule) => lambda({ schedule }, (event) => calls.push(event.time?.slice(11, 19) ?? event));
  const functions = [
    scheduled('rate(1 minute)'),
    scheduled({ rate: ['rate(2 minutes)'], input: { every: 2 } }),
    scheduled({ rate: 'rate(1 minute)', enabled: false }),
    scheduled('rate(1 hour)'),
  ];

  const stop = runSchedules(
    () => functions,
    createInvoke(() => ({}), 10),
  );
  await jest.advanceTimersByTimeAsync(150_000);
  stop();
  await jest.advanceTimersByTimeAsync(150_000);

  expect(calls).toEqual(['00:01:00', '00:02:00', { every: 2 }, '00:03:00']);
});

it.each([
  { schedule: 'cron(0 12 * * ? *)' },
  { sqs: 'a queue' },
  { httpApi: 'GET /${self:service}' },
  { httpApi: { method: 'GET', path: '/secret', authorizer: { name: 'staff' } } },
  { websocket: { route: '$connect', authorizer: 'staff' } },
])('names %j as an event that it cannot make', (event) =>
  expect(triggersOf(event)).toEqual([{ type: 'unsupported', event: JSON.stringify(event) }]),
);

it('waits for a handler that answers through a callback', async () => {
  jest.spyOn(console, 'error').mockImplementation();
  const call = (handler) => createInvoke(() => ({}), 10)(lambda([], handler), {});

  expect(await call((_event, _context, done) => setImmediate(done, null, 'late'))).toEqual({ result: 'late' });
  expect(await call((_event, _context, done) => setImmediate(done, new Error('no')))).toEqual({ failure: 500 });
  expect(await call(async (_event, _context, done) => typeof done)).toEqual({ result: 'function' });
});

it("sets a function's plain variables for its call, and none of the stage's", async () => {
  const invoke = createInvoke(() => ({}), 10);
  const declared = {
    SAMPLE_SIZE: 3,
    SAMPLE_STAGE: '${sls:stage}',
    SAMPLE_QUEUE: { Ref: 'Queue' },
    PARLOUR_TABLE: 'other',
    AWS_REGION: 'eu-west-1',
  };
  const reader = (environment) => ({ ...lambda([], () => process.env.SAMPLE_SIZE), environment });

  expect(plainVariables(declared)).toEqual({ SAMPLE_SIZE: '3' });
  expect(await invoke(reader({ SAMPLE_SIZE: '3' }), {})).toEqual({ result: '3' });
  expect(await invoke(reader({ SAMPLE_SIZE: '4' }), {})).toEqual({ result: '4' });
});
