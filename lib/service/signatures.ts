// What the stage signs with its secret, so that it can hand it out and know it again without storing it.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Game } from '../game/game.ts';
import { ensureKeyring, stageSecret } from '../store/keyring.ts';
import type { Context } from './context.ts';

type Parts = (string | number)[];

export async function sign({ table }: Context, parts: Parts): Promise<Buffer> {
  return hmac(await stageSecret(table), parts);
}

/**
 * Stands in for a seat. Its secret can be revoked, and so is read each time. The time is in it because the id of a
 * deleted game can come round again.
 */
export async function recordSignature({ table }: Context, { id, lobby }: Game): Promise<string> {
  const { secret, recordSecret = secret } = await ensureKeyring(table);
  return asText(hmac(recordSecret, ['record', id, lobby.createdAt]));
}

function hmac(secret: string, parts: Parts): Buffer {
  return createHmac('sha256', secret).update(JSON.stringify(parts)).digest();
}

export function asText(signature: Buffer): string {
  return signature.subarray(0, 16).toString('base64url');
}

/** How long it takes does not tell how much of a guess was right. */
export function signaturesMatch(sent: string, genuine: string): boolean {
  const [a, b] = [Buffer.from(sent), Buffer.from(genuine)];
  return a.length === b.length && timingSafeEqual(a, b);
}
