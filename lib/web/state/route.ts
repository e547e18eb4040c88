import { createStore } from './store.ts';

export type Route =
  { page: 'home' } | { page: 'game'; id: string } | { page: 'match'; rules: string; players?: number };

export const HOME = '#/';
export const gameLink = (id: string): string => `#/game/${id}`;
export const matchLink = (rules: string, players: number): string => `#/match/${rules}/${players}`;

export const route = createStore(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

function readRoute(): Route {
  const [, page, name = '', size] = /^#\/(game|match)\/([\w-]+)(?:\/(\d+))?/.exec(location.hash) ?? [];
  if (page === 'game') return { page, id: name };
  return page === 'match' ? { page, rules: name, players: size ? Number(size) : undefined } : { page: 'home' };
}

export function openGame({ id }: { id: string }): void {
  location.assign(gameLink(id));
}
