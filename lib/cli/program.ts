// The commands and their flags. The manual's list of them is generated from here.
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { findConfig, OWN_CONFIG } from '../build/places.ts';
import { catalogueOf, type Config } from '../engine/catalogue.ts';
import { DATA_FOLDER, forgetAwsAccount, LOOPBACK, StartFailure } from '../local/startup.ts';
import type { OperatorFlags } from './operate.ts';
import type { RotateFlags } from './rotateKeys.ts';
import type { ServeFlags } from './serve.ts';

const USAGE_ERROR = 2;

function endpoint(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give a URL such as http://127.0.0.1:8000.');
}

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 600) return Number(text);
  throw new InvalidArgumentError('Give a number above 0, and up to 600.');
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** An unset shell variable must not come to mean every address, or the current folder. */
function filled(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It cannot be empty.');
}

/** The package's own config is compiled into this command already. */
async function loadConfig(named?: string): Promise<Config> {
  const file = findConfig(named);
  if (file === OWN_CONFIG) return (await import('../../parlour.config.ts')).default;
  const { loadProject } = await import('../build/project.ts');
  return (await loadProject(file)).config;
}

export function fail(error: unknown, exitCode: number): never {
  if (!(error instanceof StartFailure)) throw error;
  console.error(`parlour: ${error.message}`);
  process.exit(exitCode);
}

const configOption = new Option('--config <file>', 'your config, in place of ./parlour.config.ts').argParser(filled);

export const program = new Command('parlour')
  .description('A serverless backend for turn-based card and dice games.')
  .version(manifest.version)
  .configureOutput({
    outputError: (text, write) => write(`parlour: ${text.replace('error: ', '').trim().replaceAll('\n', ' ')}\n`),
  })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_ERROR));

// Each command is loaded when it is run, so that none waits for another's dependencies.

program
  .command('init')
  .description('start a project in this folder, with a small game and its tests; it overwrites nothing')
  .action(async () => (await import('./init.ts')).init());

program
  .command('serve')
  .description('run the whole backend on this machine')
  .addOption(configOption)
  .option('--dev', 'reload the games and boards on each save, and add the sandbox')
  .option('--port <number>', 'for HTTP and WebSocket', wholeNumber(1, 65535), 3000)
  .option('--host <address>', 'where to listen; 0.0.0.0 opens the port to your network', filled, LOOPBACK)
  .option('--data <folder>', "the embedded database's folder", filled, DATA_FOLDER)
  .option('--dynamodb <url>', 'use this DynamoDB endpoint instead, creating the table if it is missing', endpoint)
  .option(
    '--trust-proxy <addresses>',
    'believe X-Forwarded-For from these addresses or ranges too, with commas between',
    filled,
  )
  .option('--quotas', 'enforce the sign-up and new-game quotas, as a deployed stage does')
  .action(async (flags: ServeFlags) => {
    const { serve } = await import('./serve.ts');
    await serve(flags, loadConfig);
    process.exit(0);
  });

program
  .command('lock')
  .description('check that no version of the rules has changed, and add new versions to parlour.lock')
  .addOption(configOption)
  .option('--forget <game@version...>', 'accept that these have changed or gone, because no stage holds their games')
  .action(async (flags: { config?: string; forget?: string[] }) => {
    const { loadProject } = await import('../build/project.ts');
    const { updateLock } = await import('../build/lock/lock.ts');
    const file = findConfig(flags.config);
    if (file === OWN_CONFIG) console.log('There is no config of yours here, so these are the built-in games.');
    const news = updateLock(await loadProject(file), '.', flags.forget);
    console.log(news.join('\n') || 'The locked games replay as before.');
  });

program
  .command('client')
  .description("write a package for frontends: the client and React's hooks, typed for your games and routes")
  .requiredOption('--out <folder>', 'where to write it', filled)
  .addOption(configOption)
  .action(async (flags: { out: string; config?: string }) => {
    const { writeClient } = await import('./client.ts');
    await writeClient(findConfig(flags.config), flags.out);
  });

program
  .command('verify')
  .description("check a finished game's dice, cards and result, from its Record: a file, a URL or -")
  .argument('<file>', "a game's Record: a file, - for standard input, or a URL")
  .addOption(configOption)
  .action(async (source: string, flags: { config?: string }) => {
    // An exit code of 1 would say that the Record is false.
    const config = await loadConfig(flags.config).catch((error: unknown) => fail(error, USAGE_ERROR));
    const { verify } = await import('./verify.ts');
    process.exitCode = await verify(source, catalogueOf(config).findRules);
  });

