// Keeps the home page's two lists fresh.
import type { Summary } from 'parlour/client';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { isInvited, isYourTurn } from '../game/seats.ts';
import { reasonOf, reportFailure } from '../state/errors.ts';
import { useHistoryState } from '../state/history.ts';
import { dropRefusedToken, parlour, token } from '../state/session.ts';
import { useSnapshot, useStore } from '../state/store.ts';
import { REFRESH_MS, useHasFailed, usePolled } from '../state/usePolled.ts';
import { finishedGames, isOwnSearch, listingOf, publicGames, type Listing } from './lists.ts';

const FIRST_ROWS = 6;
const MORE_ROWS = 12;

/** Their names in a notice. */
const [MINE, RESULTS, PUBLIC] = ['your games', 'your results', 'the public games'];

export interface Rows {
  readonly listing: Listing | undefined;
  readonly hasFailed: boolean;
  showMore(): void;
}

export function usePublicRows(): Rows {
  const [wanted, setWanted] = useHistoryState(PUBLIC, FIRST_ROWS);
  const load = useCallback(() => publicGames(parlour, wanted), [wanted]);
  const listing = usePolled(load, PUBLIC, REFRESH_MS);
  return { listing, hasFailed: useHasFailed(PUBLIC), showMore: () => setWanted(wanted + MORE_ROWS) };
}

/** Every game that awaits the player, the most pressing first; then the others in play or waiting; then those over. */
export function useOwnRows(): Rows {
  const { games, news, error } = useSnapshot(parlour.myGamesStore());
  useEffect(() => {
    if (error && !dropRefusedToken(error)) reportFailure(MINE, reasonOf(error));
    return () => reportFailure(MINE, undefined);
  }, [error && reasonOf(error)]);

  const [asked, setWanted] = useHistoryState(MINE, FIRST_ROWS);
  const open = games?.filter(isListed);
  const wanted = Math.max(asked, open?.filter(isYourTurn).length ?? 0);
  const results = useResults(open, news, wanted);
  const isKnown = open && (open.length > 0 || results);
  return {
    listing: isKnown ? listingOf([...open, ...(results ?? [])], wanted) : undefined,
    hasFailed: useHasFailed(RESULTS) || !!error,
    showMore: () => setWanted(wanted + MORE_ROWS),
  };
}

/** Invitations have panels of their own. */
function isListed(game: Summary): boolean {
  return game.you !== null && !isInvited(game) && !isOwnSearch(game);
}

/** Read again whenever the games that are `open` change, which is how a result comes about. The newest is first. */
function useResults(open: Summary[] | undefined, news: Summary | undefined, wanted: number): Summary[] | undefined {
  const ids = open
    ?.map(({ id }) => id)
    .sort()
    .join();
  const load = useCallback(async () => open && finishedGames(parlour, wanted), [ids, wanted]);
  const read = usePolled(load, RESULTS);

  // The server moves a result to its place a moment after it has told of the end.
  const [told, setTold] = useState<Summary[]>([]);
  useEffect(() => setTold([]), [useStore(token)]);
  useEffect(() => void (news?.result && isListed(news) && setTold([news, ...told].slice(0, wanted))), [news]);

  const endOf = ({ endedAt, updatedAt }: Summary): number => Date.parse(endedAt ?? updatedAt);
  return read && [...told, ...read].sort((a, b) => endOf(b) - endOf(a));
}
