import { readdirSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { readStack } from '../../lib/build/stack.ts';
import { routes } from '../support/games.ts';

const { functions } = readStack('serverless.yml');
const mapValues = (record, map) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

/** What needs neither a token nor a game also answers HEAD. */
const monitored = (path) => [{ httpApi: `GET ${path}` }, { httpApi: `HEAD ${path}` }];

it('has a Lambda for each file in functions/, under its name and with its bundle alone', () => {
  const files = readdirSync('functions', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const expected = files.map((file) => {
    const bundle = `dist/functions/${file.replaceAll(sep, '/').replace(/\.ts$/, '')}`;
    const patterns = [`${bundle}.mjs`, ...(file.endsWith('web.ts') ? ['dist/web.json'] : [])];
    return [basename(file, '.ts'), { handler: `${bundle}.handler`, patterns }];
  });

  const declared = mapValues(functions, (lambda) => ({ handler: lambda.handler, patterns: lambda.package.patterns }));

  expect(declared).toEqual(Object.fromEntries(expected));
  expect(Object.keys(declared)).toHaveLength(files.length);
});

it('sends each route of the route table to its function, and has no other route', () => {
  expect(mapValues(functions, ({ events }) => events)).toEqual({
    ...mapValues(routes, ({ method, path, open }) =>
      method === 'GET' && open && !path.includes('{') ? monitored(path) : [{ httpApi: `${method} ${path}` }],
    ),
    web: [...monitored('/'), ...monitored('/assets/{file}')],
    notFound: [{ httpApi: '*' }],
    socket: [{ websocket: '$connect' }, { websocket: '$disconnect' }, { websocket: '$default' }],
    courier: [{ stream: expect.objectContaining({ type: 'dynamodb', maximumRetryAttempts: 0 }) }],
    sweep: [{ schedule: 'rate(1 minute)' }],
  });
});
