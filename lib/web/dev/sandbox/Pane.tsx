// What one seat, or a spectator, has: the board, and the answer that the server would give them.
import type { Move } from 'parlour/engine';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '../../../engine/game.ts';
import type { GameAnswer } from '../../../service/answers.ts';
import { presentGame } from './present.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { Select } from '../../ui/fields.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { capitalised } from '../../ui/words.ts';
import { BoardFrame } from './frame.tsx';
import { Json, oneLine } from './Json.tsx';
import { FaultNote, Fold } from './notes.tsx';
import { attempt, awaitedIn, isFault, type Fault } from './run.ts';
import type { Bot } from './script.ts';
import type { Table } from './useTable.ts';

interface Props {
  table: Table;
  game: Game;
  seat: number | null;
  levels: readonly Bot[];
}

const MAX_LISTED = 100;

export function Pane({ table, game, seat, levels }: Props): VNode {
  const name = seat === null ? 'Spectator' : `Seat ${seat}`;
  const answer = answerFor(game, seat);
  const isAwaited = seat !== null && awaitedIn(game).includes(seat);
  const play = (move: Move): void => void (seat !== null && table.act({ seat, move }));
  const earlier = table.run.games[table.shown - 1];
  return (
    <section class={classes('panel pane', { lit: isAwaited })} aria-label={name}>
      <div class="pane-heading">
        {seat !== null && <Avatar seat={seat} holder={{ name: String(seat) }} />}
        <h2>{name}</h2>
        {!isFault(answer) && <Standing answer={answer} isAwaited={isAwaited} />}
      </div>
      {seat !== null && <Controls {...{ table, game, seat, levels, isAwaited }} />}
      {isFault(answer) ? (
        <FaultNote fault={answer} />
      ) : (
        <>
          <BoardFrame title={`${name}’s board`} game={answer} onMove={play} />
          <Fold name={`view.${seat}`} title="View">
            {() => <Json label={`${name}’s view`} value={answer.view} before={earlier && viewIn(earlier, seat)} />}
          </Fold>
          <Fold name={`events.${seat}`} title="Events, newest first">
            {() => <Json label={`${name}’s events`} value={answer.events.slice(-MAX_LISTED).reverse()} />}
          </Fold>
          {seat !== null && (
            <Fold name={`moves.${seat}`} title={`Legal moves (${answer.legalMoves.length})`}>
              {() => <RawMoves moves={answer.legalMoves} onMove={play} />}
            </Fold>
          )}
        </>
      )}
    </section>
  );
}

function answerFor(game: Game, seat: number | null): GameAnswer | Fault {
  // `startMatch` gives each player their seat's number as an id.
  return attempt('The rules threw while making this view', () =>
    presentGame(game, seat?.toString(), game.steps, Date.now()),
  );
}

function viewIn(game: Game, seat: number | null): unknown {
  const answer = answerFor(game, seat);
  return isFault(answer) ? undefined : answer.view;
}

function Standing({ answer, isAwaited }: { answer: GameAnswer; isAwaited: boolean }): VNode | null {
  const { you, seats, result, legalMoves } = answer;
  if (you === null) return null;
  if (result?.winner === you) return <span class="badge bright">Won</span>;
  if (seats[you]?.out) return <span class="badge">Out</span>;
  if (isAwaited)
    return <span class="badge bright">{legalMoves.length ? 'Awaited' : 'Awaited, with no legal move'}</span>;
  return legalMoves.length ? <span class="badge">May move</span> : null;
}

function Controls({ table, game, seat, levels, isAwaited }: Props & { seat: number; isAwaited: boolean }): VNode {
  const chosen = table.script.bots[seat];
  const bot = chosen && (levels.includes(chosen) ? chosen : 'random');
  const players = levels.map((level) => [level, `${capitalised(level)} bot`] as const);
  const isIn = !game.position.result && !game.position.out.includes(seat);
  return (
    <div class="pane-controls">
      <Select<Bot | undefined>
        label="Played by"
        choices={[[undefined, 'You'], ...players]}
        value={bot}
        onChange={(next) => table.hand(seat, next)}
      />
      <Button
        onPress={isAwaited && (() => table.actAs(seat, bot ?? (levels.includes('medium') ? 'medium' : 'random')))}
      >
        One move
      </Button>
      <button
        class="button"
        aria-label="Resign"
        title="Resign"
        aria-disabled={!isIn}
        onClick={() => isIn && table.act({ seat })}
      >
        <Icon name="flag" />
      </button>
    </div>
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
