// What one seat, or a spectator, has: the board, and the answer that the server would give them.
import { awaitingOf, canUndo, outOf, type Move } from 'parlour/engine';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { undoableMoves } from '../../../engine/contract.ts';
import { botPlaying, hasStandIn } from '../../../engine/decisions.ts';
import { nameOf } from '../../../engine/dev/returns.ts';
import { eventOf } from '../../../engine/event.ts';
import { seatHoldersOf } from '../../../engine/record.ts';
import { isPerson } from '../../../engine/setup.ts';
import type { Game, History } from '../../../game/game.ts';
import { hasRoom } from '../../../game/lobby.ts';
import type { GameAnswer } from '../../../service/answers.ts';
// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- A pane shows the very Game that a server sends.
import { presentGame } from '../../../service/play/present.ts';
import { leaversIn } from '../../game/departures.ts';
import { teamAt } from '../../game/wording.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { classes } from '../../ui/classes.ts';
import { Select } from '../../ui/fields.tsx';
import { Icon, type IconName } from '../../ui/Icon.tsx';
import { capitalised } from '../../ui/words.ts';
import { attempt, isFault, type Fault } from './faults.ts';
import { BoardFrame } from './frame.tsx';
import { Json, oneLine } from './Json.tsx';
import { FaultText, Fold } from './notes.tsx';
import type { Bot } from './script.ts';
import { GettingUp, type People } from './seating.tsx';
import { botIn, type Table } from './useTable.ts';

interface Props {
  table: Table;
  game: Game;
  seat: number | null;
  levels: readonly Bot[];
}

interface PaneProps extends Props {
  answer: GameAnswer | Fault;
  people: People;
  /** Somebody who has left an open table, as whom the spectator's pane looks. */
  watcher: string | undefined;
  watchAs: (watcher: string | undefined) => void;
}

const MAX_LISTED = 100;

export function Pane({ table, game, seat, levels, answer, people, watcher, watchAs }: PaneProps): VNode {
  const name = seat === null ? 'Spectator' : `Seat ${seat}`;
  const isAwaited = seat !== null && awaitingOf(game.match).includes(seat);
  const play = (move: Move): void => void (seat !== null && table.act({ seat, move }));
  const team = !isFault(answer) && seat !== null && teamAt(answer, seat);
  const misses = seat !== null && game.misses?.[seat];
  const mayMove = isAwaited || (!isFault(answer) && answer.legalMoves.length > 0);
  const earlier = table.run.games[table.shown - 1];
  const { setup, position } = game.match;
  const holder = seat !== null && position.holders ? seatHoldersOf(game.match)[seat] : undefined;
  const viewer = seat === null ? watcher : position.holders?.[seat]?.since;
  const firstEmpty = setup.seats.indexOf(null);
  const sit = (chosen = firstEmpty): void =>
    table.act({ seat: chosen, newcomer: { playerId: watcher ?? people.next } });
  return (
    <section class={classes('panel pane', { lit: isAwaited })} aria-label={name}>
      <div class="pane-heading">
        {seat !== null && <Avatar seat={seat} holder={{ name: String(seat) }} />}
        <h2>
          {name}
          {holder && <small> {holder.name}</small>}
          {team && <small> {team}</small>}
          {!!misses && <small>{` Missed ${misses} of ${game.settings.missesAllowed}`}</small>}
        </h2>
        {!isFault(answer) && seat !== null && <Standing game={game} answer={answer} seat={seat} />}
      </div>
      {seat !== null && <Controls {...{ table, game, seat, levels, isAwaited, mayMove }} />}
      {holder && seat !== null && <GettingUp {...{ table, game, seat }} />}
      {seat === null && people.gone.length > 0 && (
        <Select<string | undefined>
          label="Watching as"
          choices={[[undefined, 'A stranger'], ...people.gone.map((each) => [each, `${each}, who left`] as const)]}
          value={watcher}
          onChange={watchAs}
        />
      )}
      {isFault(answer) ? (
        <div class="panel fault">
          <FaultText fault={answer} />
        </div>
      ) : (
        <>
          <BoardFrame
            title={`${name}’s board`}
            game={answer}
            deal={`${table.deals} ${viewer}`}
            onMove={play}
            onSit={seat === null && hasRoom(game) ? sit : undefined}
          />
          <Fold name={`view.${seat}`} title="View">
            {() => <Json label={`${name}’s view`} value={answer.view} before={earlier && viewIn(earlier, seat)} />}
          </Fold>
          <Fold name={`events.${seat}`} title="Events, newest first">
            {() => <Json label={`${name}’s events`} value={answer.events.slice(-MAX_LISTED).reverse()} />}
          </Fold>
          {seat !== null && !game.match.position.out.includes(seat) && (
            <Fold name={`moves.${seat}`} title={`Legal moves (${answer.legalMoves.length})`}>
              {() => <RawMoves moves={answer.legalMoves} onMove={play} />}
            </Fold>
          )}
        </>
      )}
    </section>
  );
}

