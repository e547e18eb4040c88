// Checks that rules can be played at all. They are often plain JavaScript, which no compiler has read.
import * as v from 'valibot';
import {
  settingFields,
  undoableMoves,
  type Contract,
  type Fields,
  type MoveContract,
  type TimerContract,
} from './contract.ts';
import { eventFields } from './event.ts';
import { LIFE_EVENTS } from './position.ts';
import type { Rules } from './rules.ts';

const REQUIRED_FUNCTIONS = ['start', 'legalMoves', 'play', 'result', 'view'] as const;
const OPTIONAL_FUNCTIONS = [
  'turn',
  'awaiting',
  'scores',
  'remove',
  'admit',
  'vacant',
  'teams',
  'eliminated',
  'memory',
  'timers',
  'onTimer',
  'defaultMove',
] as const;
export const MEMBERS = ['contract', 'version', 'storage', ...REQUIRED_FUNCTIONS, ...OPTIONAL_FUNCTIONS] as const;
const MOVE_PARTS = ['takes', 'shows', 'open', 'undoable'];

/** A move's body has these beside its arguments. */
const BODY_FIELDS = ['move', 'version'];
/** A move's event has these beside its facts, the last three in a Record. */
const EVENT_FIELDS = ['type', ...Object.keys(eventFields), 'nonces', 'played', 'secretsFor'];

/** The first thing that is wrong with them, to end a sentence that begins with the game's name. */
export function faultOfRules(rules: Rules | undefined): string | undefined {
  if (!rules?.contract) return 'has no `contract`';
  const { version, storage, turn, awaiting } = rules;
  if (version !== undefined && !(Number.isInteger(version) && version >= 1)) return 'needs a `version`, counted from 1';
  const functions = [...REQUIRED_FUNCTIONS, ...OPTIONAL_FUNCTIONS.filter((name) => rules[name])];
  const missing = functions.find((name) => typeof rules[name] !== 'function');
  if (missing) return `has no \`${missing}\` function`;
  if (storage && (typeof storage.pack !== 'function' || typeof storage.unpack !== 'function')) {
    return 'needs `pack` and `unpack` functions in its `storage`';
  }
  if (!turn === !awaiting) return 'must have either `turn` or `awaiting`';
  return (
    faultOfContract(rules.contract) ?? faultOfTime(rules) ?? faultOfDefaults(rules.contract) ?? faultOfSeats(rules)
  );
}

function faultOfContract(contract: Contract): string | undefined {
  const part = (['players', 'moves', 'view'] as const).find((name) => !contract[name]);
  if (part) return `has no \`${part}\` in its contract`;
  const { players, options, moves, timers, view } = contract;
  if (!(players.min >= 1 && players.min <= players.max)) {
    return 'needs `players` as `{ min, max }`, with a `min` from 1 to `max`';
  }
  const ofMoves = Object.entries(moves).map(faultOfMove).find(Boolean);
  const ofTimers = Object.entries(timers ?? {})
    .map((timer) => faultOfTimer(timer, contract))
    .find(Boolean);
  return (
    faultOfFields('options', options) ?? ofMoves ?? ofTimers ?? faultOfFields('view', view) ?? faultOfRounds(contract)
  );
}

function faultOfMove([name, move]: [string, MoveContract]): string | undefined {
  if (LIFE_EVENTS.some((event) => event === name)) {
    return `has a move named ${name}, which is taken by an event of every game`;
  }
  if (typeof move !== 'object' || move === null) return `needs an object, such as \`{}\`, for its move ${name}`;
  const { takes = {}, shows = {} } = move;
  // A part that is misspelled would otherwise pass for one that is left out.
  const stray = Object.keys(move).find((part) => !MOVE_PARTS.includes(part));
  if (stray) return `has a move ${name} with "${stray}", which is none of takes, shows, open and undoable`;
  const argument = BODY_FIELDS.find((field) => field in Object(takes));
  if (argument) return `has a move ${name} that takes "${argument}", which is a field of every move's body. Rename it`;
  return faultOfFields(`moves.${name}.takes`, takes) ?? faultOfShows('move', name, shows);
}

