import { createStore } from './store.ts';

export type Route =
  | { page: 'home' }
  | { page: 'you' }
  | { page: 'game'; id: string }
  | { page: 'player'; id: string }
  | { page: 'match' | 'leaderboard'; rules: string };

export const HOME = '#/';
export const OWN_PAGE = '#/you';
export const playerLink = (id: string): string => `#/player/${id}`;
export const leaderboardLink = (rules: string): string => `#/leaderboard/${rules}`;
export const gameLink = (id: string): string => `#/game/${id}`;
export const matchLink = (rules: string): string => `#/match/${rules}`;

export const route = createStore(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

function readRoute(): Route {
  const [, page, name = ''] = /^#\/(game|player|match|leaderboard)\/([\w-]+)/.exec(location.hash) ?? [];
  if (page === 'game' || page === 'player') return { page, id: name };
  if (page === 'match' || page === 'leaderboard') return { page, rules: name };
  return { page: location.hash === OWN_PAGE ? 'you' : 'home' };
}

export function openGame({ id }: { id: string }): void {
  location.assign(gameLink(id));
}
