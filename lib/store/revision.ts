import { randomInt } from 'node:crypto';
import type { Condition } from './table.ts';

/** Random and not counted, so that a write can tell its own revision from a rival's. */
export function newRevision(): number {
  return randomInt(2 ** 48 - 1);
}

/**
 * Lets an item go from one revision, or from being absent, to the next. It also holds if the item is there already,
 * because the SDK sends a write again when its answer is lost, and that must not look like a lost race.
 */
export function ifStill(before: number | null, next: number): Condition {
  if (before === null) {
    return {
      ConditionExpression: 'attribute_not_exists(pk) OR revision = :next',
      ExpressionAttributeValues: { ':next': next },
    };
  }
  return {
    ConditionExpression: 'revision IN (:before, :next)',
    ExpressionAttributeValues: { ':before': before, ':next': next },
  };
}
