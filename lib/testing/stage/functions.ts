// The functions of a stage: those of serverless.yml, with one for each move of its games.
import stack from 'parlour:stack';
import { moveHandler } from '../../api/http/handlers.ts';
import { routesOf } from '../../api/routes.ts';
import type { Invocation } from '../../api/stage.ts';
import type { Catalogue } from '../../engine/catalogue.ts';

export type LambdaHandler = (event: object, invocation: Invocation) => Promise<unknown>;

const UNROUTED = ['notFound', 'socket', 'sweep'];

/** Throws if there is none of that name. A handler plays the games of the stage that it is handed, and needs no others. */
export function loaderOf(games: Catalogue, name: string): () => Promise<LambdaHandler> {
  const names = [...Object.keys(routesOf(games)), ...UNROUTED];
  if (!names.includes(name)) throw new Error(`There is no function named "${name}". Try ${names.join(', ')}.`);
  const load = stack.functions.find((each) => each.name === name)?.load;
  return async () => ((await load?.()) ?? moveHandler(name, { games: [] })) as LambdaHandler;
}
