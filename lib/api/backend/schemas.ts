// What a studio's code gives Parlour is checked as a request is.
import * as v from 'valibot';
import type { Catalogue } from '../../engine/catalogue.ts';
import { settingFields, wholeNumber } from '../../engine/contract.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { isOpenTable, LEVELS, usualSize } from '../../engine/setup.ts';
import { settingsOf } from '../../game/settings.ts';
import type { CheckedGame } from '../../service/backend/games.ts';
import { metadataJson } from '../../service/backend/plans.ts';
import type { NewGameSettings, StudioGame } from '../../service/backend/types.ts';
import { MAX_KEY_LENGTH, validate } from '../input.ts';
import { name, newGameFields, pageFields } from '../requests.ts';

const MAX_METADATA_BYTES = 512;
const MAX_SILENCE_DAYS = 3650;

const key = v.pipe(v.string(), v.minLength(1, 'must not be empty'), v.maxLength(MAX_KEY_LENGTH));
export const subjectSchema = v.strictObject({ subject: key, name });
export const reportsSchema = v.strictObject({ closed: v.optional(v.boolean(), false), ...pageFields });
export const searchSchema = v.strictObject({ name: v.string(), ...pageFields });
export const silenceSchema = v.object({ days: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SILENCE_DAYS)) });
export const nameSchema = v.object({ name });
export const messageIdSchema = v.object({ messageId: wholeNumber(1) });

const metadata = v.pipe(
  v.unknown(),
  v.check(
    (value) => Buffer.byteLength(metadataJson(value) ?? '') <= MAX_METADATA_BYTES,
    `must be at most ${MAX_METADATA_BYTES} bytes as JSON`,
  ),
);

const studioFields = {
  ...settingFields,
  visibility: newGameFields.visibility,
  hints: newGameFields.hints,
  rated: newGameFields.rated,
  allowBots: v.optional(v.boolean()),
  metadata: v.optional(metadata),
};
const bots = v.optional(v.array(v.picklist(LEVELS)), []);

function fieldsUnder({ contract: { players, options } }: CompleteRules): {
  players: v.GenericSchema<number>;
  options: v.GenericSchema<unknown, CheckedGame['options']>;
} {
  return { players: wholeNumber(players.min, players.max), options: v.optional(v.strictObject(options), {}) };
}

export function readStudioGame(games: Catalogue, game: StudioGame): CheckedGame {
  const head = validate(v.object({ rules: v.picklist(games.ids), seats: v.array(v.unknown()), bots }), game);
  const rules = games.findRules(head.rules) as CompleteRules;
  const seatOptions = v.optional(v.strictObject(rules.contract.seatOptions ?? {}));
  const seats = v.array(v.strictObject({ playerId: v.string(), seatOptions }));
  const schema = v.strictObject({
    rules: v.string(),
    seats: v.pipe(seats, v.minLength(isOpenTable(rules) ? 0 : 1, 'must list a player')),
    bots,
    key: v.optional(key),
    ...studioFields,
    ...fieldsUnder(rules),
  });
  const { players = isOpenTable(rules) ? usualSize(rules) : head.seats.length + head.bots.length } = game;
  const seated = head.seats.map((each) => (typeof each === 'string' ? { playerId: each } : each));
  return validate(schema, { ...game, players, seats: seated });
}

/** The settings that `beforeCreate` was given, with those that it gave back laid over them. */
export function readChangedSettings(games: Catalogue, asked: NewGameSettings, given: unknown): NewGameSettings {
  const rules = games.findRules(asked.rules) as CompleteRules;
  const changes = Object.entries(
    validate(v.object({ settings: v.record(v.string(), v.unknown()) }), { settings: given }).settings,
  );
  const all = { ...asked, ...Object.fromEntries(changes.filter(([, value]) => value !== undefined)) };
  const fixed = [
    'rules',
    'kind',
    'queue',
    'bots',
    'invite',
    ...(asked.kind === 'new' ? [] : ['players' as const]),
  ] as const;
  const unchanged = fixed.map((field) => {
    const isSame = (value: unknown): boolean => JSON.stringify(value) === JSON.stringify(asked[field]);
    return [field, v.pipe(v.unknown(), v.check(isSame, 'must not be changed'))];
  });
  const schema = v.strictObject({ ...studioFields, ...fieldsUnder(rules), ...Object.fromEntries(unchanged) });
  // A game says null for no clock, and a request says 0.
  const checked = validate(schema, {
    ...all,
    options: { ...asked.options, ...all.options },
    turnSeconds: all.turnSeconds ?? 0,
    bankSeconds: all.bankSeconds ?? 0,
  });
  return { ...checked, ...settingsOf(rules.contract, checked) } as NewGameSettings;
}
