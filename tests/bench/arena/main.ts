import { InvalidArgumentError, program } from 'commander';
import { getDotPath, isValiError } from 'valibot';
import { findConfig } from '../../../lib/build/places.ts';
import { loadProject } from '../../../lib/build/project.ts';
import { catalogueOf, type Catalogue } from '../../../lib/engine/catalogue.ts';
import { isOpenTable, LEVELS } from '../../../lib/engine/setup.ts';
import builtIn from '../../../parlour.config.ts';
import { fight, type Bout } from './bout.ts';
import { cpuTime } from './cpuTime.ts';
import { FIXED_PLAYERS, isForChips, playForChips } from './holdem.ts';
import { LINEUP } from './lineup.ts';
import { CHIPS_HEADING, chipsRowOf, HEADING, rowOf } from './report.ts';

const DEFAULT_GAMES = 1000;

const { seed, config, cpu, ...chosen } = program
  .name('npm run arena --')
  .description('Plays bot levels against each other. With no flags it plays the bouts of docs/arena.md.')
  .option('--config <file>', 'the games of this config, and not the built-in ones')
  .option('--game <id>', 'only this game')
  .option('--levels <a,b>', 'one bout: a challenger of level a against a table of level b', parseLevels)
  .option('--players <n>', 'one bout, with this many seats', parseCount)
  .option('--options <name=value,...>', "one bout, with these of the game's options", parseOptions)
  .option('--games <n>', `games, or deals of holdem, in each bout (${DEFAULT_GAMES} in a bout of your own)`, parseCount)
  .option('--seed <text>', 'another seed plays other games', 'arena')
  .option('--cpu', 'time decisions by CPU time, which other work disturbs less')
  .parse()
  .opts<Partial<Bout> & { seed: string; config?: string; cpu?: boolean }>();

try {
  const catalogue = catalogueOf(config ? (await loadProject(findConfig(config))).config : builtIn);
  const arena = { catalogue, seed, clock: cpu ? cpuTime : () => performance.now() };
  const bouts = boutsOf(catalogue, config ? [] : LINEUP, chosen);
  let shown;
  for (const [index, bout] of bouts.entries()) {
    const heading = isForChips(bout) ? CHIPS_HEADING : HEADING;
    if (heading !== shown) console.log(shown ? `\n${heading}` : heading);
    shown = heading;
    const label = `Bout ${index + 1} of ${bouts.length}, ${bout.game}, ${bout.levels.join(' v ')}`;
    const onGame = progress(label, bout.games);
    console.log(
      isForChips(bout) ? chipsRowOf(bout, playForChips(bout, arena, onGame)) : rowOf(bout, fight(bout, arena, onGame)),
    );
  }
} catch (error) {
  const option = isValiError(error) ? `option "${getDotPath(error.issues[0])}": ` : '';
  program.error(`error: ${option}${(error as Error).message}`);
}

function boutsOf({ ids, findBots, findRules }: Catalogue, lineup: readonly Bout[], flags: Partial<Bout>): Bout[] {
  const withBots = ids.filter((id) => findBots(id));
  const fixed = flags.levels?.find((name) => Object.hasOwn(FIXED_PLAYERS, name));
  if (fixed && !isForChips(flags)) throw new Error(`"${fixed}" plays only with --game holdem.`);
  const canBeJudged = (game: string) => isForChips({ game }) || !isOpenTable(findRules(game)!);
  const wanted = withBots.filter((id) => (flags.game ? id === flags.game : canBeJudged(id)));
  if (wanted.length === 0) throw new Error(`The games that have bots are: ${withBots.join(', ') || 'none'}.`);
  const listed = lineup.filter(({ game }) => wanted.includes(game)).map((bout) => ({ ...bout, ...flags }));
  if (listed.length > 0 && !flags.levels && !flags.players && !flags.options) return listed;
  return wanted.map((game) => ({ game, levels: ['hard', 'medium'], games: DEFAULT_GAMES, ...flags }));
}

/** One line that rewrites itself on a terminal, and a line now and then in a log. */
function progress(label: string, games: number): (played: number) => void {
  const { isTTY } = process.stderr;
  const clearLine = '\r\x1b[K';
  let shownAt = performance.now();
  return (played) => {
    if (played === games) {
      if (isTTY) process.stderr.write(clearLine);
    } else if (performance.now() - shownAt > (isTTY ? 100 : 10_000)) {
      shownAt = performance.now();
      const text = `${label}: ${played} of ${games} games`;
      process.stderr.write(isTTY ? clearLine + text : `${text}\n`);
    }
  };
}

function parseLevels(text: string): Bout['levels'] {
  const fixed = Object.keys(FIXED_PLAYERS);
  const levels = text
    .split(',')
    .map((word) => [...LEVELS, ...fixed].find((level) => level === word.trim().toLowerCase()));
  const [challenger, others] = levels;
  if (challenger && others && levels.length === 2) return [challenger, others];
  throw new InvalidArgumentError(
    `Name two of ${LEVELS.join(', ')}, as in hard,easy. Hold'em also has ${fixed.join(', ')}.`,
  );
}

function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

function parseOptions(text: string): Record<string, unknown> {
  const pairs = text.split(',').map((pair) => {
    const [name, value] = pair.split('=').map((part) => part.trim());
    if (!name || !value) throw new InvalidArgumentError('Write them as in target=50,dice=2.');
    return [name, /^(-?\d+(\.\d+)?|true|false)$/.test(value) ? JSON.parse(value) : value];
  });
  return Object.fromEntries(pairs);
}
