import type { Queued } from '../game/game.ts';

export type Key = { readonly pk: string; readonly sk: string };

const GAME = 'game#';
const PLAYER = 'player#';
const MAILBOX = 'mailbox#';

/** All that belongs to a game shares its partition, so that one query finds what to delete. */
export const keys = {
  game: (id: string): Key => ({ pk: GAME + id, sk: 'game' }),
  page: (id: string, page: number): Key => ({ pk: GAME + id, sk: `page#${String(page).padStart(5, '0')}` }),
  player: (id: string, playerId: string): Key => ({ pk: GAME + id, sk: `player#${playerId}` }),
  activeGame: (id: string, playerId: string): Key => ({ pk: GAME + id, sk: `unfinished#${playerId}` }),
  joinCount: (id: string, playerId: string): Key => ({ pk: GAME + id, sk: `sittings#${playerId}` }),
  holder: (id: string, playerId: string): Key => ({ pk: GAME + id, sk: `held#${playerId}` }),
  watcherCheck: (id: string): Key => ({ pk: GAME + id, sk: 'roll-call' }),
  watcher: (id: string, socketId: string): Key => ({ pk: GAME + id, sk: `watcher#${socketId}` }),
  message: (id: string, number: number): Key => ({ pk: GAME + id, sk: `message#${String(number).padStart(5, '0')}` }),
  sending: (id: string, request: string): Key => ({ pk: GAME + id, sk: `sending#${request}` }),
  profile: (playerId: string): Key => ({ pk: PLAYER + playerId, sk: 'profile' }),
  rating: (playerId: string, rules: string): Key => ({ pk: PLAYER + playerId, sk: `rating#${rules}` }),
  invitations: (playerId: string): Key => ({ pk: PLAYER + playerId, sk: 'invitations' }),
  block: (playerId: string, otherId: string): Key => ({ pk: PLAYER + playerId, sk: `block#${otherId}` }),
  listener: (playerId: string, socketId: string): Key => ({ pk: PLAYER + playerId, sk: `listener#${socketId}` }),
  opponents: (playerId: string): Key => ({ pk: PLAYER + playerId, sk: 'opponents' }),
  mention: (playerId: string, reportId: string): Key => ({ pk: PLAYER + playerId, sk: `report#${reportId}` }),
  report: (id: string): Key => ({ pk: `report#${id}`, sk: 'report' }),
  newestLink: (playerId: string): Key => ({ pk: PLAYER + playerId, sk: 'link' }),
  value: (owner: string | null, key: string): Key =>
    owner === null ? { pk: `value#${key}`, sk: 'value' } : { pk: PLAYER + owner, sk: `value#${key}` },
  /** A game's own item, or a mailbox. */
  outbox: (id: string): Key => (isMailbox(id) ? { pk: id, sk: 'mailbox' } : keys.game(id)),
  identity: (identity: string): Key => ({ pk: `identity#${identity}`, sk: 'identity' }),
  link: (code: string): Key => ({ pk: `link#${code}`, sk: 'link' }),
  socket: (socketId: string): Key => ({ pk: `socket#${socketId}`, sk: 'socket' }),
  socketOwner: (socketId: string): Key => ({ pk: `socket#${socketId}`, sk: 'owner' }),
  queue: (counter: string): Key => ({ pk: `queue#${counter}`, sk: 'queue' }),
  ticket: (rules: string, playerId: string, queue?: string): Key => ({
    pk: `ticket#${playerId}`,
    sk: queue ? `${rules}#${queue}` : rules,
  }),
  quota: (subject: string, hour: number): Key => ({ pk: `quota#${subject}`, sk: String(hour) }),
  refund: (subject: string, hour: number, gameId: string): Key => ({ pk: `quota#${subject}`, sk: `${hour}#${gameId}` }),
  lapse: (playerId: string, gameId: string): Key => ({ pk: `quota#lapses#${playerId}`, sk: GAME + gameId }),
  rate: (subject: string): Key => ({ pk: `quota#${subject}`, sk: 'rate' }),
  heartbeat: (): Key => ({ pk: 'heartbeat', sk: 'heartbeat' }),
  shards: (): Key => ({ pk: 'shards', sk: 'shards' }),
  migration: (): Key => ({ pk: 'migration', sk: 'migration' }),
  nameMigration: (): Key => ({ pk: 'migration', sk: 'names' }),
  keyring: (): Key => ({ pk: 'keyring', sk: 'keyring' }),
};

/** The partitions of the `lists` index. */
export const lists = {
  /** An open table is among those that wait for as long as it has room. */
  lobby: (rules: string, status: string): string => `lobby#${rules}#${status}`,
  player: (playerId: string): string => `player#${playerId}`,
  activeGames: (playerId: string): string => `unfinished#${playerId}`,
  /** The games whose invitation came to nothing. Only an erasure reads it. */
  declined: (playerId: string): string => `declined#${playerId}`,
  leaderboard: (rules: string): string => `leaderboard#${rules}`,
  /** Every profile that has a name, in the order of those. */
  names: (): string => 'names',
  reports: (closed: boolean): string => `reports#${closed ? 'closed' : 'open'}`,
};

/** The sort key of the `lists` index: by time, and unique across all lists. */
export function rankOf(time: number, gameId: string): string {
  return `${time.toString(36).padStart(9, '0')}#${gameId}`;
}

/** A search ignores case, accents, spacing, the width of letters and invisible characters. */
export function foldName(name: string): string {
  // Lower case has two sigmas, and upper case two ways with ß.
  const folded = name
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\u0300-\u036f\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/[\s\u2800]+/g, ' ');
  // A few characters unfold to many, and a key has 1,024 bytes.
  return [...folded.trim()].slice(0, 200).join('');
}

/** The sort key of a profile in the `lists` index. No name has a tab. */
export function nameRankOf(name: string, playerId: string): string {
  return `${foldName(name)}\t${playerId}`;
}

/** In the lobby a rank ends with whom the game waits for, so that a queue can choose a game from the index alone. */
export function lobbyRankOf(time: number, gameId: string, queued: Queued | null): string {
  return `${rankOf(time, gameId)} ${JSON.stringify(queued)}`;
}

/** `queued` is undefined if the rank does not say. */
export function readRank(stored: string): { rank: string; queued?: Queued | null } {
  const [rank = '', queued] = stored.split(' ');
  return { rank, queued: queued && JSON.parse(queued) };
}

export function gameIdOf(item: Record<string, unknown>): string {
  return String(item.pk).slice(GAME.length);
}

export function playerIdOf(item: Record<string, unknown>): string {
  return String(item.pk).slice(PLAYER.length);
}

/** A player's own mailbox or, with the id of a game or a report, the one for their seats in it or for that report. */
export function mailboxId(playerId: string, subject?: string): string {
  return MAILBOX + [playerId, subject ?? []].flat().join('#');
}

export function isMailbox(id: string): boolean {
  return id.startsWith(MAILBOX);
}

/** The id of the game or the mailbox that an item is. */
export function outboxIdOf(item: Record<string, unknown>): string {
  return isMailbox(String(item.pk)) ? String(item.pk) : gameIdOf(item);
}
