import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { AnyGame } from '../boards/board.ts';
import { isYourTurn, seatedCount } from '../game/seats.ts';
import { headlineOf, nameAt, nameOf, placeName, timeTerms } from '../game/wording.ts';
import { rulesName } from '../project.ts';
import { gameLink } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { counted, listed } from '../ui/words.ts';
import type { Rows } from './rows.ts';
import './lists.css';

interface Props {
  id: string;
  title: string;
  empty: string;
  rows: Rows;
}

export function GameList({ id, title, empty, rows: { listing, hasFailed, showMore } }: Props): VNode {
  const list = useRef<HTMLUListElement>(null);
  const firstNew = useRef<number>(null);
  const games = listing?.games ?? [];
  // After "Show more", the focus moves to the first new row.
  useLayoutEffect(() => {
    if (firstNew.current !== null) list.current?.querySelectorAll('a')[firstNew.current]?.focus();
    firstNew.current = null;
  }, [games.length]);
  const more = (): void => {
    firstNew.current = games.length;
    showMore();
  };
  return (
    <section id={id} class="panel" aria-label={title}>
      <h2>{title}</h2>
      {games.length ? (
        <ul ref={list} class="game-list">
          {games.map((game) => (
            <GameRow key={game.id} game={game} />
          ))}
        </ul>
      ) : (
        <p class="muted">{hasFailed ? 'This list could not be loaded.' : listing ? empty : 'Looking…'}</p>
      )}
      {listing?.hasMore && <Button onPress={more}>Show more</Button>}
    </section>
  );
}

const DATE_FORMAT = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: '2-digit',
});

function GameRow({ game }: { game: Summary }): VNode {
  const name = rulesName(game.rules);
  const others = game.seats.flatMap((holder, seat) => (holder && seat !== game.you ? [nameAt(game, seat)] : []));
  const invites = game.you === null ? !game.result && game.seats.includes(null) : isYourTurn(game);
  const alone = game.openTable && game.result ? 'Open table' : 'Nobody else';
  // The start of the code tells apart two games that are alike in all else.
  const facts = [
    standingOf(game),
    game.rated && 'Rated',
    game.you === null && invites && timeTerms(game),
    DATE_FORMAT.format(new Date(game.endedAt ?? game.updatedAt)),
    game.id.slice(0, 4),
  ];
  return (
    <li>
      <a href={gameLink(game.id)}>
        <strong>{name}</strong> <span class="company">{others.length ? `with ${listed(others)}` : alone}</span>{' '}
        <span class={classes('badge', { bright: invites })}>{badgeOf(game)}</span>{' '}
        <small class="facts">{facts.filter(Boolean).join(' · ')}</small>
      </a>
    </li>
  );
}

/** Names nobody, so that it is always short enough to be read whole. */
function badgeOf(game: AnyGame): string {
  const { you, seats, result, winners } = game;
  if (game.openTable && result) return 'Closed';
  if (you === null) return seats.includes(null) ? 'Join' : 'Watch';
  if (game.status === 'waiting') return 'Waiting';
  if (!result && seats[you]?.out) return 'You are out';
  if (!result) return game.turn === null ? 'In play' : game.turn === you ? 'Your turn' : 'Their turn';
  if (winners?.includes(you)) return 'You won';
  if (winners?.length || result.reason === 'lost') return 'You lost';
  if (seatedCount(game) < seats.length) return game.vacated?.at(-1)?.how === 'declined' ? 'Declined' : 'Called off';
  return headlineOf(game);
}

/** The seats that are taken, the viewer's place, or the score: theirs or the first seat's against the best rival's. */
function standingOf(game: Summary): string | undefined {
  if (game.openTable) {
    if (game.result) return undefined;
    const empty = game.seats.length - seatedCount(game);
    return empty ? `${counted(empty, 'empty seat')} of ${game.seats.length}` : 'Full';
  }
  if (game.status === 'waiting') {
    const declined = game.vacated?.filter(({ how }) => how === 'declined').map(nameOf) ?? [];
    return `${seatedCount(game)} of ${game.seats.length} seated${declined.length ? `, ${listed(declined)} declined` : ''}`;
  }
  const side = game.you ?? 0;
  const rank = game.ranks?.[game.you ?? -1];
  const placesOfStayers = new Set(game.ranks?.filter((_, seat) => !game.seats[seat]?.out));
  if (rank && placesOfStayers.size > 2) return `${placeName(rank)} of ${game.seats.length}`;
  const sides = game.teams ?? [...game.seats.keys()];
  const rest = game.scores?.filter((_, seat) => sides[seat] !== sides[side]);
  return rest && [game.scores?.[side], ...(rest.length ? [Math.max(...rest)] : [])].join('–');
}
