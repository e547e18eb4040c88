// The board of any game that has none of its own. It knows only what the API says of every game.
import { deferred } from '../../ui/deferred.tsx';
import { Icon } from '../../ui/Icon.tsx';
import type { Board } from '../board.ts';
import { plainInterlude } from './interlude.tsx';
import { describeEvent, describeMove } from './wording.ts';
import './plain.css';

export const plainBoard: Board = {
  Surface: deferred((parts: { PlainSurface: Board['Surface'] }) => parts.PlainSurface),
  Emblem: () => <Icon name="die" />,
  chance: 'the game',
  describeEvent,
  describeMove,
  interlude: plainInterlude,
};
