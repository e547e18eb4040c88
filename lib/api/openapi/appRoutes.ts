// A project's own routes, as the document describes them.
import * as v from 'valibot';
import type { Catalogue } from '../../engine/catalogue.ts';
import { longFormOf } from '../../service/backend/routes.ts';
import { APP_PATH } from '../route.ts';
import { mayBeAbsent } from '../schemaInternals.ts';
import { inPlace } from './inPlace.ts';
import { refusalResponses } from './refusals.ts';

export const APP_TAG = { name: 'App', description: "This project's own routes." };

export interface AppOperation {
  readonly path: string;
  readonly method: string;
  readonly operation: object;
  /** The schemas that it refers to, which the document must hold as components. */
  readonly parts: object;
}

/** `taken` are the ids of the document's other operations. */
export function appOperations({ routes = {}, describedRoutes }: Catalogue, taken: readonly string[]): AppOperation[] {
  if (describedRoutes) return describedRoutes() as AppOperation[];
  const ids = new Set(taken);
  return Object.keys(routes).map((key) => {
    const route = longFormOf(routes[key]);
    const [method = '', path = ''] = key.split(' ');
    const operationId = freeId(key, ids);
    const body = inPlace(`${operationId}.body`, route.body ?? v.looseObject({}), 'input');
    const answer = inPlace(`${operationId}.answer`, route.answer ?? v.unknown(), 'output');
    const answered = route.answer && mayBeAbsent(route.answer) ? orNull(answer.schema) : answer.schema;
    const hasBody = route.body !== undefined || !['GET', 'DELETE'].includes(method);
    const operation = {
      operationId,
      summary: key,
      tags: [APP_TAG.name],
      security: [...(route.public ? [{}] : []), { bearer: [] }],
      parameters: [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => parameterOf(name)),
      requestBody: hasBody ? { required: body.isRequired, content: jsonOf(body.schema) } : undefined,
      responses: {
        200: { description: 'Done.', content: jsonOf(answered) },
        ...refusalResponses({ hasBody, refusals: ['not-allowed'] }),
      },
    };
    return {
      path: APP_PATH + path,
      method: method.toLowerCase(),
      operation,
      parts: { ...body.parts, ...answer.parts },
    };
  });
}

/** `POST /cups/{id}` is `appPostCupsId`, with a number if another has that name. */
function freeId(key: string, ids: Set<string>): string {
  const words = key.replace(/^\w+/, (method) => method.toLowerCase()).match(/[a-z\d]+/gi) ?? [];
  const plain = `app${words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')}`;
  let id = plain;
  for (let count = 2; ids.has(id); count++) id = `${plain}${count}`;
  ids.add(id);
  return id;
}

function parameterOf(name: string | undefined): object {
  return { name, in: 'path', required: true, schema: { type: 'string' } };
}

function jsonOf(schema: object): object {
  return { 'application/json': { schema } };
}

/** Undefined is sent as null. */
function orNull(schema: object): object {
  return { anyOf: [schema, { type: 'null' }] };
}
