import type { OwnBoard } from '../board.ts';
import { Spread } from '../cards/CardFace.tsx';
import { plainBoard } from '../plain/board.tsx';

/** All that the first load has of Hold'em. `board.tsx` takes its place when a table is opened. */
export const holdemCover: OwnBoard = { ...plainBoard, Emblem: () => <Spread cards={[4, 3]} /> };
export const tournamentCover: OwnBoard = { ...plainBoard, Emblem: () => <Spread cards={[48, 52, 4]} /> };
