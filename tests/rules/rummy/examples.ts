import { CARD_IDS, cardOf } from '../../../lib/rules/cards.ts';

export const HOST = 1;
export const GUEST = 2;

function frozen(value) {
  if (typeof value === 'object') Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** A full deck and empty hands and piles, but for the changes. Frozen, so a function that writes to it throws. */
export function game(changes = {}) {
  const fresh = { deck: CARD_IDS.map(cardOf), host: HOST, guest: GUEST, discard: [], drop_pile: [], hands: [[], []] };
  return frozen(structuredClone({ ...fresh, finished: false, ...changes }));
}

export const holding = (hand, changes = {}) => game({ hands: [hand, []], ...changes });
