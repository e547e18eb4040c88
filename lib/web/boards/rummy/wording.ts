import type { GameEvent } from 'parlour/client';
import type { Started, Who } from '../board.ts';

export function explainEnd({ view, result }: Started<'rummy'>, { seat }: GameEvent<'rummy'>, who: Who): string {
  if (result?.reason === 'stalemate') {
    const outcome = result.winner === null ? 'the hands are the same size' : 'the smaller hand wins';
    return `Ten turns passed with no draw from the deck and no lay-down, and ${outcome}.`;
  }
  const held = view.hand_counts[seat ?? 0];
  if (held === 0) return `${who(seat)} laid down every card.`;
  if (held === 1)
    return `${who(seat)} laid down all but one card. That one counts as the discard, so the game is over.`;
  return 'Nothing was left to draw, and the smaller hand wins.';
}
