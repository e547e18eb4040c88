// Where each seat is drawn. The styles know ten places round the oval, numbered clockwise from 0 at the bottom.

/** For tables of two to nine. Each is the same on the left as on the right. */
const PLACES = [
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
export function placesOf(seats: number, bottom: number): { seat: number; place: number }[] {
  return (PLACES[seats - 2] ?? []).map((place, step) => ({ seat: (bottom + step) % seats, place }));
}
