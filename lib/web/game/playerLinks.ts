import { createContext } from 'preact';

/** Whether names lead to their players. The sandbox has none, so its seats lead nowhere. */
export const PlayerLinks = createContext(false);
