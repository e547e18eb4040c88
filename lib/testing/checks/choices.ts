// Rules do not say which choices are secret. One counts as shown on purpose if both events and views show it.
import { advance } from '../../engine/advance.ts';
import { awaitingOf, decisionOf } from '../../engine/decisions.ts';
import { nameOf } from '../../engine/dev/returns.ts';
import { legalMovesOf, viewOf, type Match } from '../../engine/match.ts';
import { unwrap } from '../../engine/outcome.ts';
import type { Step } from '../../engine/position.ts';
import { pick, seededRandom, shuffle, type Random } from '../../engine/random.ts';
import type { Seat } from '../../engine/rules.ts';
import { teamsOf } from '../../engine/setup.ts';
import { isOpen, moveOf, playListed, type Playthrough } from '../attempts.ts';
import { assertSame, supposing } from '../failures.ts';
import { acceptedForms } from '../forms.ts';
import { forSampledPositions, viewerAt, viewersOf, type TestRun } from '../testRun.ts';
import { afterAll, withInstants } from '../time.ts';
import { botMoves, eventFor, shownTo } from './secrecy.ts';

/** How many of a seat's listed moves are tried at a position. */
export const MOVES_TRIED = 4;
export const IF_PUBLIC = 'If it is made in plain sight, name it in `publicMoves`.';

/** What the seats other than the chooser, and a spectator, are shown after one move. */
interface Moment {
  /** The spectator's. */
  readonly event: string;
  readonly views: string;
  /** Everything, under a name for each part, such as "view for seat 1". */
  readonly parts: ReadonlyMap<string, string>;
}

export function choicesStayHidden(run: TestRun): void {
  const secret = secretMovesOf(run);
  const botsAsked = new Set<Playthrough>();
  forSampledChoices(run, (match, chooser, [first, ...others], game) => {
    const asksBots = !botsAsked.has(game);
    botsAsked.add(game);
    const follow = (step: Step): Moment[] => supposing(step.entry, () => momentsAfter(run, match, step, asksBots));
    const expected = follow(first);
    for (const other of others) {
      const choice = `Whether seat ${chooser} chose ${JSON.stringify(moveOf(other))} or ${JSON.stringify(moveOf(first))}`;
      const areSecret = [first, other].every((step) => secret.has(nameOfMove(step)));
      for (const [later, moment] of follow(other).entries()) {
        const twin = expected[later];
        if (!twin) break;
        if (moment.event !== twin.event && (later === 0 ? !areSecret : moment.views !== twin.views)) break;
        const when = later === 0 ? 'while others are still choosing' : `once ${later} more, but not all, have chosen`;
        for (const [name, part] of moment.parts) {
          if (!twin.parts.has(name)) continue;
          assertSame(part, twin.parts.get(name), `${choice} shows in the ${name} ${when}. ${IF_PUBLIC}`);
        }
      }
    }
  });
}

/** The names of moves that seats choose at once, and that were never seen to be shown on purpose. */
export function secretMovesOf(run: TestRun): Set<string> {
  const [chosen, shown] = [new Set<string>(), new Set<string>()];
  forSampledChoices(run, (match, chooser, choices) => {
    const others = viewersOf(match).filter((viewer) => viewer !== chooser);
    const seen = choices.map((step) => ({
      name: nameOfMove(step),
      ...glanceAt(run, match, withInstants(match, step), others),
    }));
    for (const one of seen) {
      chosen.add(one.name);
      // A move of another name, such as a fold, may be in plain sight where this one is not.
      const sameName = seen.filter(({ name }) => name === one.name);
      const rivals = sameName.length > 1 ? sameName : seen;
      if (rivals.some(({ event, views }) => event !== one.event && views !== one.views)) shown.add(one.name);
    }
  });
  return new Set([...chosen].filter((name) => !shown.has(name)));
}

type ChoiceVisitor = (match: Match, chooser: Seat, choices: [Step, ...Step[]], game: Playthrough) => void;

