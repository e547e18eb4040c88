import { createContext } from 'preact';

/** Gives the address of a player's page. The sandbox has none, so its seats lead nowhere. */
export const PlayerLinks = createContext<((playerId: string) => string) | null>(null);
