// `parlour/board`: what a game's own board is made of. Nothing here may reach the server or the page as it loads.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- It lets an author's board import styles and pictures.
/// <reference path="./assets.d.ts" preserve="true" />
export type {
  AnyGame,
  AsideProps,
  Game,
  GameEvent,
  Move,
  MoveEvent,
  OwnBoard as Board,
  Rule,
  SceneProps,
  Started,
  Story,
  SurfaceProps,
  View,
  Who,
} from './boards/board.ts';
export { sorted, type CardLike } from './boards/cards/card.ts';
export { BlankCard, CardBack, CardFace, Spread, Suit } from './boards/cards/CardFace.tsx';
export { Countdown } from './boards/pieces/Countdown.tsx';
export { Dice, Die } from './boards/pieces/dice.tsx';
export { Hand } from './boards/pieces/Hand.tsx';
export { Pile } from './boards/pieces/Pile.tsx';
export { RoundOver } from './boards/pieces/RoundOver.tsx';
export { Centre, Moves, Opponents, Prompt, Seats, Trick } from './boards/pieces/table.tsx';
export { useSelection } from './boards/pieces/useSelection.ts';
export { useTimeLeft } from './boards/pieces/useTimeLeft.ts';
export { Presence } from './boards/Presence.tsx';
export { Seat, SeatName } from './boards/Seat.tsx';
export { seatedAt } from './game/holders.ts';
export { nameAt } from './game/wording.ts';
export { Avatar, seatColour } from './ui/Avatar.tsx';
export { Button } from './ui/Button.tsx';
export { classes } from './ui/classes.ts';
export { Dialog } from './ui/Dialog.tsx';
export { capitalised, counted, duration, listed } from './ui/words.ts';
