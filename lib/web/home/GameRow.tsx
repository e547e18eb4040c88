import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { headlineOf, nameAt, turnOf } from '../game/wording.ts';
import { gameLink } from '../state/route.ts';
import { classes } from '../ui/classes.ts';
import { listed } from '../ui/words.ts';

export function GameRow({ game, name = game.rules }: { game: Summary; name?: string }): VNode {
  const others = game.seats.flatMap((holder, seat) => (holder && seat !== game.you ? [nameAt(game, seat)] : []));
  const invites = game.you === null ? game.seats.includes(null) : game.turn === game.you;
  return (
    <li>
      <a href={gameLink(game.id)}>
        <strong>{name}</strong>{' '}
        <span class="company">{others.length ? `with ${listed(others)}` : 'Nobody else yet'}</span>{' '}
        <span class={classes('badge', { bright: invites })}>{stateOf(game)}</span>
      </a>
    </li>
  );
}

function stateOf(game: Summary): string {
  if (game.you === null) return game.seats.includes(null) ? 'Join' : 'Watch';
  if (game.status === 'waiting') return 'Waiting';
  return game.status === 'active' ? turnOf(game) : headlineOf(game);
}
