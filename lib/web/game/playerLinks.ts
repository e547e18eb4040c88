import { createContext } from 'preact';
import type { PlayerName } from '../players/PlayerName.tsx';

/** What makes a name lead to its player. The page hands it in, since a board's parts must load with no page. */
export const PlayerLinks = createContext<typeof PlayerName | null>(null);
