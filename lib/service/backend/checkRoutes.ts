// What is wrong with a config's routes. A config is often plain JavaScript, so nothing is taken on trust.
import { APP_METHODS, longFormOf } from './routes.ts';

const FIELDS = ['body', 'answer', 'public', 'handle'];
const SEGMENT = /^(?!\.+$)[\w.~-]+$|^\{[a-z]\w*\}$/i;
const PARAMETER = /\{\w+\}/g;

/** A body is always a JSON object, so a route with one of these schemas would refuse every request. */
const NO_OBJECT = /^(array|\w*tuple\w*|string|number|boolean|picklist|literal|enum)$/;

/** A message that names the first route that could not be served. */
export function faultOfRoutes(routes: unknown = {}): string | undefined {
  if (!isObject(routes)) return "The config's `routes` must be an object, with keys such as 'GET /wallet'.";
  const keys = Object.keys(routes);
  for (const key of keys) {
    const fault = faultOfKey(key) ?? faultOfTwin(key, keys) ?? faultOfRoute(key, longFormOf(routes[key]));
    if (fault) return `The config's route ${JSON.stringify(key)} ${fault}.`;
  }
  return undefined;
}

function faultOfKey(key: string): string | undefined {
  if (!APP_METHODS.some((method) => key.startsWith(`${method} /`)))
    return `must be one of ${APP_METHODS.join(', ')}, then a space, then a path that starts with /`;
  if (key.includes(' /v1/app/')) return 'must leave out /v1/app, under which it is served';
  const [, ...segments] = key.split('/');
  const wrong = segments.find((segment) => !SEGMENT.test(segment));
  if (wrong === '') return 'must have a word or a {name} after each /';
  if (wrong) return `has ${JSON.stringify(wrong)} in its path, where only a plain word or a {name} may stand`;
  const twice = key.match(PARAMETER)?.find((name, index, names) => names.indexOf(name) < index);
  return twice && `has ${twice} twice`;
}

/** Under two methods both could be served, but OpenAPI could not describe them. */
function faultOfTwin(key: string, keys: readonly string[]): string | undefined {
  const pathOf = (each: string): string => each.slice(each.indexOf('/'));
  const shapeOf = (each: string): string => pathOf(each).replace(PARAMETER, '{}');
  const twin = keys.find((other) => shapeOf(other) === shapeOf(key) && pathOf(other) !== pathOf(key));
  return twin && `has the path of ${JSON.stringify(twin)}, but for the names of its parameters`;
}

function faultOfRoute(key: string, route: unknown): string | undefined {
  if (!isObject(route)) return 'must be a function, or `{ handle }`. Check its import';
  const unknown = Object.keys(route).find((field) => !FIELDS.includes(field));
  if (unknown) return `has "${unknown}", and takes only ${FIELDS.map((field) => `\`${field}\``).join(', ')}`;
  if (typeof route.handle !== 'function') return 'must have a function as `handle`';
  if (route.public !== undefined && typeof route.public !== 'boolean') return 'must have true or false as `public`';
  if ('body' in route && key.startsWith('GET ')) return 'has a `body`, which a GET cannot carry. Read `query`';
  // An import that came out undefined must not turn a check off.
  const wrong = ['body', 'answer'].find((field) => field in route && !isSchema(route[field]));
  if (wrong) return `must have a valibot schema that is not async as \`${wrong}\``;
  const takesNoObject = isSchema(route.body) && NO_OBJECT.test(route.body.type);
  return takesNoObject ? 'must have the schema of an object as `body`' : undefined;
}

function isSchema(value: unknown): value is { type: string } {
  return isObject(value) && value.kind === 'schema' && value.async === false;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
