import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Move } from '../../../engine/contract.ts';
import type { Entry, Step } from '../../../engine/position.ts';
import { isPerson, type Occupant } from '../../../engine/setup.ts';
import type { Game } from '../../../game/game.ts';
import { seatColour } from '../../ui/Avatar.tsx';
import { Button } from '../../ui/Button.tsx';
import { Select } from '../../ui/fields.tsx';
import { capitalised, duration } from '../../ui/words.ts';
import { oneLine } from './Json.tsx';
import { describeNewcomer, runningTimers, settingsFor } from './run.ts';
import type { Act, Newcomer } from './script.ts';
import { passOnStep, STEP_KEYS } from './stepKeys.ts';
import type { Table } from './useTable.ts';

const PAUSES = [
  [null, 'Wait'],
  [1500, 'Play slowly'],
  [500, 'Play briskly'],
  [0, 'Play at once'],
] as const;

/** How many moves are listed on each side of the one that is shown. */
const NEARBY = 100;

interface Props {
  table: Table;
  pauseMs: number | null;
  onPause: (pauseMs: number | null) => void;
}

export function Timeline({ table: { script, run, shown, game, show, cut, act }, pauseMs, onPause }: Props): VNode {
  const last = run.games.length - 1;
  const result = game?.match.position.result;
  return (
    <section class="panel timeline" aria-label="Time">
      <div class="steps">
        <Button shortcut={STEP_KEYS.back} onPress={shown > 0 && (() => show(shown - 1))}>
          Back
        </Button>
        <input
          type="range"
          aria-label="Moves shown"
          max={last}
          value={shown}
          onKeyDown={passOnStep}
          onInput={({ currentTarget }) => show(currentTarget.valueAsNumber)}
        />
        <Button shortcut={STEP_KEYS.forward} onPress={shown < last && (() => show(shown + 1))}>
          Forward
        </Button>
      </div>
      <p role="status">
        Move {shown} of {script.acts.length}
        {result && <strong> · Over: {result.reason}</strong>}
      </p>
      <Button onPress={shown < script.acts.length && cut}>Play on from here</Button>
      <Select<number | null> label="Bots" choices={PAUSES} value={pauseMs} onChange={onPause} />
      {game?.match.setup.rules.timers && <Timers game={game} onFire={(timer) => act({ seat: null, timer })} />}
    </section>
  );
}

function Timers({ game, onFire }: { game: Game; onFire: (name: string) => void }): VNode {
  const timers = runningTimers(game);
  return (
    <div class="sandbox-timers" role="group" aria-label="Timers">
      {timers.length === 0 && <span class="muted">No timer is running.</span>}
      {timers.map(({ name, deadline }) => (
        <Button key={name} icon="clock" onPress={() => onFire(name)}>
          Fire {name} <small>{timeLeft(deadline - game.match.position.at)} left</small>
        </Button>
      ))}
    </div>
  );
}

function timeLeft(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 100) / 10);
  return seconds < 60 ? `${seconds} s` : duration(Math.round(seconds));
}

