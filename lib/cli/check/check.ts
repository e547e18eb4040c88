// `parlour check`: a running stage, tried from outside as a player would.
import { createClient } from '../../client/client.ts';
import type { Client } from '../../client/methods.ts';
import { ParlourError } from '../../client/error.ts';
import type { FindRules } from '../../engine/rules.ts';
import { commitmentOf, isSeed } from '../../engine/stream.ts';
import { verifyRecord } from '../../engine/verify.ts';
import { printable } from '../lines.ts';
import { Finding, findingOf, NOT_PARLOUR, type Step } from './advice.ts';
import { giveUp, inOrderToTry, playSome, seatsFor, sitDown, type Guest, type Offer, type Trial } from './play.ts';
import { watch } from './socket.ts';

export interface CheckOptions {
  readonly findRules: FindRules;
  /** The game to play, in place of the first that the guests may. */
  readonly rules?: string;
  /** For one answer or one push. */
  readonly timeoutMs: number;
  /** Skips to the deleting of the guests. */
  readonly signal?: AbortSignal;
  print(line: string): void;
}

/** What a step found, and what later steps need of it. `skip` is for one that this stage gives no way to try. */
type Outcome<T> = readonly [mark: 'ok' | 'skip', words: string, value?: T];

interface Check extends CheckOptions {
  readonly url: string;
  readonly signal: AbortSignal;
  readonly guests: Guest[];
  /** Prints the step's line. Gives nothing if it failed. */
  step<T>(name: Step, work: () => Promise<Outcome<T>>): Promise<T | undefined>;
}

