// A game as the attributes of its item. Every byte is billed on every move, so most values go by place and not by name.
import type { CompleteRules, FindRules, Seat } from '../engine/rules.ts';
import type { Setup } from '../engine/setup.ts';
import { gameStatus, hasStarted, type Game, type Lobby, type Queued, type RequestKey } from '../game/game.ts';
import { releaseNow } from '../game/holds.ts';
import { NOTICE_TYPES, RECIPIENTS, type Job, type Release } from '../game/outbox.ts';
import type { GameRating } from '../game/rating.ts';
import { UNTIMED, type GameSettings, type Visibility } from '../game/settings.ts';
import { makeEnvelope, openEnvelope, unlessUnreadable, UnreadableGame, type Envelope } from './envelope.ts';
import { originOf, type Origin } from './legacy.ts';
import { replayLog, sealLog, type PackedLog } from './log.ts';
import { packOccupant, unpackOccupant, type PackedOccupant } from './occupants.ts';
import type { Item } from './table.ts';

const HASH_BYTES = 4;

/** One hash for each event from `first`, which is zero if the event has no key. */
type PackedKeys = [first: number, hashes: Uint8Array];

/** The last five are left out if all have their usual values. */
type PackedSettings = [
  visibility: Visibility,
  hints: boolean,
  turnSeconds: number | null,
  bankSeconds?: number | null,
  incrementSeconds?: number,
  missesAllowed?: number,
  botSeconds?: number,
  reveal?: boolean,
];

type PackedSetup = [
  rules: string,
  version: number,
  options: Setup['options'],
  seed: Uint8Array,
  seats: (PackedOccupant | null)[],
  ...origin: Origin,
  nonces?: Setup['nonces'],
];

type PackedGame = [
  setup: PackedSetup,
  settings: PackedSettings,
  life: [createdAt: number, creator: Seat, waitMs: number],
  links: [requestHash: string | null, rematchId: string | null, isQuickMatch: number | null],
  log: PackedLog,
  keys?: PackedKeys,
];

type PackedJob = [
  to: number,
  type: number,
  seat: Seat | null,
  version: number,
  at: number,
  retryAt: number | null,
  playerId?: string | null,
  isTentative?: boolean,
  release?: PackedRelease,
];

type PackedRelease = [seatId: string, playerId: string, played: boolean, score: number | null, rank: number | null];

/** What a game has beside its `data`, for as long as it matters. */
interface Attributes
  extends
    Partial<Pick<Lobby, 'vacated' | 'barred' | 'unoffered' | 'keptUntil' | 'spentTickets' | 'walkIns'>>,
    Pick<Game, 'clockRestartedAt' | 'banks' | 'misses' | 'idleSince' | 'botsAsked' | 'erasedMessages'> {
  readonly queue?: string;
  readonly queued?: Omit<Queued, 'name'>;
  readonly noBots?: true;
  readonly metadata?: string;
  /** Each hold, as it would be released now. That can be read when the game no longer replays. */
  readonly held?: PackedRelease[];
  readonly rated?: true;
  readonly skills?: GameRating['skills'];
  readonly ratingChanges?: GameRating['changes'];
  readonly ratingsAfter?: GameRating['after'];
  readonly owed?: PackedJob[];
  /** The stream's filter matches it, so only a job that was never tried starts the courier. */
  readonly wake?: 'courier';
}

export function encodeGame(game: Game): Envelope & Attributes {
  const { setup } = game.match;
  const { rules, options, seed, seats } = setup;
  const { createdAt, creator, waitUntil, requestHash, rematchId, queued } = game.lobby;
  const origin: Origin = [setup.oldEndings ?? false, game.isLegacy ?? false];
  const occupants = seats.map((each) => each && packOccupant(each));
  const packedSetup: PackedSetup = [
    rules.contract.id,
    rules.version,
    options,
    Buffer.from(seed, 'hex'),
    occupants,
    ...origin,
  ];
  if (setup.nonces) packedSetup.push(setup.nonces);
  const packed: PackedGame = [
    packedSetup,
    packSettings(game.settings),
    [createdAt, creator, waitUntil - createdAt],
    [requestHash, rematchId, queued && 0],
    sealLog(setup, game.history),
    ...packKeys(game.requestKeys),
  ];
  return Object.assign(attributesOf(game), makeEnvelope(packed));
}

