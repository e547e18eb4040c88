import type { VNode } from 'preact';
import { nameAt } from '../game/wording.ts';
import { rulesEntry } from '../project.ts';
import { useCalls } from '../state/calls.ts';
import { gameLink, HOME, route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { Icon } from '../ui/Icon.tsx';

/** In the header, a way to the one game that calls for the player, or else to the home page, which lists them all. */
export function Elsewhere(): VNode {
  const { turns, invitations, rematches, words } = useCalls();
  const isHome = useStore(route).page === 'home';
  const games = [...turns, ...invitations, ...rematches];
  const [game] = games;
  // A screen reader announces only what changes inside a region that was there before.
  if (!game || isHome) return <div aria-live="polite" />;

  const kind = turns.length ? 'Your turn' : invitations.length ? 'Invitation' : 'Rematch';
  const name = rulesEntry(game.rules)?.name ?? game.rules;
  const one = turns.length
    ? `Your turn in another game: ${name}`
    : `${kind} from ${nameAt(game, game.creator)}: ${name}`;
  const [label, href] = games.length > 1 ? [words.join(', '), HOME] : [one, gameLink(game.id)];
  return (
    <div aria-live="polite">
      <a class="elsewhere" href={href} title={label} aria-label={label}>
        <span class="badge bright">
          <Icon name="bell" />
          <span class="kind">{games.length > 1 ? 'For you' : turns.length ? 'Other game' : kind}</span>
          {games.length > 1 && games.length}
        </span>
      </a>
    </div>
  );
}
