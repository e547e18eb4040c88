import type { Game, GameEvent, GameState, Hint, Move } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Board, Started, Story } from '../boards/board.ts';
import { boardOf } from '../boards/boardOf.tsx';
import { PageTitle } from '../shell/page.tsx';
import { calling, useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { parlour, tokenSubject } from '../state/session.ts';
import { seatColour } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import type * as Parts from '../deferredParts.ts';
import { deferred } from '../ui/deferred.tsx';
import { Confirm } from '../ui/Dialog.tsx';
import { percent } from '../ui/words.ts';
import { Departures, departuresOf } from './departures.ts';
import { isUndo, standingEvents } from './events.ts';
import { FirstMove, firstMoveAdvice } from './FirstMove.tsx';
import { lastLeaving, seatedAt } from './holders.ts';
import { isStillDeciding, useMoves, useView } from './moves.ts';
import type { Playback } from './playback.ts';
import { LookBack, useRounds } from './rounds.tsx';
import { isPlaying, isYourTurn } from './seats.ts';
import { TurnBar } from './TurnBar.tsx';
import type { Controls } from './usePlayback.ts';
import { logLineFor, missedAdvice } from './wording.ts';
import './table.css';

const Chat = deferred((parts: typeof Parts) => parts.Chat);
const Ending = deferred((parts: typeof Parts) => parts.Ending);
const HowToPlay = deferred((parts: typeof Parts) => parts.HowToPlay);
const LeaveTable = deferred((parts: typeof Parts) => parts.LeaveTable);
const SitDialog = deferred((parts: typeof Parts) => parts.SitDialog);
const TableNews = deferred((parts: typeof Parts) => parts.TableNews);
const TablePanel = deferred((parts: typeof Parts) => parts.TablePanel);

interface Props {
  playback: Playback;
  controls: Controls;
  rules: RulesEntry;
  state: GameState;
}

/** Everything around a board, which is the same for every game. */
export function PlayScreen({ playback, controls, rules, state }: Props): VNode {
  const { latest, past: events, ahead } = playback;
  const board = boardOf(latest);
  const { play, undo, busy } = useMoves(playback, board);
  const view = useView(playback, state);
  const mayMove = !busy && !ahead.length && playback.shown.legalMoves.length > 0;
  const game = { ...playback.shown, view, ...(!mayMove && { legalMoves: [] }) } as Started;
  const hint = useHint({ game, events }, board);

  const advice = hint.advice ?? missedAdvice(game, events) ?? (ahead.length ? undefined : firstMoveAdvice(latest));
  const story = { game, events: standingEvents(events, game) };
  const viewer = tokenSubject();
  const rounds = useRounds(playback, controls, board, viewer);
  const all = [...events, ...ahead];
  const lineFor = (event: GameEvent): string | null =>
    logLineFor(event, latest.openTable ? seatedAt(latest, all, event, viewer) : game, board);

  const isOpen = latest.openTable && latest.status === 'active';
  const [wanted, setWanted] = useState<{ seat?: number }>();
  const leaving = isOpen && latest.you === null ? lastLeaving(all, viewer) : undefined;
  const maySit = isOpen && latest.you === null && latest.seats.includes(null) && leaving?.why !== 'removed';
  const sit = maySit ? (seat?: number): void => setWanted({ seat }) : undefined;
  return (
    <Departures.Provider value={departuresOf(game, events, rules.standIns)}>
      <div class="table-heading">
        <PageTitle tab={isYourTurn(latest) ? `Your turn · ${rules.name}` : rules.name}>{rules.name}</PageTitle>
        {game.you === null && !sit && (isOpen || !game.openTable) && <span class="badge">You are watching</span>}
        {game.you !== null && game.rated && <span class="badge">Rated</span>}
        {isPlaying(game) && game.hints && rules.bots.length > 0 && (
          <Button icon="bulb" shortcut="?" onPress={mayMove && isYourTurn(game) && hint.ask}>
            Hint
          </Button>
        )}
        {isPlaying(game) && (game.openTable ? <LeaveTable game={latest} /> : <Resign game={game} />)}
        {sit && (
          <Button primary onPress={() => sit()}>
            Sit down
          </Button>
        )}
        {wanted && <SitDialog game={latest} rules={rules} {...wanted} onClose={() => setWanted(undefined)} />}
      </div>
      <div class="columns">
        <div class="stack">
          {game.status === 'finished' && <Ending game={game} events={events} board={board} rules={rules} />}
          {latest.you !== null && !latest.seats[latest.you]?.out && <FirstMove game={latest} events={all} />}
          {isOpen && <TableNews game={latest} rules={rules} leaving={leaving} events={all} />}
          <section class="felt table" aria-label="The table">
            {game.status === 'active' && (
              <TurnBar
                playback={playback}
                advice={advice}
                lineFor={lineFor}
                onSkip={controls.fastForward}
                onUndo={!busy && undo}
              />
            )}
            <board.Surface {...story} play={play} hint={hint.move} sit={sit} />
          </section>
          {rounds.scene}
        </div>
        <div class="stack">
          {board.Aside && <board.Aside {...story} reopen={rounds.reopen} />}
          <LookBack {...rounds} />
          <Chat game={latest} />
          {isOpen && <TablePanel game={latest} rules={rules} />}
          <Log game={game} events={events} lineFor={lineFor} />
          <HowToPlay game={game} rules={rules} />
        </div>
      </div>
    </Departures.Provider>
  );
}

/** A hint lasts as long as the decision that it was for. */
function useHint({ game, events }: Story, board: Board): { ask: () => void; move?: Move; advice?: string } {
  const { id, version } = game;
  const [given, setGiven] = useState<Hint & { on: Game }>();
  const [run] = useAction(`hint ${id}`);
  const ask = (): void =>
    run({
      what: 'your request for a hint',
      send: (signal) => parlour.hint(id, { signal }),
      done: (hint) => setGiven({ ...hint, on: game }),
      on: { id, version },
      isSettledBy: (now) => now.version > version && !isStillDeciding(game, now),
    });
  if (!given || (given.on.version !== version && !isStillDeciding(given.on, game, events))) return { ask };

  const odds = given.winChance === undefined ? '' : ` Your chance to win is then ${percent(given.winChance)}.`;
  return { ask, move: given.move, advice: `Hint: ${board.describeMove(given.move, game)}.${odds}` };
}

function Resign({ game }: { game: Game }): VNode {
  const [run, busy] = useAction(`resign ${game.id}`);
  const resign = (): void =>
    run({
      ...calling('your resignation', 'resign', game.id, {}),
      on: game,
      isSettledBy: ({ status, seats, you }) => status === 'finished' || !!seats[you ?? -1]?.out,
    });
  return (
    <Confirm
      label="Resign"
      icon="flag"
      question="Resign this game?"
      no="Keep playing"
      yes="Yes, resign"
      onConfirm={!busy && resign}
    >
      You will be out of it, and that cannot be undone.
    </Confirm>
  );
}

const MAX_LOG_LINES = 200;

/** Newest first. As a live region, it is also how a screen reader hears each move. */
function Log({ game, events, lineFor }: Story & { lineFor: (event: GameEvent) => string | null }): VNode {
  const recent = events.slice(-MAX_LOG_LINES);
  const standing = new Set(standingEvents(recent, game));
  const lines = recent.map((event) => {
    const line = lineFor(event);
    const colour = event.seat === null ? undefined : seatColour(event.seat);
    return (
      line && (
        <li
          key={event.version}
          style={colour}
          class={standing.has(event) || isUndo(event, game) ? undefined : 'undone'}
        >
          {line}
        </li>
      )
    );
  });
  return (
    <section class="panel">
      <h2>Moves</h2>
      <div class="log" role="log" aria-label="Moves" tabIndex={0}>
        <ol>{lines.reverse()}</ol>
      </div>
    </section>
  );
}
