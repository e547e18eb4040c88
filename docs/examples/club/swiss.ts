// The Swiss system: each round pairs players who stand close, and nobody meets anyone twice.

export interface Pairing {
  /** A player who is alone has a bye. */
  players: string[];
  gameId?: string;
  /** Absent until it is decided, and null if nobody won. */
  winner?: string | null;
  noShow?: string;
}

/** Best first. A tie goes to whoever's opponents have more points, and then to whoever entered first. */
export function standings(entrants: string[], played: Pairing[]) {
  const pointsOf = (id: string) => played.filter(({ winner }) => winner === id).length;
  const rows = entrants.map((playerId) => {
    const met = played.flatMap(({ players }) => (players.includes(playerId) ? players : []));
    const opponentPoints = met.reduce((sum, id) => sum + (id === playerId ? 0 : pointsOf(id)), 0);
    return { playerId, points: pointsOf(playerId), opponentPoints };
  });
  return rows.sort((a, b) => b.points - a.points || b.opponentPoints - a.opponentPoints);
}

/** `ranked` is best first. Gives null if two would have to meet again, or one to have a second bye. */
export function pair(ranked: string[], played: Pairing[]): Pairing[] | null {
  if (ranked.length === 0) return [];
  const [best, ...others] = ranked;
  const choices = ranked.length % 2 === 1 ? ranked.toReversed().map((id) => [id]) : others.map((id) => [best, id]);
  for (const players of choices) {
    if (played.some((past) => past.players.toSorted().join() === players.toSorted().join())) continue;
    const unpaired = ranked.filter((id) => !players.includes(id));
    const rest = pair(unpaired, played);
    if (rest) return [{ players }, ...rest];
  }
  return null;
}
