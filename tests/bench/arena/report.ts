import type { Bout, Score } from './bout.ts';

const Z_95 = 1.96;

const COLUMNS = [
  ['Game', 11],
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

/** Markdown, so that docs/bots.md can take it as it is. */
export const HEADING = [line(COLUMNS.map(([title]) => title)), line(COLUMNS.map(([, n]) => '-'.repeat(n)))].join('\n');

export function rowOf({ levels, games, options = {} }: Bout, score: Score): string {
  const { name, players, sides, wins, draws, times } = score;
  const setting = [`${players} players`, ...Object.entries(options).map(([option, value]) => `${option} ${value}`)];
  const sorted = Float64Array.from(times).sort();
  return line([
    name,
    setting.join(', '),
    levels.join(' v '),
    games.toLocaleString('en'),
    percent(wins / games),
    wilsonInterval(wins, games).map(percent).join('–'),
    percent(1 / sides),
    String(draws),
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

function line(cells: readonly string[]): string {
  return `| ${cells.map((cell, column) => cell.padEnd(COLUMNS[column]?.[1] ?? 0)).join(' | ')} |`;
}