export function answerFor(
  game: Game,
  seat: number | null,
  history: History['steps'] = [],
  watcher?: string,
): GameAnswer | Fault {
  return attempt(`The game cannot be shown to ${nameOf(seat)}`, () => {
    const { setup, position } = game.match;
    const occupant = seat === null ? null : setup.seats[seat];
    if (seat === null || !occupant) return presentGame(game, watcher, history, position.at);
    if (isPerson(occupant)) return presentGame(game, occupant.playerId, history, position.at);
    // A server answers no bot, so this is what a person would get who had sat down when it did.
    const seats = setup.seats.with(seat, { playerId: '', name: '', nonce: '', seatOptions: occupant.seatOptions });
    const since = position.holders?.[seat]?.since ?? 0;
    return {
      ...presentGame({ ...game, match: { setup: { ...setup, seats }, position } }, '', [], position.at),
      seats: seatHoldersOf(game.match),
      events: history.map((step) => eventOf(step, step.position.version >= since ? seat : null)),
    };
  });
}

function viewIn(game: Game, seat: number | null): unknown {
  const answer = answerFor(game, seat);
  return isFault(answer) ? undefined : answer.view;
}

function Standing({ game, answer, seat }: { game: Game; answer: GameAnswer; seat: number }): VNode | null {
  const { seats, winners, ranks, awaiting, legalMoves } = answer;
  const badge = (text: string, bright = false): VNode => <span class={classes('badge', { bright })}>{text}</span>;
  if (winners?.includes(seat)) return badge('Won', true);
  if (ranks) return badge(`Rank ${ranks[seat]}`);
  if (game.match.position.out.includes(seat))
    return badge(hasStandIn(game.match, seat) && !game.match.position.result ? 'Stand-in' : departureOf(answer, seat));
  if (seats[seat]?.out) return badge('Knocked out');
  if (awaiting.includes(seat)) return badge(legalMoves.length ? 'Awaited' : 'No legal move', true);
  return legalMoves.length ? badge('May move') : null;
}

function departureOf({ events }: GameAnswer, seat: number): string {
  const going = events.findLast((event) => leaversIn(event).includes(seat));
  return going?.type === 'resign' ? capitalised(String(going.why ?? 'resigned')) : 'Timed out';
}

type ControlsProps = Props & { seat: number; isAwaited: boolean; mayMove: boolean };

function Controls({ table, game, seat, levels, isAwaited, mayMove }: ControlsProps): VNode {
  const chosen = botIn(game, seat, table.script);
  const occupant = game.match.setup.seats[seat];
  const bot = chosen && (levels.includes(chosen) ? chosen : 'random');
  const players = levels.map((level) => [level, `${capitalised(level)} bot`] as const);
  const usual = levels.includes('medium') ? 'medium' : 'random';
  const isIn = !game.match.position.result && !outOf(game.match).includes(seat);
  return (
    <div class="pane-controls">
      <Select<Bot | undefined>
        label="Played by"
        choices={
          botPlaying(game.match, seat) ? players.filter(([level]) => level === bot) : [[undefined, 'You'], ...players]
        }
        value={bot}
        onChange={(next) => isPerson(occupant) && table.hand(occupant.playerId, next)}
      />
      <div class="pane-tools">
        <Tool icon="bot" label="One move" onPress={mayMove && (() => table.actAs(seat, bot ?? usual))} />
        {undoableMoves(game.match.setup.rules.contract).length > 0 && (
          <Tool
            icon="undo"
            label="Undo"
            onPress={
              isIn && isPerson(occupant) && canUndo(game.match, seat) && (() => table.act({ seat, type: 'undo' }))
            }
          />
        )}
        <Tool
          icon="clock"
          label="Run out the clock"
          onPress={isIn && isAwaited && isPerson(occupant) && (() => table.act({ seat, type: 'miss' }))}
        />
        {!game.match.position.holders && (
          <Tool icon="flag" label="Resign" onPress={isIn && (() => table.act({ seat, type: 'resign' }))} />
        )}
      </div>
    </div>
  );
}

function Tool({ icon, label, onPress }: { icon: IconName; label: string; onPress: (() => void) | false }): VNode {
  return (
    <button class="button" aria-label={label} title={label} aria-disabled={!onPress} onClick={onPress || undefined}>
      <Icon name={icon} />
    </button>
  );
}

/** Plays a move that the board has no control for, or one that ought to be refused. */
function RawMoves({ moves, onMove }: { moves: readonly Move[]; onMove: (move: Move) => void }): VNode {
  const [typed, setTyped] = useState('');
  const move = moveIn(typed);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (move) onMove(move);
  };
  return (
    <>
      <ul class="raw-moves">
        {moves.slice(0, MAX_LISTED).map((legal, index) => (
          <li key={index}>
            <button onClick={() => onMove(legal)}>
              <code>{oneLine(legal)}</code>
            </button>
          </li>
        ))}
        {moves.length > MAX_LISTED && <li class="muted">and {moves.length - MAX_LISTED} more</li>}
      </ul>
      <form class="inline-field" onSubmit={submit}>
        <input
          aria-label="Any move, as JSON"
          placeholder={oneLine(moves[0] ?? { move: '…' })}
          required
          spellcheck={false}
          ref={(field) => field?.setCustomValidity(move ? '' : 'A move is a JSON object with its name as "move".')}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button class="button">Try</button>
      </form>
    </>
  );
}

function moveIn(text: string): Move | undefined {
  try {
    const parsed = JSON.parse(text) as Move;
    return typeof parsed.move === 'string' ? parsed : undefined;
  } catch {
    return undefined;
  }
}
