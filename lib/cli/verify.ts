import { createReadStream } from 'node:fs';
import { decodeText } from '../api/input.ts';
import { MAX_EVENTS } from '../engine/advance.ts';
import { undoableMoves } from '../engine/contract.ts';
import type { GameEvent } from '../engine/event.ts';
import type { FindRules, Reason, Rules } from '../engine/rules.ts';
import { verifyRecord, type Verdict } from '../engine/verify.ts';
import { readGameId } from '../service/ids.ts';
import { counted, printable } from './lines.ts';
import { describeStay, staysIn } from './stays.ts';

const EXIT_CODES = { verified: 0, mismatch: 1, unreadable: 2 };

/** A card game that reaches the move limit has under half of each. */
const LIMITS = { objects: 10 * MAX_EVENTS, keys: 20 * MAX_EVENTS, values: 50 * MAX_EVENTS };

const MAX_BYTES = 16 * 1024 * 1024;
const MAX_PROBLEM_BYTES = 64 * 1024;
const FETCH_MS = 30_000;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

const ENDINGS: Record<Reason, string> = {
  won: '',
  lost: ': the players lost together',
  stalemate: ' by stalemate',
  resigned: ' by resignation',
  timeout: ' on time',
  abandoned: ': the game was abandoned',
  'move-limit': ': the game reached the move limit',
  closed: ': the table closed',
};

const KEPT_SEED =
  'This game was made with `reveal: false`, so its seed and its Record are kept from players and spectators. ' +
  'Once it is over, its operator can check it: parlour record GAME --table NAME | parlour verify -';

const TIME_KINDS = {
  timer: ['timer', 'that fired'],
  timedOut: ['move', 'played by the clock'],
  undo: ['move', 'taken back'],
} as const;

/** `parlour verify`. Gives the exit code. */
export async function verify(source: string, findRules: FindRules): Promise<number> {
  const verdict = await judge(source, findRules);
  if (verdict.verdict === 'verified') for (const line of outcomeOf(verdict)) console.log(printable(line));
  else console.error(printable(`${verdict.verdict === 'mismatch' ? 'Not verified. ' : ''}${verdict.reason}`));
  return EXIT_CODES[verdict.verdict];
}

async function judge(source: string, findRules: FindRules): Promise<Verdict> {
  let data: unknown;
  try {
    data = parse(await readSource(source));
  } catch (error) {
    return { verdict: 'unreadable', reason: (error as Error).message };
  }
  return verifyRecord(data, findRules);
}

function parse(bytes: Uint8Array): unknown {
  const text = decodeText(bytes)?.trim();
  if (text === undefined) throw new Error('This is not a Record: it is not text in UTF-8 or UTF-16.');
  if (text === '') throw new Error('This is not a Record: it is empty.');
  checkSize(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`This is not a Record: it is not valid JSON (${(cause as Error).message}).`, { cause });
  }
}

/** Three bytes of JSON can take a hundred once parsed, so a limit on bytes alone does not bound the memory. */
function checkSize(json: string): void {
  const counts = { objects: 0, keys: 0, values: 0 };
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (character === '\\') at++;
    else if (inString) continue;
    else if (character === '{') counts.objects++;
    else if (character === ':') counts.keys++;
    else if (character === '[' || character === ',') counts.values++;
  }
  for (const kind of ['objects', 'keys', 'values'] as const) {
    if (counts[kind] <= LIMITS[kind]) continue;
    throw new Error(`This is not a Record: it has over ${LIMITS[kind].toLocaleString('en')} ${kind}.`);
  }
}

function outcomeOf({ record, match: { setup, position } }: Verdict & { verdict: 'verified' }): string[] {
  const { winner, reason } = record.result;
  const winners = record.winners ?? (winner === null ? [] : [winner]);
  const names = winners.map((seat) => `${record.seats[seat]?.name} (seat ${seat})`);
  const who = new Intl.ListFormat('en-GB').format(names) || 'Nobody';
  const scores = position.state === null ? undefined : setup.rules.scores?.(position.state);
  const ending = position.holders
    ? [...staysIn(record.events).map(describeStay), `Nobody is left${ENDINGS[reason]}.`]
    : [`${who} won${ENDINGS[reason]}.${scores ? ` Scores: ${scores.join(', ')}.` : ''}`];
  return [
    `Verified: ${setup.rules.contract.name} game ${record.id}.`,
    `The seed matches the commitment ${record.fairness.commitment}, and all ${record.events.length} events follow from it.`,
    ...timeEventsIn(record.events, setup.rules),
    ...ending,
  ];
}

function timeEventsIn(events: readonly GameEvent[], rules: Rules): string[] {
  const kinds = events.map((event) => timeKindOf(event, rules));
  const counts = Object.entries(TIME_KINDS).flatMap(([kind, [noun, rest]]) => {
    const count = kinds.filter((each) => each === kind).length;
    return count === 0 ? [] : `${counted(count, noun)} ${rest}`;
  });
  if (counts.length === 0) return [];
  return [`They include ${new Intl.ListFormat('en-GB').format(counts)}. Times are not checked.`];
}

/** It takes the rules, since a game that does not use `undo` or `timedOut` may mean something else by them. */
export function timeKindOf(event: GameEvent, { contract, defaultMove }: Rules): keyof typeof TIME_KINDS | undefined {
  if (Object.hasOwn(contract.timers ?? {}, event.type)) return 'timer';
  if (event.type === 'undo' && undoableMoves(contract).length > 0) return 'undo';
  return defaultMove && 'timedOut' in event ? 'timedOut' : undefined;
}

/** Reads a file, standard input (`-`) or a URL. Throws an error whose message is fit to print. */
async function readSource(source: string): Promise<Uint8Array> {
  if (/^https?:\/\//i.test(source)) return download(source);
  try {
    return await readAll(source === '-' ? process.stdin : createReadStream(source));
  } catch (error) {
    const fault = FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''];
    throw fault ? new Error(`Cannot read ${source}: ${fault}.`) : error;
  }
}

async function download(address: string): Promise<Uint8Array> {
  let response: Response;
  try {
    response = await fetch(recordUrl(address), { signal: AbortSignal.timeout(FETCH_MS) });
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(`Cannot fetch ${address}: ${(cause as Error | undefined)?.message || message}.`, { cause: error });
  }
  const bytes = await readAll((response.body ?? []) as AsyncIterable<Uint8Array>);
  if (response.ok) return bytes;
  const { code, detail = '' } = problemIn(bytes);
  if (code === 'not-allowed') throw new Error(KEPT_SEED);
  const privateGame = response.status === 403 ? ' A player can save its Record and check the file.' : '';
  throw new Error(`${address} answered ${response.status}. ${detail}${privateGame}`.trim());
}

/** Takes a game's address in the API or in the web app as well as its Record's. */
function recordUrl(address: string): URL {
  const url = new URL(address);
  const appId = readGameId(url.hash.split('/').at(-1) ?? '');
  if (appId) return new URL(`v1/games/${appId}/record`, url);
  url.pathname = url.pathname.replace(/(\/v1\/games\/[^/]+)\/?$/, '$1/record');
  return url;
}

function problemIn(answer: Uint8Array): { code?: unknown; detail?: string } {
  if (answer.length > MAX_PROBLEM_BYTES) return {};
  try {
    const { code, detail } = JSON.parse(Buffer.from(answer).toString()) as { code?: unknown; detail?: string };
    return { code, detail: String(detail ?? '') };
  } catch {
    return {};
  }
}

async function readAll(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error('This is over 16 MB, which is more than any Record needs.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
