// Which games the home page lists, and in what order.
import type { Client, GameList, Summary } from 'parlour/client';
import { isInvited } from '../game/seating.ts';

export interface Listing {
  readonly games: readonly Summary[];
  readonly hasMore: boolean;
  /** The waiting games in which a seat is kept for the player. They are not among `games`. */
  readonly invitations?: readonly Summary[];
}

type ReadPage = (page: { limit: number; cursor: string | null }) => Promise<GameList>;

const MAX_PAGE_SIZE = 100;
const MAX_PAGES = 5;

/** Every game that awaits the player, the most pressing first; then the others in play or waiting; then those over. */
export async function myGames(client: Client, wanted: number): Promise<Listing> {
  if (!client.token) return { games: [], hasMore: false };
  const [{ games: yours }, open] = await Promise.all([client.myGames({ turn: 'mine' }), unfinishedGames(client)]);
  const invitations = open.filter((game) => game.status === 'waiting' && isInvited(game));
  const others = open.filter((game) => !invitations.includes(game) && !yours.some(({ id }) => id === game.id));
  const readFinished: ReadPage = (page) => client.myGames({ ...page, status: 'finished' });
  const { games, hasMore } = await fillWith([...yours, ...others], readFinished, Math.max(wanted, yours.length));
  // The server moves a result to its place a moment after the game ends.
  const ended = ({ endedAt }: Summary): number => (endedAt ? Date.parse(endedAt) : Number.MAX_SAFE_INTEGER);
  return { games: games.toSorted((a, b) => ended(b) - ended(a)), hasMore, invitations };
}

export async function unfinishedGames(client: Client): Promise<Summary[]> {
  return client.token ? readPages((page) => client.myGames({ ...page, status: ['active', 'waiting'] }), Infinity) : [];
}

/** Games with a seat to take, then those to watch. */
export async function publicGames(client: Client, wanted: number): Promise<Listing> {
  const open = await readPages((page) => client.publicGames({ ...page, open: true }), wanted + 1);
  const readFull: ReadPage = async (page) => {
    const { games, cursor } = await client.publicGames({ ...page, status: 'active' });
    return { games: games.filter(({ seats }) => !seats.includes(null)), cursor };
  };
  return fillWith(open, readFull, wanted);
}

/** One game more than is wanted is read, so that "Show more" is offered only when there is more. */
async function fillWith(first: Summary[], readRest: ReadPage, wanted: number): Promise<Listing> {
  const rest = await readPages(readRest, wanted + 1 - first.length);
  // A game that changed between the two readings is in both.
  const games = [...new Map([...first, ...rest].map((game) => [game.id, game])).values()];
  return { games: games.slice(0, wanted), hasMore: games.length > wanted };
}

/** A page can be short, or empty, and still not be the last. */
async function readPages(read: ReadPage, wanted: number): Promise<Summary[]> {
  const games: Summary[] = [];
  let cursor: string | null = null;
  for (let pages = 0; games.length < wanted && pages < MAX_PAGES; pages++) {
    const page: GameList = await read({ limit: pages ? MAX_PAGE_SIZE : Math.min(wanted, MAX_PAGE_SIZE), cursor });
    games.push(...page.games.filter((game) => !isOwnSearch(game)));
    if (!(cursor = page.cursor)) break;
  }
  return games;
}

/** The server keeps a place in the queue as a game, but to the player it never was one. */
function isOwnSearch({ quickMatch, openTable, seats, you }: Summary): boolean {
  return quickMatch && !openTable && you !== null && seats.includes(null);
}
