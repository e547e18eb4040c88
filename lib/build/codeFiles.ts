// Which files hold a project's hooks, routes and `onEvent`. They may hold secrets, and neither a page nor a move needs them.
import type { Config } from '../engine/catalogue.ts';
import type { Export } from './gameFiles.ts';
import { OWN_LIB } from './places.ts';

/** The config, if it has any such code, and the files that export a piece of it, alone or in an object. */
export function filesWithCode(file: string, { hooks, routes, onEvent }: Config, exports: readonly Export[]): string[] {
  const listed = [onEvent, ...Object.values({ ...hooks, ...routes })].filter(Boolean);
  if (listed.length === 0) return [];
  const handlers = listed.flatMap((each) => (Object(each) as { handle?: unknown }).handle ?? []);
  const pieces = new Set([hooks, routes, ...listed, ...handlers].filter(Boolean));
  // A getter of some library's is not ours to call.
  const membersOf = (value: object): unknown[] =>
    Object.values(Object.getOwnPropertyDescriptors(value)).map((member) => member.value);
  const holders = exports.filter(({ value }) => [value, ...membersOf(value)].some((each) => pieces.has(each)));
  return [...new Set([file, ...holders.map((each) => each.file).filter((path) => !path.startsWith(OWN_LIB))])];
}
