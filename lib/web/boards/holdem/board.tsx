// The board of both Hold'em games. The build loads it, and `board.css`, only when one of their tables is opened.
import { seatedAt, type Board, type Started, type SurfaceProps } from 'parlour/board';
import type { VNode } from 'preact';
import { Betting, SitOut } from './Betting.tsx';
import { holdemCover } from './cover.tsx';
import { predict } from './decision.ts';
import { outcomesOf, settledHand, type Holdem } from './history.ts';
import { LastHands, Showdown } from './Results.tsx';
import { Table } from './Table.tsx';
import { describeEvent, describeMove, describePause, howToPlay } from './wording.ts';

export default {
  Surface,
  Aside: LastHands,
  Emblem: holdemCover.Emblem,
  chance: 'the cards',
  describeEvent,
  describeMove,
  describePause,
  describeTimer: (name) => (name === 'deal' ? 'Next hand in' : ''),
  howToPlay,
  predict,
} satisfies Board<Holdem>;

function Surface(props: SurfaceProps<Holdem>): VNode {
  const { game, events } = props;
  const { you } = game;
  const isPlaying = you !== null && game.status === 'active' && !game.seats[you]?.out;
  const settle = settledHand(events);
  const news = (
    <>
      {settle && (
        <Showdown
          settle={settle}
          outcomes={outcomesOf(settle).filter(({ won }) => won > 0)}
          game={seatedAt(game, events, settle)}
        />
      )}
      <p class="holdem-waiting">{whyWaiting(game)}</p>
    </>
  );
  return (
    <div class="holdem">
      <Table {...props}>{isPlaying && game.openTable && <SitOut {...props} you={you} />}</Table>
      {isPlaying ? (
        <Betting {...props} you={you}>
          {news}
        </Betting>
      ) : (
        <div class="holdem-tray">{news}</div>
      )}
    </div>
  );
}

function whyWaiting({ view, you, status, seats, timers }: Started<Holdem>): string {
  if (status !== 'active') return '';
  if (!view.street) return timers.deal ? '' : 'A hand is dealt as soon as two can play.';
  if (you === null || seats[you]?.out) return '';
  if (view.inHand[you]) return view.allIn[you] ? 'You are all in.' : '';
  if (view.away[you]) return 'You are sitting out.';
  return view.hand.length > 0 ? 'You folded.' : 'You play from the next hand.';
}
