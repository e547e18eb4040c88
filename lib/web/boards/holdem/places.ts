// Where each seat is drawn.

export interface Place {
  /** From 0 to 1, across the table and down it. */
  readonly x: number;
  readonly y: number;
  /** Classes, which tell the styles where the seat's bet lies. */
  readonly side: string;
}

/** Clockwise from the bottom. */
const PLACES: readonly Place[] = [
  { x: 0.5, y: 1, side: 'bottom' },
  { x: 0, y: 0.77, side: 'left low' },
  { x: 0, y: 0.445, side: 'left middle' },
  { x: 0, y: 0.17, side: 'left' },
  { x: 0.32, y: 0, side: 'top' },
  { x: 0.5, y: 0, side: 'top' },
  { x: 0.68, y: 0, side: 'top' },
  { x: 1, y: 0.17, side: 'right' },
  { x: 1, y: 0.445, side: 'right middle' },
  { x: 1, y: 0.77, side: 'right low' },
];

/** The places that tables of two to nine use. Each is the same on the left as on the right. */
const USED = [
  [0, 5],
  [0, 3, 7],
  [0, 2, 5, 8],
  [0, 2, 4, 6, 8],
  [0, 1, 3, 5, 7, 9],
  [0, 1, 3, 4, 6, 7, 9],
  [0, 1, 2, 3, 5, 7, 8, 9],
  [0, 1, 2, 3, 4, 6, 7, 8, 9],
];

/** The seats in order of play, from the one at the bottom. */
export function placesOf(seats: number, bottom: number): (Place & { seat: number })[] {
  return (USED[seats - 2] ?? []).map((place, step) => ({ ...(PLACES[place] as Place), seat: (bottom + step) % seats }));
}
