import * as v from 'valibot';
import { perCatalogue } from '../engine/catalogue.ts';
import { described, settingFields, wholeNumber } from '../engine/contract.ts';
import { seatSchema } from '../engine/event.ts';
import { STATUSES, type Status } from '../engine/position.ts';
import { LEVELS, usualSize } from '../engine/setup.ts';
import { MAX_WAIT_SECONDS } from '../game/lobby.ts';
import { VISIBILITIES } from '../game/settings.ts';
import { PAGE_SIZE, REPORT_REASONS } from '../service/answers.ts';
import { isVisible, MAX_NAME_LENGTH, NOT_IN_A_NAME, passesForDeleted, tidyName } from './identity/names.ts';

const MAX_MESSAGE_LENGTH = 500;
/** No game has more seats. */
const MAX_INVITED = 255;

const level = v.picklist(LEVELS);
const since = described(
  'Gives the events after this version, 500 at most. A negative number counts back from the last event.',
  wholeNumber(Number.MIN_SAFE_INTEGER),
);

export const name = v.pipe(
  described(`1 to ${MAX_NAME_LENGTH} characters of any script.`, v.string()),
  v.transform(tidyName),
  v.check(
    (text) => isVisible(text) && [...text].length <= MAX_NAME_LENGTH,
    `must be 1 to ${MAX_NAME_LENGTH} characters, not all blank`,
  ),
  v.check((text) => !NOT_IN_A_NAME.test(text), 'must have no control characters'),
  v.check((text) => !passesForDeleted(text), 'must not be the one that deleted players are given'),
);

export const text = v.pipe(
  described(`1 to ${MAX_MESSAGE_LENGTH} characters of any script. It may have several lines.`, v.string()),
  v.transform((typed) => typed.trim().replace(/\r\n?/g, '\n')),
  v.check(isVisible, 'Write a message first.'),
  v.check(
    (typed) => [...typed].length <= MAX_MESSAGE_LENGTH,
    `A message can have at most ${MAX_MESSAGE_LENGTH} characters.`,
  ),
  v.check((typed) => !/[^\P{Cc}\n\t]|\p{Cs}/u.test(typed), 'must have no control characters'),
);

const nonce = described(
  "A random text that is mixed with the game's seed. At an open table only the creator's counts.",
  v.pipe(v.string(), v.regex(/^[A-Za-z0-9_-]{0,64}$/, 'must be at most 64 letters, digits, hyphens or underscores')),
);

const seat = v.optional(described('The seat to take, from 0. The first that is open unless given.', seatSchema));
const anySeatOptions = v.optional(
  described("What the player brings. `/v1/rules` has each game's schema.", v.record(v.string(), v.unknown())),
);

export const nameBody = v.strictObject({ name: v.optional(name) });
export const nonceBody = v.strictObject({ nonce: v.optional(nonce) });
export const joinBody = v.strictObject({ nonce: v.optional(nonce), seat, seatOptions: anySeatOptions });
export const botBody = v.strictObject({ level, seat, seatOptions: anySeatOptions });
export const unseatBody = v.strictObject({
  seat: seatSchema,
  version: v.optional(described('With it, nobody who sat down since is removed by mistake.', wholeNumber())),
});
export const undoBody = v.strictObject({
  version: described('The version that the caller saw. It makes the request safe to repeat.', wholeNumber()),
});
export const chatBody = v.strictObject({ text });
export const reportBody = v.strictObject({
  reason: v.picklist(REPORT_REASONS),
  gameId: v.optional(described('A game that the caller sat in. Its recent messages are kept.', v.string())),
  text: v.optional(text),
});
export const linkBody = v.strictObject({ code: described("Read as leniently as a game's id.", v.string()) });
export const identityBody = v.strictObject({ token: described("The sign-in provider's.", v.string()) });
export const quickMatchBody = perCatalogue(({ ids }) =>
  v.strictObject({
    rules: v.picklist(ids),
    queue: v.optional(described('One that `/v1/rules` lists for the game.', v.string())),
    players: v.optional(
      described(
        "The number of seats. Unless given, the game's smallest table of 2 or more, or any open table.",
        wholeNumber(2),
      ),
    ),
    nonce: v.optional(nonce),
    seatOptions: anySeatOptions,
    waitSeconds: v.optional(
      described("How long the caller's seat is kept after asking.", wholeNumber(5, MAX_WAIT_SECONDS)),
      MAX_WAIT_SECONDS,
    ),
  }),
);

