import type { AnyRulesId } from 'parlour/client';
import { basicRummyBoard } from './basic-rummy/board.tsx';
import type { Board } from './board.ts';
import { ginRummyBoard } from './gin-rummy/board.tsx';
import { pigBoard } from './pig/board.tsx';
import { plainBoard } from './plain/board.tsx';
import { rummyBoard } from './rummy/board.tsx';

/** Those of the built-in games. A project's own are named in its config. */
const boards: { [R in AnyRulesId]?: Board<R> } = {
  pig: pigBoard,
  rummy: rummyBoard,
  'basic-rummy': basicRummyBoard,
  'gin-rummy': ginRummyBoard,
};

/** The caller gives a board only games of the rules that it asked for, which the types cannot follow. */
export function boardFor(rules: AnyRulesId): Board {
  return (boards[rules] as Board | undefined) ?? plainBoard;
}
