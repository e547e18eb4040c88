/** This player's share in a game's randomness. Unlike `randomUUID`, `getRandomValues` also works over plain HTTP. */
export function newNonce(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
