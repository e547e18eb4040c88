import type { VNode } from 'preact';
import { leaderboardLink } from '../state/route.ts';
import { useOwnProfile } from './profiles.ts';
import './players.css';

/** The way to a game's leaderboard, after the player's own rating if they have one. */
export function RatingLink({ rules }: { rules: string }): VNode {
  const own = useOwnProfile()?.ratings[rules];
  return (
    <p class="rating-link">
      {own && (
        <span>
          Your rating <strong>{own.rating}</strong>
        </span>
      )}{' '}
      <a href={leaderboardLink(rules)}>Leaderboard</a>
    </p>
  );
}
