// Requests for the zips of a project that has hooks and routes.
import { FIXED_ROUTES, moveRoute } from '../../../lib/api/routes.ts';
import { grantsOf } from '../stack/packaged.ts';

/** `name` is that of one of our routes, of a move, or the key of one of the project's routes. */
export function callerOf(stage) {
  return async (name: string, player?, { id, ...fields } = {}) => {
    const [verb, own] = name.split(' ');
    const row = own ? { method: verb, path: `/v1/app${own}`, area: 'app' } : (FIXED_ROUTES[name] ?? moveRoute(name));
    const { method, path, area = name } = row;
    const { body, statusCode } = await stage.invoke(area, {
      routeKey: `${method} ${path}`,
      rawPath: path.replace('{id}', id),
      headers: player ? { authorization: `Bearer ${player.token}` } : {},
      pathParameters: id && { id },
      requestContext: { http: { method, sourceIp: '192.0.2.1' } },
      ...(method === 'POST' && { body: JSON.stringify(fields) }),
    });
    return { ...JSON.parse(body ?? '{}'), statusCode };
  };
}

/** Runs the courier until it has nothing left to hear of. */
export async function deliver(stage) {
  for (let event = stage.takeStream(); event.Records.length > 0; event = stage.takeStream())
    await stage.invoke('courier', event);
}

/** The calls that functions made and their roles do not allow. */
export function refusedCalls({ needs }, functions) {
  return Object.entries(needs).flatMap(([name, calls]) =>
    [...calls].filter((call) => !grantsOf(functions[name].role).includes(call)).map((call) => `${name}: ${call}`),
  );
}

export const namesOf = (functions, test) =>
  Object.keys(functions)
    .filter((name) => test(functions[name]))
    .sort();