/** Where one of several awaited seats has two or more moves that leave the game waiting for another of them. */
function forSampledChoices(run: TestRun, visit: ChoiceVisitor): void {
  forSampledPositions(
    run,
    (match, game, random) => {
      const awaited = awaitingOf(match);
      const chooser = pick(awaited, random);
      const [first, ...others] = someSteps(run, match, chooser, random)
        .filter((step) => !isDeclaredPublic(run, step))
        .filter(({ position }) => awaited.some((seat) => seat !== chooser && decisionOf(position, seat)));
      if (first && others.length > 0) visit(match, chooser, [first, ...others], game);
    },
    { share: 0.5, where: (match) => awaitingOf(match).length > 1 },
  );
}

/** One for the choice, and one for each further choice but the last. */
function momentsAfter(run: TestRun, start: Match, choice: Step, asksBots: boolean): Moment[] {
  const chooser = choice.entry.seat as Seat;
  const teams = teamsOf(start.setup) ?? [];
  const isPartner = (seat: Seat): boolean => new Set(teams).size > 1 && teams[seat] === teams[chooser];
  let viewers = viewersOf(start).filter((viewer) => viewer === null || !(viewer === chooser || isPartner(viewer)));
  // The same for every choice, so that the other seats go on alike.
  const random = seededRandom(`${start.setup.seed}:${start.position.version}`);
  const moments: Moment[] = [];
  // Played again, so that a bot which reads what the rules left in a variable finds this choice there.
  let step = unwrap(advance(start.setup, start.position, choice.entry));
  for (let before = start; ;) {
    const steps = withInstants(start, step);
    const now = afterAll(start, steps);
    const undecided = awaitingOf(start).filter((seat) => staysOpen(start, now, seat));
    if (undecided.length === 0) return moments;
    // A seat that has made its own choice may be told of this one on purpose.
    const isTold = (seat: Seat): boolean => steps.some(({ secretsFor }) => secretsFor?.[seat]);
    viewers = viewers.filter((viewer) => viewer === null || !isTold(viewer) || undecided.includes(viewer));
    const next = pick(undecided, random);
    const parts = viewers.flatMap((viewer) => {
      const bots = asksBots && moments.length === 0 && viewer === next && botMoves(run, now, next);
      const event = steps.map((each) => eventFor(run, each, viewer));
      const shown = Object.entries({ event, ...shownTo(now, viewer, before), ...bots });
      return shown.map(([name, part]) => [`${name} for ${nameOf(viewer)}`, JSON.stringify(part)] as const);
    });
    moments.push({ ...glanceAt(run, start, steps, viewers), parts: new Map(parts) });
    before = now;
    step = playListed(now, next, pick(legalMovesOf(now, next), random));
  }
}

function glanceAt(
  run: TestRun,
  before: Match,
  steps: readonly Step[],
  viewers: readonly (Seat | null)[],
): Omit<Moment, 'parts'> {
  const now = afterAll(before, steps);
  const views = viewers.map((viewer) => viewOf(now, viewerAt(now, viewer)));
  return { event: JSON.stringify(steps.map((step) => eventFor(run, step, null))), views: JSON.stringify(views) };
}

/** A few of the things that a seat can do, with forms of an open move that are not listed among them. */
export function someSteps(run: TestRun, match: Match, seat: Seat, random: Random): Step[] {
  const listed = shuffle(legalMovesOf(match, seat), random).slice(0, MOVES_TRIED);
  const open = listed.find((move) => isOpen(match, move));
  const [one, another] = open ? acceptedForms(run, match, seat, open, random) : [];
  return [...listed.map((move) => playListed(match, seat, move)), one ?? [], another ?? []].flat();
}

export function staysOpen(before: Match, now: Match, seat: Seat): boolean {
  return decisionOf(now.position, seat)?.version === decisionOf(before.position, seat)?.version;
}

export function isDeclaredPublic({ publicMoves = [] }: TestRun, step: Step): boolean {
  return publicMoves.includes(nameOfMove(step));
}

export function nameOfMove(step: Step): string {
  return moveOf(step)?.move ?? '';
}
