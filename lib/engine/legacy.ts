// What games from earlier releases need of the engine. Those releases stored games, and wrote Records, in formats 1
// and 2. If the rules had no `awaiting`, `teams`, `eliminated` or open move, three endings differed from today's:
//
// - A game for one seat that was resigned or lost on time had that reason, and was not abandoned.
// - A game that `remove` ended was not abandoned, even if the seat that ran out of time had never moved.
// - Rules with `remove` could name a seat that had left as the winner.
//
// A game is replayed, so it keeps those endings for good. `Setup.oldEndings` says that it does.
import { replayStepwise } from './advance.ts';
import { copyOf } from './defaults.ts';
import { firstPosition, type Entry } from './position.ts';
import type { Random } from './random.ts';
import type { EndingFields } from './record.ts';
import type { Rules } from './rules.ts';
import type { Setup } from './setup.ts';

/** Whether a game that is stored in format 1 or 2 has the old endings. In format 1, an open move came later. */
export function hadOldEndings(rules: Rules, format: number): boolean {
  const hasOpenMove = Object.values(rules.contract.moves).some(({ open }) => open);
  return mayHaveOldEndings(rules) && (format === 1 || !hasOpenMove);
}

/** An open move does not rule them out, since it can be added to rules whose games have begun. */
function mayHaveOldEndings({ awaiting, teams, eliminated, admit }: Rules): boolean {
  return !(awaiting ?? teams ?? eliminated ?? admit);
}

/** The values of `oldEndings` under which a Record may verify, the likelier first. Only format 3 states it. */
export function endingsToTry(rules: Rules, record: { format: number; oldEndings?: unknown }): boolean[] {
  if (!mayHaveOldEndings(rules)) return [false];
  if (record.format > 2) return [record.oldEndings === true];
  return hadOldEndings(rules, record.format) ? [true] : [false, true];
}

/** Those of the fields that a Record of that format has. */
export function fieldsInFormat(format: number, fields: EndingFields): EndingFields {
  if (format === 1) return {};
  return format === 2 ? { ...fields, oldEndings: undefined } : fields;
}

/** Earlier releases wrote each Record in the first format that could hold it, so the other one is false. */
export function fitsFormat(format: number, setup: Setup, entries: readonly Entry[]): boolean {
  return format > 2 || format === (setup.oldEndings && !needsFormat2(setup, entries) ? 1 : 2);
}

/** Format 2 added stand-ins, `secretsFor`, `winners`, `lost`, chance in `remove` and `below(n)` for an `n` over 256. */
function needsFormat2(setup: Setup, entries: readonly Entry[]): boolean {
  let drewOverAByte = false;
  const watched = (random: Random): Random => ({
    below(n) {
      drewOverAByte ||= n > 256;
      return random.below(n);
    },
  });
  const { rules } = setup;
  const watching: Pick<Rules, 'start' | 'play'> = {
    start: (players, options, random, seats) => rules.start(players, options, watched(random), seats),
    play: (state, move, random, seat) => rules.play(state, move, watched(random), seat),
  };

  let position = firstPosition(0);
  for (const step of replayStepwise({ ...setup, rules: copyOf(rules, watching) }, position, entries)) {
    const { out, drawn, result } = step.position;
    const hasStandIn = !rules.remove && (!result || result.reason === 'move-limit');
    if (step.secretsFor || (out.length > position.out.length && (hasStandIn || drawn > position.drawn))) return true;
    position = step.position;
  }
  const ending = position.state !== null && rules.result(position.state);
  return drewOverAByte || Boolean(ending && ('winners' in ending || ending.reason === 'lost'));
}