function faultOfTimer([name, timer]: [string, TimerContract], { moves }: Contract): string | undefined {
  if (Object.hasOwn(moves, name) || LIFE_EVENTS.some((event) => event === name)) {
    return `has a timer named ${name}, which is taken by a move or by an event of every game`;
  }
  if (typeof timer !== 'object' || timer === null) return `needs an object, such as \`{}\`, for its timer ${name}`;
  const stray = Object.keys(timer).find((part) => part !== 'shows');
  if (stray) return `has a timer ${name} with "${stray}" in its contract, where a timer has only shows`;
  return faultOfShows('timer', name, timer.shows ?? {});
}

function faultOfShows(kind: 'move' | 'timer', name: string, shows: Fields): string | undefined {
  const fact = !isSchema(shows) && EVENT_FIELDS.find((field) => field in Object(shows));
  if (fact) return `has a ${kind} ${name} that shows "${fact}", which is a field of events themselves. Rename it`;
  return faultOfFields(`${kind}s.${name}.shows`, shows);
}

/** `undo` and `timedOut` are reserved only in games that use them. */
function faultOfTime({ contract, timers, onTimer, defaultMove }: Rules): string | undefined {
  const events = { ...contract.moves, ...contract.timers };
  const hasTimers = Object.keys(contract.timers ?? {}).length > 0;
  if (hasTimers !== !!timers || hasTimers !== !!onTimer) {
    return 'needs all or none of these: `timers` in its contract, a `timers` function and an `onTimer` function';
  }
  if (events.undo && undoableMoves(contract).length > 0) {
    return 'has an undoable move, so no move or timer of it may be named undo';
  }
  if (defaultMove && Object.values(events).some(({ shows = {} }) => 'timedOut' in shows)) {
    return 'has a `defaultMove`, so no event of it may show "timedOut". Rename that field';
  }
  return undefined;
}

function faultOfSeats({
  contract: { seatOptions = {} },
  admit,
  vacant,
  remove,
  eliminated,
}: Rules): string | undefined {
  if ((admit || vacant) && !(admit && vacant && remove))
    return 'needs all of `admit`, `remove` and `vacant` to be an open table';
  if (admit && eliminated)
    return 'is an open table, so it names a seat that is knocked out in `vacant`, and has no `eliminated`';
  const ofFields = faultOfFields('seatOptions', seatOptions);
  if (ofFields) return ofFields;
  const [issue] = v.safeParse(v.object(seatOptions), {}).issues ?? [];
  return issue && `needs a valid default for its seat option ${v.getDotPath(issue)}, as in v.optional(schema, 200)`;
}

function faultOfDefaults({ defaults = {} }: Contract): string | undefined {
  const [issue] = v.safeParse(v.strictObject(settingFields), defaults).issues ?? [];
  if (!issue) return undefined;
  const name = v.getDotPath(issue) ?? '';
  return Object.hasOwn(settingFields, name)
    ? `has a ${name} in its contract's defaults that no game can have (${issue.message})`
    : `may have only ${Object.keys(settingFields).join(', ')} in its contract's defaults${name && `, and not ${name}`}`;
}

function faultOfFields(path: string, fields: Fields = {}): string | undefined {
  if (!fields || isSchema(fields)) {
    return `needs the fields themselves, with no v.object() around them, at its contract's ${path}`;
  }
  const name = Object.keys(fields).find((each) => !isSchema(fields[each]));
  return name && `needs a schema, such as v.string(), at its contract's ${path}.${name}`;
}

function isSchema(value: unknown): boolean {
  return (value as { kind?: unknown } | null)?.kind === 'schema';
}

function faultOfRounds({ moves, timers, endsRound }: Contract): string | undefined {
  if (endsRound === undefined) return undefined;
  const isShown = Object.values({ ...moves, ...timers }).some(({ shows = {} }) => Object.hasOwn(shows, endsRound));
  return isShown
    ? undefined
    : `has "${endsRound}" as \`endsRound\`, which must name a field that a move or a timer shows`;
}
