import type { Player } from 'parlour/client';
import type { ComponentProps, VNode } from 'preact';
import { playerLink, route } from '../state/route.ts';
import { createStore } from '../state/store.ts';

type Props = Pick<ComponentProps<'a'>, 'class' | 'title' | 'tabIndex' | 'children'> & { player: Player };

/** The player whose card is open, under the name by which the page shows them. */
export const shownPlayer = createStore<Player | null>(null);
route.subscribe(() => shownPlayer.set(null));

/** A link to a player's page. A plain press opens their card instead, so that nobody leaves a table whose clock runs. */
export function PlayerName({ player, ...link }: Props): VNode {
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    shownPlayer.set(player);
  };
  return <a {...link} href={playerLink(player.id)} aria-haspopup="dialog" onClick={open} />;
}
