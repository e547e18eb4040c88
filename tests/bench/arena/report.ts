import type { Bout, Score } from './bout.ts';
import type { Winnings } from './holdem.ts';

const Z_95 = 1.96;

const COLUMNS = [
  ['Game', 18],
  ['Setting', 31],
  ['Levels', 13],
  ['Games', 6],
  ['Wins', 5],
  ['95% interval', 13],
  ['Even', 5],
  ['Draws', 5],
  ['Median ms', 9],
  ['Worst ms', 8],
] as const;

const CHIPS_COLUMNS = [
  ...COLUMNS.slice(0, 3),
  ['Hands', 7],
  ['Big blinds per 100', 18],
  ['95% interval', 16],
  ...COLUMNS.slice(-2),
] as const;

type Columns = readonly (readonly [title: string, width: number])[];

/** A table in Markdown. */
export const HEADING = headingOf(COLUMNS);
export const CHIPS_HEADING = headingOf(CHIPS_COLUMNS);

export function rowOf(bout: Bout, score: Score): string {
  const { games } = bout;
  const { sides, wins, draws } = score;
  return row(COLUMNS, bout, score, [
    games.toLocaleString('en'),
    percent(wins / games),
    wilsonInterval(wins, games).map(percent).join('–'),
    percent(1 / sides),
    String(draws),
  ]);
}

export function chipsRowOf(bout: Bout, winnings: Winnings): string {
  return row(CHIPS_COLUMNS, bout, winnings, [
    whole(bout.games * winnings.players),
    whole(winnings.rate),
    intervalOf(winnings).map(whole).join(' to '),
  ]);
}

export function intervalOf({ rate, error }: Winnings): number[] {
  return [rate - Z_95 * error, rate + Z_95 * error];
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString('en');
}

function row(
  columns: Columns,
  { levels, options = {} }: Bout,
  { name, players, times }: Score | Winnings,
  results: string[],
): string {
  const setting = [`${players} players`, ...Object.entries(options).map(([option, value]) => `${option} ${value}`)];
  const sorted = Float64Array.from(times).sort();
  return line(columns, [
    name,
    setting.join(', '),
    levels.join(' v '),
    ...results,
    (sorted[sorted.length >> 1] ?? 0).toFixed(3),
    (sorted.at(-1) ?? 0).toFixed(1),
  ]);
}

/** Unlike the usual normal interval, it stays within 0 and 1 and holds for few games. */
function wilsonInterval(wins: number, games: number): number[] {
  const centre = wins + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((wins * (games - wins)) / games + Z_95 ** 2 / 4);
  return [centre - spread, centre + spread].map((end) => Math.max(0, end) / (games + Z_95 ** 2));
}

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

function headingOf(columns: Columns): string {
  const [titles, rules] = [columns.map(([title]) => title), columns.map(([, width]) => '-'.repeat(width))];
  return `${line(columns, titles)}\n${line(columns, rules)}`;
}

function line(columns: Columns, cells: readonly string[]): string {
  return `| ${cells.map((cell, column) => cell.padEnd(columns[column]?.[1] ?? 0)).join(' | ')} |`;
}
