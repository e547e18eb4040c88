// The `server` object, which a studio's hooks, routes, `onEvent`, scripts and tests all get.
import {
  createStudioGame,
  endGame,
  readAllChat,
  readRecord,
  removePlayer,
  viewGame,
} from '../../service/backend/games.ts';
import { getValue, updateValue } from '../../service/backend/storage.ts';
import type { Server } from '../../service/backend/types.ts';
import { deleteMessage, findPlayers, renamePlayer, silencePlayer } from '../../service/moderation/actions.ts';
import { closeReport, listReports } from '../../service/moderation/reports.ts';
import { findPlayer, findProfile } from '../../service/players/profiles.ts';
import { banPlayer, erasePlayer, unbanPlayer } from '../../service/players/removal.ts';
import { signIn } from '../identity/sessions.ts';
import { validate } from '../input.ts';
import type { RequestContext } from '../stage.ts';
import {
  messageIdSchema,
  nameSchema,
  readStudioGame,
  reportsSchema,
  searchSchema,
  silenceSchema,
  subjectSchema,
} from './schemas.ts';

/** Runs one call of the server, in a context that serves no other and has no hooks. */
export type Run = <T>(call: (context: RequestContext) => Promise<T>) => Promise<T>;

export function serverOf(run: Run, now: () => number): Server {
  const method =
    <Args extends unknown[], T>(call: (context: RequestContext, ...args: Args) => Promise<T>) =>
    (...args: Args): Promise<T> =>
      run(async (context) => call(context, ...args));
  const onPlayer = <T>(call: (context: RequestContext, id: string) => Promise<T>): ((id: string) => Promise<T>) =>
    method(async (context, id: string) => call(context, (await findProfile(context, id)).id));
  return {
    now,
    createGame: method((context, game) => createStudioGame(context, readStudioGame(context.games, game))),
    getGame: method(viewGame),
    record: method(readRecord),
    chat: method(readAllChat),
    endGame: method(endGame),
    removePlayer: method(removePlayer),
    getPlayer: method(async (context, id: string) => {
      const [player, { bannedAt }] = await Promise.all([findPlayer(context, id), findProfile(context, id)]);
      return { ...player, banned: bannedAt !== undefined };
    }),
    ban: onPlayer(banPlayer),
    unban: onPlayer(unbanPlayer),
    erase: onPlayer(erasePlayer),
    reports: method((context, query = {}) => listReports(context, validate(reportsSchema, query))),
    closeReport: method(closeReport),
    findPlayers: method((context, name, query) => findPlayers(context, validate(searchSchema, { ...query, name }))),
    silence: method((context, id, days) => silencePlayer(context, { id, ...validate(silenceSchema, { days }) })),
    rename: method((context, id, name) =>
      renamePlayer(context, id, name === null ? null : validate(nameSchema, { name }).name),
    ),
    deleteMessage: method((context, gameId, messageId) =>
      deleteMessage(context, gameId, validate(messageIdSchema, { messageId }).messageId),
    ),
    issueToken: method((context, who) => signIn(context, validate(subjectSchema, who))),
    storage: {
      get: (owner, key) => run((context) => getValue(context, owner, key)),
      update: method(updateValue),
      delete: method((context, owner, key) => updateValue(context, owner, key, () => undefined)),
    },
  };
}

/** For code that runs within a request or a delivery, and so has its time. */
export function serverIn(context: RequestContext): Server {
  return serverOf((call) => call({ ...context, backend: undefined }), context.now);
}
