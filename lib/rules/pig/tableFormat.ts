/**
 * A row of the table is a string of chances, each as six digits of base 36. That is true to 2.3e-10, so moves that
 * differ by 1e-9 keep their order.
 */
const DIGITS = 6;
const BASE = 36;
const SCALE = BASE ** DIGITS - 1;

export function writeRow(chances: Iterable<number>): string {
  const digitsOf = (chance: number): string => Math.round(chance * SCALE).toString(BASE);
  return Array.from(chances, (chance) => digitsOf(chance).padStart(DIGITS, '0')).join('');
}

export function readRow(row: string): Float64Array {
  const chanceAt = (start: number): number => parseInt(row.slice(start, start + DIGITS), BASE) / SCALE;
  return Float64Array.from({ length: row.length / DIGITS }, (_, column) => chanceAt(column * DIGITS));
}
