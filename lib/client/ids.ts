import { failure } from './error.ts';

/** An id with nothing in it would make the path of another route. */
export function gamePath(id: string, action?: string): string {
  if (typeof id !== 'string' || !/\w/.test(id)) throw failure('not-found', 'A game needs its id. Check the link.');
  return `/games/${encodeURIComponent(id)}${action ? `/${action}` : ''}`;
}

/** The server takes an id as people type it, and answers with the proper one. */
export function isSameId(proper: string, typed: string): boolean {
  return (
    proper ===
    typed
      .toUpperCase()
      .replace(/[^\dA-Z]/g, '')
      .replaceAll('O', '0')
      .replace(/[IL]/g, '1')
  );
}

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