/** What a new game takes under any rules. */
export const newGameFields = {
  nonce: v.optional(nonce),
  seat,
  visibility: v.optional(described('Who may watch once play starts.', v.picklist(VISIBILITIES)), 'private'),
  ...settingFields,
  hints: v.optional(described('Allows hints. The default is true only if all others are bots.', v.boolean())),
  invite: v.optional(
    described('The ids of players for whom seats are kept.', v.pipe(v.array(v.string()), v.maxLength(MAX_INVITED))),
  ),
  rated: v.optional(described('It counts for ratings, and so takes no bots or hints.', v.boolean())),
};

export const startBody = perCatalogue((games) =>
  v.variant(
    'rules',
    games.allRules().map((rules) => {
      const {
        id,
        players: { min, max },
        options,
        seatOptions = {},
      } = rules.contract;
      return v.strictObject({
        rules: v.literal(id),
        players: v.optional(
          described(
            "The number of seats. Unless given, the smallest table, or an open table's largest.",
            wholeNumber(min, max),
          ),
          usualSize(rules),
        ),
        options: v.optional(v.strictObject(options), {}),
        bots: v.optional(
          described(
            'Levels for the last seats: `easy`, `medium` or `hard`.',
            v.pipe(v.array(level), v.maxLength(max - 1)),
          ),
          [],
        ),
        seatOptions: v.optional(v.strictObject(seatOptions)),
        ...newGameFields,
      });
    }),
  ),
);

const pageSize = wholeNumber(1, 100);
export const pageFields = {
  limit: v.optional(pageSize, PAGE_SIZE),
  cursor: v.optional(described('From the page before.', v.string())),
};

export const gameQuery = v.object({
  since: v.optional(since),
  etag: v.optional(
    described('Does what `If-None-Match` does, without making a browser preflight each poll.', v.string()),
  ),
});
export const recordQuery = v.object({
  signature: v.optional(described("From a notice's `recordPath`. It stands in for a token.", v.string())),
});
export const chatQuery = v.object({ after: v.optional(described("A message's id.", wholeNumber())) });
export const leaderboardQuery = v.object(pageFields);
export const myGamesQuery = v.object({
  status: statusList(STATUSES),
  turn: v.optional(described('Only the games that await the caller, soonest deadline first.', v.picklist(['mine']))),
  ...pageFields,
  limit: v.optional(described(`${PAGE_SIZE} unless given, or with \`turn\` all of them.`, pageSize)),
});
export const lobbyQuery = perCatalogue(({ ids }) =>
  v.object({
    rules: v.optional(v.picklist(ids)),
    status: statusList(['waiting', 'active']),
    open: v.optional(described('Whether it has a seat to take.', v.boolean())),
    ...pageFields,
  }),
);

export const socketMessage = v.variant('action', [
  v.strictObject({ action: v.literal('ping') }),
  v.strictObject({
    action: v.literal('watch'),
    gameId: v.string(),
    token: v.optional(v.string()),
    since: v.optional(since),
    chat: v.optional(v.boolean()),
    presence: v.optional(v.boolean()),
  }),
  v.strictObject({ action: v.literal('unwatch') }),
  v.strictObject({
    action: v.literal('watchMe'),
    token: v.string(),
    list: v.optional(described('Also confirms, and tells of all that changes a list of those games.', v.boolean())),
  }),
]);

function statusList(statuses: readonly Status[]): v.OptionalSchema<v.GenericSchema<Status[]>, undefined> {
  return v.optional(described('One or several, with commas.', v.array(v.picklist(statuses))));
}
