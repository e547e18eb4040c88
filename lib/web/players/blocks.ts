// Whom the player has blocked. The server keeps that, and this is its latest word.
import type { Player } from 'parlour/client';
import { nameOf } from '../game/wording.ts';
import { act } from '../state/actions.ts';
import { confirmation, hasCode } from '../state/errors.ts';
import { asPlayer, parlour, token } from '../state/session.ts';
import { createStore, useStore } from '../state/store.ts';
import { readStored, writeStored } from '../state/stored.ts';
import { usePolled } from '../state/usePolled.ts';

const blocked = createStore<readonly Player[] | undefined>(undefined);
token.subscribe(() => blocked.set(undefined));

async function loadBlocked(): Promise<void> {
  const asked = token.get();
  const players = asked ? (await parlour.blocks()).players : [];
  if (token.get() === asked) blocked.set(players);
}

/** The latest first. Undefined until they are known. */
export function useBlocked(): readonly Player[] | undefined {
  usePolled(loadBlocked, 'your blocks');
  return useStore(blocked);
}

export const blockingKey = ({ id }: Player): string => `block ${id}`;

export function setBlocked(player: Player, isBlocked: boolean): void {
  act(blockingKey(player), {
    what: `your request to ${isBlocked ? 'block' : 'unblock'}`,
    async send(signal) {
      await asPlayer(() => parlour[isBlocked ? 'block' : 'unblock'](player.id, { signal }));
      await loadBlocked();
    },
    done: () => confirmation.set(`${nameOf(player)} is ${isBlocked ? 'blocked' : 'no longer blocked'}.`),
  });
}

/**
 * An earlier release kept a list of muted players in the browser. Each leaves it once the server has answered for them,
 * so whatever an outage or a quota holds up is tried again when the page next loads.
 */
export async function blockMutedPlayers(): Promise<void> {
  const muted = readStored('muted')?.split(' ').filter(Boolean) ?? [];
  for (const [index, id] of muted.entries()) {
    if (!token.get()) return;
    try {
      await parlour.block(id);
      confirmation.set('The players whom you had muted are now blocked. Your page lists them.');
    } catch (error) {
      if (!hasCode(error, 'not-found', 'invalid-request')) return;
    }
    writeStored('muted', muted.slice(index + 1).join(' ') || undefined);
  }
  if (muted.length > 0) await loadBlocked().catch(() => {});
}
