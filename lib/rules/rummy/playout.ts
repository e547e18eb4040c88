import type { Seat } from '../../engine/rules.ts';
import type { Model } from './model.ts';

/** Finishes the game for both seats by rule of thumb. Neither looks at the deck or the other hand. */
export function playOut(model: Model): Seat | null {
  while (!model.isOver) {
    const playable = model.hand.thrice | (model.hand.once & model.tabled);
    if (!model.hasDrawn) draw(model);
    else if (playable) model.layDown(lowest(playable));
    else model.discard(lowest(leastUseful(model)));
  }
  return model.winner;
}

function draw(model: Model): void {
  const { hand, pile, inPile, tabled } = model;
  const top = pile[pile.length - 1] ?? 0;
  const singles = hand.once & ~hand.twice;
  const makesPair = top & singles & ~inPile.twice && singles !== top;
  if (pile.length > 1 && pilePays(model)) model.take(pile.length);
  else if (top & (hand.twice | tabled) || makesPair || model.deckSize === 0) model.take(1);
  else model.draw();
}

/** Whether the whole pile, once all that can be is laid down, leaves fewer cards than the hand has now. */
function pilePays({ hand, inPile, tabled }: Model): boolean {
  const sets = tabled | hand.thrice | inPile.thrice | (hand.twice & inPile.once) | (hand.once & inPile.twice);
  const once = (hand.once | inPile.once) & ~sets;
  const twice = (hand.twice | inPile.twice | (hand.once & inPile.once)) & ~sets;
  return count(once) + count(twice) < hand.size;
}

function count(ranks: number): number {
  let found = 0;
  for (let rest = ranks; rest; rest &= rest - 1) found++;
  return found;
}

/** Ranks that can no longer make a set go first, then single cards, and those with a card in the pile before others. */
function leastUseful({ hand, inPile }: Model): number {
  const singles = hand.once & ~hand.twice;
  return hand.once & inPile.twice || singles & inPile.once || singles || hand.once & inPile.once || hand.once;
}

function lowest(ranks: number): number {
  return ranks & -ranks;
}
