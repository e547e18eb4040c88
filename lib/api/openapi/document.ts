import type * as v from 'valibot';
import type { Catalogue } from '../../engine/catalogue.ts';
import type { Context } from '../../service/context.ts';
import { MAX_KEY_LENGTH } from '../input.ts';
import { schemaOf, takesKey, type Route } from '../route.ts';
import { APP_TAG, appOperations } from './appRoutes.ts';
import { componentSchemas, reference } from './components.ts';
import { DETAILS, MOVE_DETAILS } from './details.ts';
import { ADA, EXAMPLE_ID, makeExamples, type Examples } from './examples.ts';
import { inPlace } from './inPlace.ts';
import { jsonSchemaOf } from './jsonSchema.ts';
import { problemExamples, refusalResponses } from './refusals.ts';
import { webhooks } from './webhooks.ts';

type Routes = Readonly<Record<string, Route>>;

const DESCRIPTION = `Turn-based card and dice games.

Sign up for a token, start or join a game, then post an entry of its \`legalMoves\` with its \`version\`. A move that is \
sent with \`version\` happens once, however often it is repeated.

For live updates, open a WebSocket to the \`socketUrl\` of \`GET /v1/health\`. Each message is JSON: send a \
\`ClientMessage\`, such as \`{"action": "watch", "gameId": "…", "token": "…"}\`, and get a \`ServerMessage\` for \
each change. Both are among the schemas. A watch ends with an error when its token expires, or when the caller may no \
longer see the game. Of two \`watch\` messages the last to arrive stands, and the other may get no answer. \`watchMe\` \
covers the newest 100 unfinished games and any new ones. A message that would pass 32 KB drops its oldest events.

Requests are read leniently. A body is JSON whatever its content type, and an empty one is \`{}\`. Null or an empty query \
parameter means absent, numbers may be strings, and fixed words may be in any case. A move's arguments are not converted \
if its game takes them as they came. An unknown field in a body is refused, and an unknown query parameter is ignored.

A refused request changes nothing, except that whatever was due in the game is stored. A page on another origin can read \
\`ETag\`, \`Retry-After\` and \`Date\`. It should not fetch with \`cache: 'no-store'\`, which makes Chromium preflight \
every request: no answer about a game is cached anyway.`;

const TAGS = [
  { name: 'Players', description: 'Guests and their tokens, and ratings.' },
  { name: 'Games', description: 'Finding, starting, following and ending a game.' },
  { name: 'Moves', description: MOVE_DETAILS.join('\n\n') },
  { name: 'Server', description: 'What this server offers.' },
];

const HEADERS = {
  ETag: { description: "Stands for the caller's own answer, `now` aside.", schema: { type: 'string' } },
  'Retry-After': { description: 'Seconds to wait before asking again.', schema: { type: 'integer', minimum: 1 } },
};

const TEXT = { type: 'string' };

const GAME_ID = {
  name: 'id',
  in: 'path',
  required: true,
  description: 'Read as people type it: in any case, with hyphens or spaces, O for 0, and I or L for 1.',
  schema: TEXT,
  example: EXAMPLE_ID,
};

const PLAYER_ID = { name: 'id', in: 'path', required: true, schema: TEXT, example: ADA.id };
const RULES_ID = { name: 'rules', in: 'path', required: true, schema: TEXT };

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description:
    "A request that is sent again by the same player with the same key happens once. A change to a game is remembered while its event is among the game's last 16.",
  schema: { ...TEXT, maxLength: MAX_KEY_LENGTH },
};

const IF_NONE_MATCH = {
  name: 'If-None-Match',
  in: 'header',
  description: 'The `ETag` of an earlier answer.',
  schema: TEXT,
};

const documents = new WeakMap<Catalogue, object>();

/** Made on first use, from the route table and the schemas that validate. `report` hears why an example is missing. */
export function openApiDocument({ games, report }: Pick<Context, 'games' | 'report'>, routes: Routes): object {
  const document = documents.get(games) ?? describeApi(games, routes, makeExamples(games, report));
  documents.set(games, document);
  return document;
}

