import type { GameEvent, View } from 'parlour/client';

export function advance(view: View<'pig'>, event: GameEvent<'pig'>): View<'pig'> {
  const players = view.players.map((player, seat) => {
    if (seat !== event.seat) return player;
    const scoreTotal = 'scoreTotal' in event ? event.scoreTotal : player.scoreTotal;
    return { scoreTotal, turnTotal: event.type === 'roll' ? event.turnTotal : 0 };
  });
  return { players, lastRoll: event.type === 'roll' ? event.dice : view.lastRoll };
}
