import type { Game, Hint, Move } from 'parlour/client';
import { useState } from 'preact/hooks';
import type { Board } from '../boards/board.ts';
import { parlour } from '../state/session.ts';
import { useAction } from '../state/useAction.ts';
import { percent } from '../ui/words.ts';

/** A hint lasts until the game moves on. */
export function useHint({ id, version }: Game, board: Board): { ask: () => void; move?: Move; advice?: string } {
  const [given, setGiven] = useState<Hint & { version: number }>();
  const [run] = useAction();
  const ask = (): void => run(async () => setGiven({ ...(await parlour.hint(id)), version }));
  if (given?.version !== version) return { ask };

  const odds = given.winChance === undefined ? '' : ` Your chance to win is then ${percent(given.winChance)}.`;
  return { ask, move: given.move, advice: `Hint: ${board.describeMove(given.move)}.${odds}` };
}