function attributesOf(game: Game): Attributes {
  const { lobby, rating, outbox, clockRestartedAt = 0 } = game;
  const { turnSince, timers = [], holders } = game.match.position;
  const oldestStart = Math.min(turnSince, ...timers.map(({ since }) => since));
  const isWaiting = gameStatus(game) === 'waiting';
  const { name, ...wish } = lobby.queued ?? {};
  const listIf = <T>(matters: boolean, list: readonly T[]): readonly T[] | undefined =>
    matters && list.length > 0 ? list : undefined;
  return {
    vacated: listIf(!hasStarted(game), lobby.vacated),
    barred: listIf(isWaiting || Boolean(holders?.some(Boolean)), lobby.barred),
    unoffered: listIf(true, lobby.unoffered),
    queue: name,
    queued: isWaiting && lobby.queued ? (wish as Queued) : undefined,
    keptUntil: listIf(isWaiting, lobby.keptUntil),
    spentTickets: listIf(isWaiting, lobby.spentTickets),
    walkIns: listIf(!rating?.changes, lobby.walkIns),
    clockRestartedAt: clockRestartedAt > oldestStart ? clockRestartedAt : undefined,
    banks: game.banks,
    misses: game.misses?.some(Boolean) ? game.misses : undefined,
    idleSince: game.idleSince,
    botsAsked: game.botsAsked,
    erasedMessages: game.erasedMessages,
    noBots: game.settings.allowBots ? undefined : true,
    metadata: game.settings.metadata,
    held: game.holds?.length ? game.holds.map((hold) => packRelease(releaseNow(game, hold))) : undefined,
    rated: rating ? true : undefined,
    skills: rating?.changes ? undefined : rating?.skills,
    ratingChanges: rating?.changes,
    ratingsAfter: rating?.after,
    owed: outbox.length > 0 ? outbox.map(packJob) : undefined,
    wake: outbox.some(({ retryAt }) => retryAt === null) ? 'courier' : undefined,
  };
}

/** A game is replayed as it is read, under the rules that it names. */
export function decodeGame(id: string, item: Item & Attributes, findRules: FindRules<CompleteRules>): Game {
  const { rulesId, version, packed } = openEnvelope(id, item, (packed: PackedGame) => {
    const [[rulesId, version]] = packed;
    return { rulesId, version, packed };
  });
  // Not part of the replay, so that rules which fail to load are logged as that, and not as a damaged game.
  const rules = findRules(rulesId, version);
  if (!rules) {
    throw new UnreadableGame(id, `this release does not have version ${version} of ${rulesId}`, { lacksRules: true });
  }

  return unlessUnreadable(id, () => {
    const [packedSetup, settings, life, links, log, keys] = packed;
    const [, , options, seed, occupants, storedEndings, storedLegacy, nonces] = packedSetup;
    const [oldEndings, isLegacy] = originOf(rules, Number(item.format), [storedEndings, storedLegacy]);
    const [[createdAt, creator, waitMs], [requestHash, rematchId, isQuickMatch]] = [life, links];
    const { vacated = [], barred = [], unoffered = [], keptUntil = [], spentTickets = [], walkIns = [] } = item;
    const lists = { vacated, barred, unoffered, keptUntil, spentTickets, walkIns };
    const queued =
      isQuickMatch === null ? null : { name: item.queue, players: occupants.length, since: createdAt, ...item.queued };
    const hex = Buffer.from(seed).toString('hex');
    const seats = occupants.map((each) => each && unpackOccupant(each));
    const setup = Object.assign({ id, rules, options, seed: hex, seats, oldEndings }, nonces && { nonces });
    const { from, steps, isAltered } = replayLog(setup, log);
    return {
      id,
      match: { setup, position: steps.at(-1)?.position ?? from },
      history: { from, steps },
      settings: unpackSettings(settings, item),
      lobby: { createdAt, creator, waitUntil: createdAt + waitMs, requestHash, rematchId, queued, ...lists },
      rating: item.rated ? { skills: item.skills, changes: item.ratingChanges, after: item.ratingsAfter } : null,
      outbox: unpackOutbox(item),
      holds: item.held?.map(([seatId, playerId]) => ({ seatId, playerId })),
      requestKeys: keys ? unpackKeys(keys) : [],
      clockRestartedAt: item.clockRestartedAt,
      banks: item.banks,
      misses: item.misses,
      idleSince: item.idleSince,
      botsAsked: item.botsAsked,
      erasedMessages: item.erasedMessages,
      isAltered,
      isLegacy,
    };
  });
}