/** Every act, as a way to go to the position after it. */
export function History({ table: { script, run, shown, show } }: { table: Table }): VNode {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[aria-current=step]');
    if (current) list.current?.scrollTo(0, current.offsetTop - list.current.clientHeight / 2);
  }, [shown]);
  const first = Math.max(0, shown - NEARBY);
  const rows = [undefined, ...script.acts].slice(first, shown + NEARBY);
  return (
    <ol ref={list} class="history">
      {rows.map((act, offset) => {
        const place = first + offset;
        const fits = place < run.games.length;
        const steps = run.games[place]?.history.steps.slice(!act || 'type' in act ? 0 : 1) ?? [];
        const lines = [act ? describeAct(act) : 'The deal', ...steps.flatMap(describeSequel)];
        return (
          <li key={place} style={act && act.seat !== null ? seatColour(act.seat) : undefined}>
            <button aria-current={place === shown && 'step'} aria-disabled={!fits} onClick={() => fits && show(place)}>
              <small>{place}</small> <code>{lines.join('\n↳ ')}</code>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function describeAct(act: Act): string {
  if ('timer' in act) return `Timer ${act.timer}`;
  if ('newcomer' in act) return describeArrival(act.seat, act.newcomer);
  if ('why' in act) return `Seat ${act.seat} gets up: ${act.why}`;
  if ('move' in act) return `Seat ${act.seat} ${describeMove(act.move)}`;
  return `Seat ${act.seat} ${{ resign: 'resigns', undo: 'takes a move back', miss: 'runs out of time' }[act.type]}`;
}

function describeArrival(seat: number, newcomer: Newcomer): string {
  const { seatOptions = {} } = newcomer;
  const brought = Object.keys(seatOptions).length ? ` ${oneLine(seatOptions)}` : '';
  return `${capitalised(describeNewcomer(newcomer))} takes seat ${seat}${brought}`;
}

function newcomerOf(occupant: Occupant): Newcomer {
  const { seatOptions } = occupant;
  return isPerson(occupant) ? { playerId: occupant.playerId, seatOptions } : { bot: occupant.bot, seatOptions };
}

/** A step that an act brought about by itself. */
function describeSequel({ entry, facts }: Step): string[] {
  if (entry.type === 'join' && entry.occupant)
    return [describeArrival(entry.seat as number, newcomerOf(entry.occupant))];
  if (entry.type === 'leave') return [`Seat ${entry.seat} is freed ${oneLine(facts)}`];
  if (entry.type === 'abandon') return ['The table closes'];
  if (entry.type === 'timer') return [`Timer ${entry.name}`];
  if (entry.type === 'timeout') return ['Out on time'];
  return entry.type === 'move' && entry.timedOut ? [`Default move ${describeMove(entry.move)}`] : [];
}

function describeMove({ move: name, ...choices }: Move): string {
  return Object.keys(choices).length ? `${name} ${oneLine(choices)}` : name;
}

/** A move is given as it was posted, since the entry has it as the contract and the rules left it. */
function codeOf(entry: Entry, act: Act | undefined): string[] {
  const calling = (call: string): string[] => [`match = unwrap(${call}).match;`];
  switch (entry.type) {
    case 'move':
      if (act && 'move' in act) return calling(`playMoveAs(match, ${entry.seat}, ${oneLine(act.move)})`);
      return calling(`playDefaultMove(match, ${entry.seat})`);
    case 'timer':
      return calling(`fireTimer(match, ${oneLine(entry.name)})`);
    case 'undo':
      return calling(`undoMove(match, ${entry.seat})`);
    case 'join': {
      const newcomer = act && 'newcomer' in act ? act.newcomer : entry.occupant && newcomerOf(entry.occupant);
      return newcomer ? calling(`sitDown(match, ${entry.seat}, ${oneLine(newcomer)})`) : [];
    }
    case 'resign':
      return calling(`standUp(match, ${entry.seat}${entry.why ? `, ${oneLine(entry.why)}` : ''})`);
    case 'timeout':
    case 'leave':
    case 'abandon':
      return calling(`playEntry(match, ${oneLine({ ...entry, at: 0 })})`);
    default:
      return [];
  }
}

/** Code that brings the engine to the position that is shown. */
export function AsATest({ table: { script, run, shown }, game }: { table: Table; game: Game }): VNode {
  const lines = run.games
    .slice(0, shown + 1)
    .flatMap(({ history }, place) => history.steps.flatMap(({ entry }) => codeOf(entry, script.acts[place - 1])));
  const settings = oneLine(settingsFor(game.match.setup.rules, script.deal));
  return (
    <pre class="json whole" role="group" aria-label="Code" tabIndex={0}>
      {[`let match = startMatch(rules, ${settings});`, ...lines].join('\n')}
    </pre>
  );
}
