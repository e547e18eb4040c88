// Which games the home page lists, and in what order.
import type { Client, GameList, Summary } from 'parlour/client';

export interface Listing {
  readonly games: readonly Summary[];
  readonly hasMore: boolean;
}

type ReadPage = (page: { limit: number; cursor: string | null }) => Promise<GameList>;

const MAX_PAGE_SIZE = 100;
const MAX_PAGES = 5;

/** One more than is wanted, if there is one. */
export async function finishedGames(client: Client, wanted: number): Promise<Summary[]> {
  return client.token ? readPages((page) => client.myGames({ ...page, status: 'finished' }), wanted + 1) : [];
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
  return listingOf([...open, ...(await readPages(readFull, wanted + 1 - open.length))], wanted);
}

/** It is given one game more than is wanted, so that "Show more" is offered only when there is more. */
export function listingOf(read: readonly Summary[], wanted: number): Listing {
  // A game that changed between two readings is in both.
  const games = [...new Map(read.map((game) => [game.id, game])).values()];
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
export function isOwnSearch({ quickMatch, openTable, seats, you }: Summary): boolean {
  return quickMatch && !openTable && you !== null && seats.includes(null);
}