program
  .command('check')
  .description('try a running stage from outside: sign up, play, hear a push, verify the Record and delete the guests')
  .argument('<url>', "the stage's HTTP address", endpoint)
  .addOption(configOption)
  .option('--rules <id>', 'the game to play, in place of the first that a guest may', filled)
  .option('--timeout <seconds>', 'how long to wait for an answer or a push', seconds, 15)
  .action(async (url: string, { config, rules, timeout }: { config?: string; rules?: string; timeout: number }) => {
    const { findRules } = catalogueOf(await loadConfig(config));
    const { check } = await import('./check/check.ts');
    const stop = new AbortController();
    // npm passes on a Ctrl-C that has come here already, so a second signal must not end the deleting either.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
    const options = { findRules, rules, timeoutMs: Math.ceil(timeout * 1000), signal: stop.signal, print: console.log };
    process.exit((await check(url, options)) ? 0 : 1);
  });

program
  .command('rotate-keys')
  .description('sign new guest tokens with a fresh key, using your AWS credentials and region')
  .requiredOption('--table <name>', "the stage's table", filled)
  .option('--dynamodb <url>', 'a local DynamoDB endpoint, in place of AWS', endpoint)
  .option('--revoke', 'also drop the earlier keys, so that every guest loses their account')
  .option('-y, --yes', 'do not ask first')
  .action(async (flags: RotateFlags) => {
    if (flags.dynamodb) forgetAwsAccount();
    const { rotateKeys } = await import('./rotateKeys.ts');
    // A terminal that has been asked would keep the process alive.
    process.exit(await rotateKeys(flags));
  });

type Operations = typeof import('./games.ts') & typeof import('./players.ts') & typeof import('./moderation.ts');

function operatorCommand(name: keyof Operations, subjects = ''): Command {
  return program
    .command(`${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)} ${subjects}`)
    .option('--table <name>', "a deployed stage's table, reached with your AWS credentials and region", filled)
    .option('--dynamodb <url>', "a running local server's Database address, in place of AWS", endpoint)
    .addOption(new Option('--data <folder>', "a stopped server's data folder").argParser(filled).conflicts('dynamodb'))
    .addOption(configOption)
    .option('--json', 'print JSON')
    .action(async function (this: Command) {
      const flags = this.opts<OperatorFlags>();
      if (!(flags.table ?? flags.dynamodb ?? flags.data)) this.error('Give --table, --dynamodb or --data.');
      const config = await loadConfig(flags.config);
      const { operate } = await import('./operate.ts');
      const commands = {
        ...(await import('./games.ts')),
        ...(await import('./players.ts')),
        ...(await import('./moderation.ts')),
      };
      await operate(commands[name], this.args, flags, catalogueOf(config));
      // A terminal that has been asked would keep the process alive.
      process.exit(0);
    });
}

operatorCommand('inspect', '<game>')
  .description("show a game's settings, seats, timers, events, chat and pending notices, or why it does not load")
  .option('--reveal', 'also show its seed, its hidden state and its seat options');

operatorCommand('record', '<game>').description(
  "print a finished game's Record, even one that its players may not have",
);

for (const command of [
  operatorCommand('reports')
    .description("list players' open reports with their messages, the newest first")
    .option('--closed', 'list the closed ones instead')
    .addOption(new Option('--close <id>', 'close one').conflicts(['closed', 'limit', 'cursor']))
    // It asks nothing, but comes in a script after commands that do.
    .addOption(new Option('-y, --yes').hideHelp()),
  operatorCommand('players', '<name>').description('find players by the start of a name, in any case'),
]) {
  command
    .option('--limit <number>', 'how many to list: up to 100, and 20 unless given', wholeNumber(1, 100))
    .option('--cursor <cursor>', 'from the last line of the page before');
}

for (const command of [
  operatorCommand('silence', '<player>')
    .description('keep a player out of chat')
    .requiredOption('--days <number>', 'from now; 0 lets them chat again', wholeNumber(0, 3650)),
  operatorCommand('rename', '<player> [name]')
    .description('give a player a name that they cannot change')
    .option('--unlock', 'in place of a name: let them choose their own again')
    .hook('preAction', (command) => {
      if (command.args.length > 1 === Boolean(command.opts().unlock)) command.error('Give either a name or --unlock.');
    }),
  operatorCommand('deleteMessage', '<game>')
    .description("delete a message of a game's chat")
    .argument('<number>', 'as reports and inspect show it', wholeNumber(1, 1000)),
  operatorCommand('end', '<game>').description(
    'abandon a game, or delete it if it does not load; players leave an open table with their scores',
  ),
  operatorCommand('ban', '<player>').description('take a player out of their games and keep them out'),
  operatorCommand('unban', '<player>').description('let a banned player play again'),
  operatorCommand('erase', '<player>').description("delete a player's data for good"),
]) {
  command.option('-y, --yes', 'do not ask first');
}