function describeApi(games: Catalogue, routes: Routes, examples: Examples): object {
  const paths: Record<string, Record<string, object>> = {};
  const schemas = componentSchemas(games.allRules());
  for (const [name, route] of Object.entries(routes)) {
    const body = route.body && requestBodyOf(name, schemaOf(route.body, games), examples.bodies[name]);
    Object.assign(schemas, body?.parts);
    (paths[route.path] ??= {})[route.method.toLowerCase()] = {
      operationId: name,
      summary: route.summary,
      description: route.path.includes('/moves/') ? undefined : DETAILS[name]?.join('\n\n'),
      tags: [tagOf(route)],
      security: [...(route.tokenOptional ? [{}] : []), { bearer: [] }],
      parameters: parametersOf(route, games),
      requestBody: body?.requestBody,
      responses: {
        ...successesOf(route, examples),
        ...refusalResponses({ ...route, hasBody: route.method === 'POST' }),
      },
    };
  }
  const ofProject = appOperations(games, Object.keys(routes));
  for (const { path, method, operation, parts } of ofProject) {
    (paths[path] ??= {})[method] = operation;
    Object.assign(schemas, parts);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Parlour', version: '1', description: DESCRIPTION },
    // Relative to this document, so that it is right under any prefix that a proxy adds.
    servers: [{ url: '..' }],
    tags: ofProject.length > 0 ? [...TAGS, APP_TAG] : TAGS,
    paths,
    webhooks: webhooks(),
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      headers: HEADERS,
      schemas,
      examples: { ...answerExamples(examples), ...problemExamples() },
    },
  };
}

function answerExamples({ answers }: Examples): object {
  const named = Object.entries(answers).flatMap(([answer, samples]) =>
    Object.entries(samples).map(([name, value]) => [exampleName(answer, name), { value }]),
  );
  return Object.fromEntries(named);
}

/** The name under which the document keeps one example of an answer. */
function exampleName(answer: string, sample: string): string {
  return `${answer}.${sample}`;
}

function tagOf({ path }: Route): string {
  if (path.includes('/moves/')) return 'Moves';
  if (/players|leaderboards/.test(path)) return 'Players';
  return /games|match/.test(path) ? 'Games' : 'Server';
}

function parametersOf(route: Route, games: Catalogue): object[] {
  const { path, query, tagged } = route;
  const inQuery = Object.entries(query ? schemaOf(query, games).entries : {}).map(([name, field]) => {
    const { description, ...schema } = jsonSchemaOf(field);
    return { name, in: 'query', description, schema, ...(schema.type === 'array' && { explode: false }) };
  });
  return [
    ...(path.includes('/games/{id}') ? [GAME_ID] : []),
    ...(/\/players\/.*\{id\}/.test(path) ? [PLAYER_ID] : []),
    ...(path.includes('{rules}') ? [{ ...RULES_ID, example: games.ids[0] }] : []),
    ...inQuery,
    ...(tagged ? [IF_NONE_MATCH] : []),
    ...(takesKey(route) ? [IDEMPOTENCY_KEY] : []),
  ];
}

function requestBodyOf(route: string, body: v.GenericSchema, samples = {}): { requestBody: object; parts: object } {
  const { schema, isRequired, parts } = inPlace(route, body, 'input');
  const examples = Object.fromEntries(Object.entries(samples).map(([name, value]) => [name, { value }]));
  return { requestBody: { required: isRequired, content: { 'application/json': { schema, examples } } }, parts };
}

function successesOf({ answer, created, tagged }: Route, { answers }: Examples): object {
  if (answer === null) return { 204: { description: 'Done.' } };
  const headers = tagged && { ETag: reference('headers', 'ETag') };
  const samples = Object.keys(answers[answer] ?? {});
  const examples = Object.fromEntries(samples.map((name) => [name, reference('examples', exampleName(answer, name))]));
  const content = { 'application/json': { schema: reference('schemas', answer), examples } };
  return {
    [created ? 201 : 200]: { description: created ? 'Created.' : 'Done.', headers, content },
    ...(tagged && { 304: { description: 'Nothing has changed for this caller.', headers } }),
  };
}
