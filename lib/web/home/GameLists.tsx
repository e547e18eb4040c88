import type { GameList as Page, ListQuery, Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import type { Catalogue } from '../state/catalogue.ts';
import { parlour } from '../state/session.ts';
import { usePolled } from '../state/usePolled.ts';
import { Button } from '../ui/Button.tsx';
import { GameRow } from './GameRow.tsx';
import './lists.css';

type ReadPage = (query: Omit<ListQuery, 'status'>) => Promise<Page>;

const PAGE_SIZE = 6;
const REFRESH_MS = 15_000;

const readMine: ReadPage = async (query) => (parlour.token ? parlour.myGames(query) : { games: [], cursor: null });
const readPublic: ReadPage = (query) => parlour.publicGames(query);

export function GameLists({ catalogue }: { catalogue: Catalogue }): VNode {
  return (
    <>
      <GameList
        title="My games"
        empty="The games that you play will wait for you here."
        read={readMine}
        catalogue={catalogue}
      />
      <GameList
        title="Public games"
        empty="Nobody is playing in public just now."
        read={readPublic}
        catalogue={catalogue}
      />
    </>
  );
}

interface Props {
  title: string;
  empty: string;
  read: ReadPage;
  catalogue: Catalogue;
}

function GameList({ title, empty, read, catalogue }: Props): VNode {
  const [wanted, setWanted] = useState(PAGE_SIZE);
  const load = useCallback(() => gather(read, wanted), [read, wanted]);
  const list = usePolled(load, REFRESH_MS);
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {list?.games.length ? (
        <ul class="game-list">
          {list.games.map((game) => (
            <GameRow key={game.id} game={game} name={catalogue.find(({ id }) => id === game.rules)?.name} />
          ))}
        </ul>
      ) : (
        <p class="muted">{list ? empty : 'Looking…'}</p>
      )}
      {list?.cursor && <Button onPress={() => setWanted(wanted + 2 * PAGE_SIZE)}>Show more</Button>}
    </section>
  );
}

/** A page can be short, or empty, and still not be the last. */
async function gather(read: ReadPage, wanted: number): Promise<Page> {
  const games: Summary[] = [];
  let cursor: string | null = null;
  do {
    const page: Page = await read({
      limit: Math.min(wanted - games.length, 100),
      cursor,
    });
    games.push(...page.games);
    cursor = page.cursor;
  } while (cursor && games.length < wanted);
  return { games, cursor };
}
