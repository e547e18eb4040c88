import type { VNode } from 'preact';
import type { Reason } from '../../engine/rules.ts';
import type { Board, Story } from '../boards/board.ts';
import { leaversIn } from '../game/departures.ts';
import { neverMoved, standingEvents } from '../game/events.ts';
import { lastLeaving, lastPlay, seatedAt } from '../game/holders.ts';
import { farewell } from '../game/OpenTable.tsx';
import { headlineOf, logLineFor, nameAt, namesAt } from '../game/wording.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { HOME } from '../state/route.ts';
import { tokenSubject } from '../state/session.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { classes } from '../ui/classes.ts';
import { useFocusOnMount } from '../ui/focus.ts';
import { FairPlay } from './FairPlay.tsx';
import { PlayAgain } from './PlayAgain.tsx';
import { RatingChanges } from './RatingChanges.tsx';
import { Rematch } from './Rematch.tsx';
import { Standings } from './Standings.tsx';
import './ending.css';

export function Ending({ board, rules, ...story }: Story & { board: Board; rules: RulesEntry }): VNode {
  const { game } = story;
  const verdict = useFocusOnMount<HTMLDivElement>();
  const winner = game.result?.winner ?? null;
  return (
    <section class={classes('panel ending', { won: game.winners?.includes(game.you ?? -1) })} aria-label="Result">
      <div class="verdict" ref={verdict} tabIndex={-1}>
        {winner !== null && <Avatar seat={winner} holder={game.seats[winner] ?? null} />}
        <div>
          <h2>{headlineOf(game)}</h2>
          <p>{game.openTable ? whyClosed(story, board) : reasonFor(story, board)}</p>
        </div>
      </div>
      {!game.openTable && <Standings game={game} leavers={story.events.flatMap(leaversIn)} />}
      {game.rated && <RatingChanges {...story} />}
      <div class="buttons">
        {game.openTable ? <PlayAgain {...story} rules={rules} /> : <Rematch {...story} retired={rules.retired} />}
        <a class="button" href={HOME}>
          Another game
        </a>
      </div>
      {board.Epilogue && <board.Epilogue game={game} events={standingEvents(story.events, game)} />}
      <FairPlay {...story} chance={board.chance} />
    </section>
  );
}

/** Why a game ended. The board explains a win or a stalemate, since those come from the game's own rules. */
function reasonFor({ game, events }: Story, board: Board): string {
  const last = events.findLast((event) => event.result);
  if (!last?.result) return '';
  const lastLine = logLineFor(last, game, board) ?? '';
  switch (last.result.reason as Reason) {
    case 'won':
    case 'lost':
    case 'stalemate':
      return board.explainEnd?.(game, last, (seat) => nameAt(game, seat)) ?? lastLine;
    case 'resigned':
    case 'timeout':
      return lastLine;
    case 'closed':
      return 'The table has closed.';
    case 'move-limit':
      return 'The game reached the most moves that one may have.';
    case 'abandoned':
      if (last.type === 'abandon' && last.seat !== null) return `${lastLine} ${whoNeverMoved(game, events)}`;
      if (last.type === 'abandon') return 'Nobody moved for too long, so there is no winner.';
      return `${lastLine} ${whyLeavingEnded(game, events, last)}`;
  }
}

const CLOSINGS: Partial<Record<Reason, string>> = {
  abandoned: 'It stood idle for too long, or the server’s operator ended it.',
  'move-limit': 'It reached the most moves that a table may have.',
};

function whyClosed({ game, events }: Story, board: Board): string {
  const viewer = tokenSubject();
  const leaving = lastLeaving(events, viewer);
  const last = lastPlay(events);
  // The rules closed the table by freeing the last person's seat, and this panel hides the play that did it.
  const lastLine = leaving && !leaving.why && last && logLineFor(last, seatedAt(game, events, last, viewer), board);
  const sentences = [CLOSINGS[game.result?.reason as Reason] ?? lastLine, leaving && farewell(leaving)];
  return sentences.filter(Boolean).join(' ') || 'Everyone has left.';
}

function whyLeavingEnded({ seats }: Story['game'], events: Story['events'], last: Story['events'][number]): string {
  const leavers = events.flatMap(leaversIn);
  const stayers = seats.filter((_, seat) => !leavers.includes(seat));
  if (stayers.length === 0) return 'Nobody was left to play.';
  const wouldHaveWon = stayers.length === 1 && last.type === 'timeout' && leaversIn(last).length === 1;
  return wouldHaveWon || stayers.some((holder) => !holder?.bot)
    ? 'Nobody wins against a player who never moved.'
    : 'Only bots were left to play.';
}

/** The last events name only one of those who were awaited, who may not be the absent one if several moved at once. */
function whoNeverMoved(game: Story['game'], events: Story['events']): string {
  const awaited = events.findLast(({ turn }) => turn !== null)?.turn;
  const absent = neverMoved(game, events).filter((seat) => seat !== events.findLast(({ result }) => result)?.seat);
  const named = absent.filter((seat) => seat === awaited);
  return `${namesAt(game, named.length > 0 ? named : absent)} made no first move in time, so there is no winner.`;
}