function packSettings(settings: GameSettings): PackedSettings {
  const { visibility, hints, turnSeconds, bankSeconds, incrementSeconds, missesAllowed, botSeconds, reveal } = settings;
  const isUsual = !bankSeconds && !botSeconds && missesAllowed === UNTIMED.missesAllowed && reveal;
  if (isUsual) return [visibility, hints, turnSeconds];
  return [visibility, hints, turnSeconds, bankSeconds, incrementSeconds, missesAllowed, botSeconds, reveal];
}

function unpackSettings(
  [visibility, hints, turnSeconds, ...rest]: PackedSettings,
  { noBots, metadata }: Attributes,
): GameSettings {
  const [
    bankSeconds = null,
    incrementSeconds = 0,
    missesAllowed = UNTIMED.missesAllowed,
    botSeconds = 0,
    reveal = true,
  ] = rest;
  return {
    visibility,
    hints,
    turnSeconds,
    bankSeconds,
    incrementSeconds,
    missesAllowed,
    botSeconds,
    reveal,
    allowBots: !noBots,
    metadata,
  };
}

function packKeys(keys: readonly RequestKey[]): [PackedKeys?] {
  const [first, last] = [keys[0]?.version, keys.at(-1)?.version];
  if (first === undefined || last === undefined) return [];
  const hashes = Buffer.alloc(HASH_BYTES * (last - first + 1));
  for (const { hash, version } of keys) hashes.writeUInt32BE(hash, HASH_BYTES * (version - first));
  return [[first, hashes]];
}

function unpackKeys([first, bytes]: PackedKeys): RequestKey[] {
  const hashes = Buffer.from(bytes);
  return Array.from({ length: hashes.length / HASH_BYTES }, (_, index) => {
    return { hash: hashes.readUInt32BE(HASH_BYTES * index), version: first + index };
  }).filter(({ hash }) => hash !== 0);
}

function packJob({ to, type, seat, version, at, retryAt, playerId, isTentative, release }: Job): PackedJob {
  const head = [RECIPIENTS.indexOf(to), NOTICE_TYPES.indexOf(type), seat, version, at, retryAt] as const;
  if (release) return [...head, null, false, packRelease(release)];
  return isTentative ? [...head, playerId ?? null, true] : playerId ? [...head, playerId] : [...head];
}

/** A job of a kind that only a later release knows is left out. */
export function unpackOutbox({ owed = [] }: Item & Attributes): Job[] {
  return owed.flatMap(([recipient, kind, seat, version, at, retryAt, playerId, isTentative, packed]) => {
    const [to, type, release] = [RECIPIENTS[recipient], NOTICE_TYPES[kind], packed && unpackRelease(packed)];
    if (!to || !type) return [];
    return { to, type, seat, version, at, retryAt, playerId: playerId ?? undefined, isTentative, release };
  });
}

function packRelease({ seatId, playerId, played, score, rank }: Release): PackedRelease {
  return [seatId, playerId, played, score, rank];
}

function unpackRelease([seatId, playerId, played, score, rank]: PackedRelease): Release {
  return { seatId, playerId, played, score, rank };
}

/** Of every hold that a game has, or has ended and not yet passed on. It needs no replay. */
export function releasesIn(item: Item & Attributes): Release[] {
  return [...(item.held ?? []).map(unpackRelease), ...unpackOutbox(item).flatMap(({ release }) => release ?? [])];
}
