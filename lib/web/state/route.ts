import { createStore } from './store.ts';

export type Route =
  | { page: 'home' }
  | { page: 'you' }
  | { page: 'game'; id: string }
  | { page: 'player'; id: string }
  | { page: 'leaderboard'; rules: string }
  | { page: 'match'; rules: string; players?: number; queue?: string };

export const HOME = '#/';
export const OWN_PAGE = '#/you';
export const playerLink = (id: string): string => `#/player/${id}`;
export const leaderboardLink = (rules: string): string => `#/leaderboard/${rules}`;
export const gameLink = (id: string): string => `#/game/${id}`;
export const matchLink = (rules: string, players?: number, queue?: string | null): string =>
  `#/match/${rules}${players ? `/${players}` : ''}${queue ? `?queue=${queue}` : ''}`;

export const route = createStore(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

function readRoute(): Route {
  const [, page, name = '', size, queue] =
    /^#\/(game|player|match|leaderboard)\/([\w-]+)(?:\/(\d+))?(?:\?queue=([\w-]+))?/.exec(location.hash) ?? [];
  if (page === 'game' || page === 'player') return { page, id: name };
  if (page === 'leaderboard') return { page, rules: name };
  if (page === 'match') return { page, rules: name, players: size ? Number(size) : undefined, queue };
  return { page: location.hash === OWN_PAGE ? 'you' : 'home' };
}

export function openGame({ id }: { id: string }): void {
  location.assign(gameLink(id));
}
