// Twins of a game that need no help from its author: it is played again with one draw or one secret move changed.
import { advance } from '../../engine/advance.ts';
import { wrapMethods } from '../../engine/dev/returns.ts';
import { startMatch } from '../../engine/match.ts';
import { shuffle, type Random } from '../../engine/random.ts';
import type { StreamReader } from '../../engine/stream.ts';
import { after, isOpen, type Playthrough, type Snapshot } from '../attempts.ts';
import { withLocation } from '../failures.ts';
import type { TestRun } from '../testRun.ts';
import { someSteps } from './choices.ts';

/** A game that has parted from a playthrough at that index. */
export interface Fork {
  readonly index: number;
  readonly twin: Snapshot;
}

/** In each, one number from `random` is another. In a shuffle, that moves two or three cards. */
export function otherDraws(run: TestRun, game: Playthrough, random: Random): Fork[] {
  const { snapshots, settings } = game;
  const offsets = [...Array((snapshots.at(-1) as Snapshot).position.drawn).keys()];
  return shuffle(offsets, random)
    .slice(0, run.samples)
    .flatMap((offset) => {
      const skew = (stream: StreamReader): Random => ({
        below: (n) =>
          stream.offset === offset && n > 1 ? (stream.below(n) + 1 + random.below(n - 1)) % n : stream.below(n),
      });
      const rules = wrapMethods(
        run.rules,
        ['start', 'play', 'onTimer', 'remove', 'admit'],
        (_, method) =>
          (...args) =>
            method(
              ...args.map((arg) =>
                typeof (arg as Random | null)?.below === 'function' ? skew(arg as StreamReader) : arg,
              ),
            ),
      );
      const index = snapshots.findIndex(({ position }) => position.drawn > offset);
      const [before, { setup, step }] = [snapshots[index - 1], snapshots[index] as Snapshot];
      return withLocation<Fork | []>(game, index, () => {
        if (!before || !step) return { index, twin: { setup, position: startMatch(rules, settings).position } };
        const outcome = advance({ ...before.setup, rules }, before.position, step.entry);
        return outcome.ok ? { index, twin: after(before, outcome.value) } : [];
      });
    });
}

/** In each, a move that others could not see whole is another of that seat's moves. */
export function otherSecrets(run: TestRun, game: Playthrough, random: Random): Fork[] {
  const secret = game.snapshots.flatMap(({ step }, index) => {
    const before = game.snapshots[index - 1] as Snapshot;
    if (step?.entry.type !== 'move' || !(step.secrets || step.secretsFor || isOpen(before, step.entry.move))) return [];
    return { index, before, seat: step.entry.seat, at: step.entry.at };
  });
  return shuffle(secret, random)
    .slice(0, run.samples)
    .flatMap(({ index, before: { setup, position }, seat, at }) => {
      const before = { setup, position: { ...position, at } };
      const steps = withLocation(game, index - 1, () => someSteps(run, before, seat, random));
      return steps.map((step) => ({ index, twin: after(before, step) }));
    });
}
