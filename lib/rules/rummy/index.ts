export type { Card } from '../cards.ts';
export { check3OfAKind, checkWinnerCondition, isSetValid } from './checks.ts';
export type { RummyContract } from './contract.ts';
export {
  discardCard,
  drawAllCardsFromDiscard,
  drawCard,
  drawCardFromDiscard,
  layDownCard,
  layDownSet,
} from './moves.ts';
export { rummy } from './rules.ts';
export { getDeck, startGame, type GameState, type UserId } from './state.ts';
export type { Memory, Table } from './table.ts';
export { filterGameStateForUser, getMoves, type Button, type Buttons, type UserView } from './visibility.ts';
