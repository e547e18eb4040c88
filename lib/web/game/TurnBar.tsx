import type { Game, GameEvent } from 'parlour/client';
import type { VNode } from 'preact';
import type { Started } from '../boards/board.ts';
import { boardOf } from '../boards/boardOf.tsx';
import { SeatName } from '../boards/Seat.tsx';
import { Button } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { useKeptFocus } from '../ui/focus.ts';
import { Banks, Clock, Timers } from './clocks.tsx';
import type { Playback } from './playback.ts';
import { isShortOfPlayers, isYourTurn } from './seats.ts';
import { namesAt } from './wording.ts';

interface Props {
  playback: Playback;
  advice: string | undefined;
  lineFor: (event: GameEvent) => string | null;
  onSkip: () => void;
  /** False while a request is on its way. */
  onUndo: (() => void) | false;
}

const WORTH_SKIPPING = 3;

export function TurnBar({
  playback: { shown, latest, past, ahead, paused },
  advice,
  lineFor,
  onSkip,
  onUndo,
}: Props): VNode {
  const board = boardOf(shown);
  const last = past.findLast(lineFor);
  const isOut = shown.you !== null && shown.seats[shown.you]?.out;
  useKeptFocus('.turn-bar', '.whose-turn');
  return (
    <div class="turn-bar">
      <p role="status" tabIndex={-1} class={classes('whose-turn', { mine: isYourTurn(shown) || isOpenToYou(shown) })}>
        {isOut && !shown.openTable && 'You are out. '}
        <WhoseTurn game={shown} />
      </p>
      {!paused && ahead.length >= WORTH_SKIPPING && (
        <Button shortcut="S" onPress={onSkip}>
          Skip
        </Button>
      )}
      {latest.canUndo && ahead.length === 0 && (
        <Button shortcut="Z" onPress={onUndo}>
          Undo
        </Button>
      )}
      {latest.deadline && latest.turn === shown.turn && <Clock game={latest} />}
      <div class="caption">
        {ahead.length === 0 && <Timers game={latest} board={board} />}
        <p role="status" class="also">
          {besidesTheTurn(shown)}
        </p>
        <p role="status" class="advice">
          {advice}
        </p>
        {/* The log announces this line already. */}
        {!advice && <p aria-hidden="true">{last && lineFor(last)}</p>}
      </div>
      {latest.banks && <Banks game={latest} />}
    </div>
  );
}

/** The game awaits nobody while a timer runs, and the viewer has a move in it. At an open table that is only a pause. */
function isOpenToYou({ turn, legalMoves, openTable }: Game): boolean {
  return turn === null && legalMoves.length > 0 && !openTable;
}

function WhoseTurn({ game }: { game: Game }): VNode {
  const { turn, you, awaiting } = game;
  if (isYourTurn(game)) return <>Your turn</>;
  if (isShortOfPlayers(game)) return <>Waiting for players</>;
  if (isOpenToYou(game)) return <>You may move</>;
  if (turn === null) return <>{boardOf(game).describePause?.(game as Started) ?? 'Waiting'}</>;
  if (awaiting.length > 1) return <>Waiting for {awaiting.length} players</>;
  if (turn === you) return <>A bot plays</>;
  return (
    <>
      <SeatName game={game} seat={turn} />
      ’s turn
    </>
  );
}

/** Empty while one player moves at a time. */
function besidesTheTurn(game: Game): string {
  if (game.turn === null) return '';
  const others = game.awaiting.filter((seat) => seat !== game.you);
  const names = namesAt(game, others);
  if (isYourTurn(game)) return names && `Also to move: ${names}.`;
  // An open table may allow a move such as sitting out all the time, which is no news.
  const mayMove = game.legalMoves.length > 0 && !game.openTable;
  const notes = [others.length > 1 && `To move: ${names}.`, mayMove && 'You may move out of turn.'];
  return notes.filter(Boolean).join(' ');
}