/** True if no step failed. */
export async function check(address: string, options: CheckOptions): Promise<boolean> {
  const { origin, pathname } = new URL(address);
  const url = origin + pathname.replace(/(\/v1(\/health)?)?\/*$/, '');
  const over = new AbortController();
  options.signal?.addEventListener('abort', () => over.abort());
  let isSound = true;

  async function step<T>(name: Step, work: () => Promise<Outcome<T>>): Promise<T | undefined> {
    const say = (mark: string, words: string): void =>
      options.print(`${mark.padEnd(6)}${name.padEnd(8)}${printable(words)}`);
    const isStopped = (): boolean => over.signal.aborted && name !== 'Delete';
    if (isStopped()) return undefined;
    try {
      const [mark, words, value] = await work();
      say(mark, words);
      return value;
    } catch (error) {
      if (isStopped()) return undefined;
      isSound = false;
      const { message, advice } = findingOf(error, name);
      say('FAIL', message);
      options.print(' '.repeat(14) + printable(advice));
      return undefined;
    }
  }

  const guests: Guest[] = [];
  try {
    await tryStage({ ...options, url, signal: over.signal, guests, step });
  } finally {
    over.abort();
    if (guests.length > 0) await step('Delete', () => deleteGuests(guests));
  }
  return isSound && !options.signal?.aborted;
}

async function tryStage(check: Check): Promise<void> {
  const { url, step, signal, timeoutMs } = check;
  const health = await step('Stage', async () => {
    const answer = await clientOf(check).health({ signal });
    if (answer.ok !== true || !('socketUrl' in answer)) throw new Finding("The answer is not Parlour's.", NOT_PARLOUR);
    return ['ok', `${url} answers, and reads its table.`, answer];
  });
  const offers = health && (await step('Games', () => listGames(check)));
  const guests = offers && (await step('Guests', async () => ['ok', 'Two signed up.', await signUp(check, 2)]));
  const trial = guests && (await step('Game', () => startGame(check, offers)));
  if (!trial) return;

  const { id: gameId, fairness, version: first } = trial.game;
  const watcher = await step('Socket', async () => {
    const { token } = guests[0].client;
    const opened = await watch({ url: health.socketUrl, gameId, token, timeoutMs, signal });
    return ['ok', `${health.socketUrl} sent the game.`, opened];
  });
  const hearPush = (version: number): Promise<unknown> =>
    step('Push', async () => {
      if (!watcher) return ['skip', 'There is no socket to hear it on.'];
      if (version === first) return ['skip', 'The game did not change.'];
      const advice =
        "The function that changed the game likely lacks execute-api:ManageConnections, or PARLOUR_SOCKET_ENDPOINT. See its log's faults.";
      await watcher.hears(version, new Finding(`Version ${version} was not pushed.`, advice));
      return ['ok', `The socket heard of version ${version}.`];
    });

  const moves = await step('Moves', async () => {
    const made = await playSome(trial);
    return made.length > 0 ? ['ok', `${made.length} played.`, made] : ['skip', 'No guest was soon asked to move.', []];
  });
  if (!moves) return;
  // Before anything else changes the game, since another function's push would pass for a move's.
  const moved = moves.at(-1);
  if (moved) await hearPush(moved);
  const isOver = await step('End', async () => {
    await giveUp(trial);
    const { result } = trial.game;
    return result
      ? ['ok', `The game is over (${result.reason}).`, true]
      : ['skip', 'The guests left, and it goes on.', false];
  });
  if (!moved && isOver !== undefined) await hearPush(trial.game.version);
  if (isOver) await step('Record', () => verifyGame(check, trial, fairness.commitment));
}

/** One more try gets past a cold start, and more would hide a fault. */
function clientOf({ url, timeoutMs }: Check): Client {
  // A redirect would turn a POST into a GET, and a later step would get the blame.
  const direct: typeof fetch = (input, init) => fetch(input, { ...init, redirect: 'manual' });
  return createClient({ url, timeoutMs, retries: 1, fetch: direct });
}

async function listGames(check: Check): Promise<Outcome<Offer[]>> {
  const all = inOrderToTry((await clientOf(check).rules({ signal: check.signal })).rules);
  const names = all.map(({ id }) => id).join(', ');
  if (all.length === 0) throw new Finding('No game can be started.', 'Every game of its config is retired.');
  const offers = all.filter(({ id }) => id === (check.rules ?? id));
  if (offers.length > 0) return ['ok', `It offers ${names}.`, offers];
  throw new Finding(`It offers ${names}, and not ${check.rules}.`, 'Check --rules, and which config was deployed.');
}

/** A sign-up is never cut short, since its token is the only way to delete that guest. */
async function signUp(check: Check, count: number): Promise<Trial['guests']> {
  const { guests, signal } = check;
  while (guests.length < count) {
    signal.throwIfAborted();
    const client = clientOf(check);
    const { player } = await client.signUp({ name: `Check ${guests.length + 1}` });
    guests.push({ id: player.id, client });
  }
  return guests.slice(0, count) as [Guest, ...Guest[]];
}

/** A hook may keep guests out of some games, so a refusal counts only if every game has one. */
async function startGame(check: Check, offers: readonly Offer[]): Promise<Outcome<Trial>> {
  const refusals: ParlourError[] = [];
  for (const offer of offers) {
    const guests = await signUp(check, seatsFor(offer)).catch((error: unknown) => {
      throw findingOf(error, 'Guests');
    });
    try {
      const trial = await sitDown(offer, guests, check.signal);
      const refused = offers.slice(0, refusals.length).map(({ id }) => id);
      const note = refused.length > 0 ? ` Guests were refused at ${refused.join(', ')}.` : '';
      return ['ok', `${trial.game.id} is a game of ${offer.name}, with ${trial.guests.length} seated.${note}`, trial];
    } catch (error) {
      if (!(error instanceof ParlourError && error.code === 'not-allowed')) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0];
}

async function verifyGame(check: Check, { game, guests }: Trial, commitment: string): Promise<Outcome<never>> {
  if (!game.reveal) return ['skip', 'The stage keeps it from players, with `reveal: false`.'];
  const record = await guests[0].client.record(game.id, { signal: check.signal });
  const { seed } = record.fairness;
  if (!seed || !isSeed(seed) || commitmentOf(seed) !== commitment) {
    const advice = 'Something between here and the table has changed the game or the answer.';
    throw new Finding('The seed does not match the commitment that the game began with.', advice);
  }
  if (!check.findRules(game.rules, game.rulesVersion)) {
    const lack = `Version ${game.rulesVersion} of ${game.rules} is not here: run this in the project to replay it.`;
    return ['ok', `The seed matches the commitment. ${lack}`];
  }
  const verdict = verifyRecord(record, check.findRules);
  if (verdict.verdict === 'verified')
    return ['ok', `The seed matches the commitment, and all ${record.events.length} events follow from it.`];
  throw new Finding(verdict.reason, "The stage's rules are likely not those here. Check the folder and the commit.");
}

async function deleteGuests(guests: readonly Guest[]): Promise<Outcome<never>> {
  const left: string[] = [];
  let failure: unknown;
  // In turn, since each deletion writes to the game that they share.
  for (const { id, client } of guests) {
    await client.deleteMe().catch((error: unknown) => {
      left.push(id);
      failure ??= error;
    });
  }
  if (left.length === 0) return ['ok', guests.length === 1 ? 'The guest is deleted.' : 'The guests are deleted.'];
  const { message, advice } = findingOf(failure, 'Delete');
  throw new Finding(message, `${advice} Then run \`parlour erase\` for ${left.join(' and ')}.`);
}
