import type { VNode } from 'preact';
import { nameAt } from '../game/wording.ts';
import { rulesName } from '../project.ts';
import { useAttention } from '../state/attention.ts';
import { gameLink, HOME, route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { Icon } from '../ui/Icon.tsx';

/** In the header, a way to the one game that needs the player, or else to the home page, which lists them all. */
export function Elsewhere(): VNode {
  const { turns, invitations, rematches, words } = useAttention();
  const isHome = useStore(route).page === 'home';
  const games = [...turns, ...invitations, ...rematches];
  const [game] = games;
  // A screen reader announces only what changes inside a region that was there before.
  if (!game || isHome) return <div aria-live="polite" />;

  const count = games.length > 1 && `${games.length} `;
  const kind = count ? 'for you' : turns.length ? 'Other game' : invitations.length ? 'Invitation' : 'Rematch';
  const name = rulesName(game.rules);
  const one = turns.length ? `: your turn in ${name}` : ` from ${nameAt(game, game.creator)}: ${name}`;
  // It begins with the words that are seen, by which a person may call it.
  const [label, href] = count ? [`${count}${kind}: ${words.join(', ')}`, HOME] : [kind + one, gameLink(game.id)];
  return (
    <div aria-live="polite">
      <a class="elsewhere" href={href} title={label} aria-label={label}>
        <span class="badge bright">
          <Icon name="bell" />
          {count}
          <span class="kind">{kind}</span>
        </span>
      </a>
    </div>
  );
}
