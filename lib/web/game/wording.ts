import type { GameEvent, Summary } from 'parlour/client';
import type { Board } from '../boards/board.ts';

/** "You", or a name. One that could be taken for another's, such as a second "Easy bot", gets its seat's number. */
export function nameAt({ seats, you }: Pick<Summary, 'seats' | 'you'>, seat: number | null): string {
  if (seat === null) return 'Nobody';
  if (seat === you) return 'You';
  const name = seats[seat]?.name ?? 'Open seat';
  const isShared = seats.some((holder, other) => other !== seat && other !== you && holder?.name === name);
  return isShared || name.toLowerCase() === 'you' ? `${name} ${seat + 1}` : name;
}

export function turnOf(game: Summary): string {
  return game.turn === game.you ? 'Your turn' : `${nameAt(game, game.turn)}’s turn`;
}

export function headlineOf(game: Summary): string {
  const winner = game.result?.winner ?? null;
  if (winner !== null) return `${nameAt(game, winner)} won`;
  return game.result?.reason === 'abandoned' ? 'Abandoned' : 'A draw';
}

/** A line of the log. Comings and goings have none, because seats are renumbered when a game starts early. */
export function lineFor(event: GameEvent, game: Summary, board: Board): string | null {
  const who = nameAt(game, event.seat);
  switch (event.type) {
    case 'join':
    case 'leave':
      return null;
    case 'start':
      return 'The game began.';
    case 'resign':
      return `${who} resigned.`;
    case 'timeout':
      return `${who} ran out of time.`;
    case 'abandon':
      return 'The game was abandoned.';
    case 'rematch':
      return `${who} asked for a rematch.`;
    default:
      return board.describeEvent(event, (seat) => nameAt(game, seat));
  }
}
