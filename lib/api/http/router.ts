// Chooses a request's route as API Gateway does.

export interface Routed<Target> {
  readonly key: string;
  readonly target: Target;
  /** What stands in the path for each `{name}` of the key. It is not decoded. */
  readonly parameters?: Readonly<Record<string, string>>;
}

export type Router<Target> = (method: string, path: string) => Routed<Target> | undefined;

/** Takes route keys such as `GET /v1/games/{id}`, with `{name+}` for the rest of a path, and `*` for whatever fits no other. */
export function routerOf<Target>(routes: readonly (readonly [key: string, target: Target])[]): Router<Target> {
  const compiled = routes.map(([key, target]) => ({ key, target, pattern: patternOf(key), rank: rankOf(key) }));
  compiled.sort((a, b) => a.rank.localeCompare(b.rank));
  return (method, path) => {
    const line = `${method} ${path}`;
    const route = compiled.find(({ pattern }) => pattern.test(line));
    return route && { key: route.key, target: route.target, parameters: route.pattern.exec(line)?.groups };
  };
}

function patternOf(key: string): RegExp {
  if (key === '*') return /^/;
  const source = key.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
  return new RegExp(`^${source.replace(/\{(\w+)\+\}$/, '(?<$1>.+)')}$`);
}

/** A digit for each segment, so that a plain one sorts before a parameter, and the catch-all last. */
function rankOf(key: string): string {
  if (key === '*') return '2';
  return key.replace(/[^/]+/g, (segment) => (segment.startsWith('{') ? '1' : '0'));
}
