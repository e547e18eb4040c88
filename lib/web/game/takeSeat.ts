import type { Game } from 'parlour/client';
import { newNonce } from '../state/nonce.ts';
import { asPlayer, parlour } from '../state/session.ts';

export function takeSeat(id: string): Promise<Game> {
  return asPlayer(() => parlour.joinGame(id, { nonce: newNonce() }));
}
