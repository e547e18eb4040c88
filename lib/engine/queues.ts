// The named queues of a game's entry in the config.
import * as v from 'valibot';
import { settingFields, wholeNumber, type GivenSettings } from './contract.ts';
import type { Rules } from './rules.ts';
import { isOpenTable } from './setup.ts';

/** What is left out is as for a new game, except that a game with no clock of its own gets 60-second turns. */
export interface QueueSettings extends GivenSettings {
  /** Without it, each player says. */
  readonly players?: number;
  readonly options?: Readonly<Record<string, unknown>>;
  /** A rated queue also pairs by skill. */
  readonly rated?: boolean;
}

export type Queues = Readonly<Record<string, QueueSettings>>;

const QUEUE_NAME = /^[\w-]{1,32}$/;

/** Completes "Game 1 of the config …". */
export function faultOfQueues(rules: Rules, queues: unknown = {}): string | undefined {
  if (!queues || typeof queues !== 'object' || Array.isArray(queues)) return 'must have `queues` as an object, by name';
  const faults = Object.entries(queues).map(([name, queue]) => {
    const fault = QUEUE_NAME.test(name)
      ? faultOfQueue(rules, queue)
      : 'its name must be 1 to 32 letters, digits, hyphens or underscores';
    return fault && `cannot have the queue ${JSON.stringify(name)}: ${fault}`;
  });
  return faults.find(Boolean);
}

function faultOfQueue(rules: Rules, queue: unknown): string | undefined {
  const { players, options = {}, checkOptions } = rules.contract;
  if (players.max < 2) return 'it is a game for one player';
  const schema = v.strictObject({
    ...settingFields,
    players: v.optional(wholeNumber(Math.max(players.min, 2), players.max)),
    options: v.optional(v.strictObject(options), {}),
    rated: v.optional(v.boolean()),
  });
  const { issues, output } = v.safeParse(schema, queue);
  if (issues) {
    const [issue] = issues;
    const field = v.getDotPath(issue);
    if (!field) return 'it must be an object';
    return issue.expected === 'never' ? `there is no "${field}"` : `"${field}" is wrong (${issue.message})`;
  }
  const checked = output as v.InferOutput<typeof schema>;
  if (checked.rated && isOpenTable(rules)) return 'an open table cannot be rated';
  if (checked.incrementSeconds && !(checked.bankSeconds ?? rules.contract.defaults?.bankSeconds))
    return '"incrementSeconds" needs "bankSeconds"';
  return checkOptions?.(checked.options as never)?.replace(/\.$/, '');
}
