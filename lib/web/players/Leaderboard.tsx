import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { nameOf } from '../game/wording.ts';
import { PageTitle } from '../shell/page.tsx';
import type { Catalogue, RulesEntry } from '../state/catalogue.ts';
import { useKeptScroll, useHistoryState } from '../state/history.ts';
import { leaderboardLink, playerLink } from '../state/route.ts';
import { parlour } from '../state/session.ts';
import { REFRESH_MS, useHasFailed, usePolled } from '../state/usePolled.ts';
import { Button } from '../ui/Button.tsx';
import { counted } from '../ui/words.ts';
import { useOwnProfile, type Rating } from './profiles.ts';
import { RatingTable } from './RatingTable.tsx';
import './players.css';

const PAGE_SIZE = 20;
const WHAT = 'the leaderboard';

export function Leaderboard({ rules, catalogue }: { rules: RulesEntry; catalogue: Catalogue }): VNode {
  // A cursor leads only forward, so the way back is kept.
  const [cursors, setCursors] = useHistoryState<readonly string[]>('cursors', []);
  const from = cursors.at(-1);
  const load = useCallback(
    async () => ({ from, ...(await parlour.leaderboard(rules.id, { limit: PAGE_SIZE, cursor: from })) }),
    [rules.id, from],
  );
  const page = usePolled(load, WHAT, REFRESH_MS);
  useKeptScroll();
  const hasFailed = useHasFailed(WHAT);
  const next = page?.from === from && page?.cursor;
  const own = useOwnProfile();
  const rows = page?.players.map(({ place, player, rating, games }) => ({
    place,
    name: nameOf(player),
    link: playerLink(player.id),
    rating,
    games,
    isOwn: player.id === own?.player.id,
  }));
  const ranked = catalogue.filter(
    (each) => each === rules || (!each.retired && !each.openTable && each.players.max > 1),
  );

  return (
    <div class="stack narrow">
      <section class="felt banner">
        <PageTitle>{`${rules.name} leaderboard`}</PageTitle>
        {ranked.length > 1 && (
          <nav class="buttons" aria-label="Leaderboards">
            {ranked.map(({ id, name }) => (
              <a key={id} class="button" href={leaderboardLink(id)} aria-current={id === rules.id && 'page'}>
                {name}
              </a>
            ))}
          </nav>
        )}
      </section>
      <section class="panel" aria-label="Leaderboard">
        <p class="muted">{describeStanding(own?.ratings[rules.id])}</p>
        {rows?.length ? (
          <RatingTable subject="Player" rows={rows} />
        ) : (
          <p>{hasFailed ? 'This list could not be loaded.' : page ? 'Nobody is listed here yet.' : 'Looking…'}</p>
        )}
        {(page?.cursor || page?.from || from) && (
          <div class="buttons pager">
            <Button onPress={!!from && (() => setCursors(cursors.slice(0, -1)))}>Previous</Button>
            <span role="status" class="muted">
              Page {cursors.length + 1}
            </span>
            <Button onPress={!!next && (() => setCursors([...cursors, next]))}>Next</Button>
          </div>
        )}
      </section>
    </div>
  );
}

function describeStanding(own: Rating | undefined): string {
  const rule = 'Five rated games, such as quick matches, earn a place.';
  if (!own) return rule;
  return `Your rating is ${own.rating}, after ${counted(own.games, 'game')}.${own.provisional ? ` ${rule}` : ''}`;
}
