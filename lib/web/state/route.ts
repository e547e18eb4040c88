import { createStore } from './store.ts';

export type Route = { page: 'home' } | { page: 'game'; id: string } | { page: 'match'; rules: string };

export const HOME = '#/';
export const gameLink = (id: string): string => `#/game/${id}`;
export const matchLink = (rules: string): string => `#/match/${rules}`;

export const route = createStore(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

function readRoute(): Route {
  const [, page, name = ''] = /^#\/(game|match)\/([\w-]+)/.exec(location.hash) ?? [];
  if (page === 'game') return { page, id: name };
  return page === 'match' ? { page, rules: name } : { page: 'home' };
}

export function openGame({ id }: { id: string }): void {
  location.assign(gameLink(id));
}
