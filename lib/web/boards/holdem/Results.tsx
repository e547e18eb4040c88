// Who won what, and with which cards: under the table as a hand ends, and beside it afterwards.
import {
  listed,
  nameAt,
  seatedAt,
  SeatName,
  type AnyGame,
  type AsideProps,
  type MoveEvent,
  type Who,
} from 'parlour/board';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Cards } from './Cards.tsx';
import { lastHands, netOf, outcomesOf, type Holdem, type Outcome, type PastHand, type Settle } from './history.ts';
import { chips, describeEvent, handName, potsWon } from './wording.ts';

const HANDS_KEPT = 20;

interface Props {
  settle: Settle;
  outcomes: readonly Outcome[];
  /** As it was seated then. */
  game: AnyGame;
}

export function Showdown({ settle, outcomes, game }: Props): VNode {
  return (
    <ul class="holdem-showdown" aria-label="How the hand ended">
      {outcomes.map((outcome) => {
        const { seat, won, five } = outcome;
        const pots = won > 0 && potsWon(outcome, settle);
        return (
          <li key={seat}>
            <div>
              <p class="holdem-winner">
                <SeatName game={game} seat={seat} /> <b>{won > 0 ? `won ${chips(won)}` : 'lost'}</b>
              </p>
              <small>
                {[five.length > 0 ? handName(five) : 'Everyone else folded', pots].filter(Boolean).join(' · ')}
              </small>
            </div>
            <Cards cards={five} />
          </li>
        );
      })}
    </ul>
  );
}

/** None opens by itself or covers the table, so looking back never keeps a player from their turn. */
export function LastHands({ game, events }: AsideProps<Holdem>): VNode | null {
  const hands = lastHands(events, HANDS_KEPT);
  if (hands.length === 0) return null;
  return (
    <section class="panel holdem-hands" aria-label="Last hands">
      <h2>Last hands</h2>
      <div>
        {hands.map((hand) => (
          <Hand key={hand.deal.version} hand={hand} game={seatedAt(game, events, hand.settle)} />
        ))}
      </div>
    </section>
  );
}

function Hand({ hand, game }: { hand: PastHand; game: AnyGame }): VNode {
  const { deal, play, settle } = hand;
  const [isOpen, setOpen] = useState(false);
  const who: Who = (seat) => nameAt(game, seat);
  const winners = settle.won.flatMap((won, seat) => (won > 0 ? [who(seat)] : []));
  const pot = settle.won.reduce((sum, won) => sum + won);
  const net = game.you === null ? 0 : netOf(hand, game.you);
  const betting = play.filter(({ type }) => ['fold', 'check', 'call', 'raise', 'board'].includes(type));
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <b>Hand {deal.handNumber}:</b> {listed(winners)} won {chips(pot)}
      </summary>
      {isOpen && (
        <>
          <div class="holdem-dealt">
            {settle.board.length > 0 && (
              <p>
                <small>The board</small> <Cards cards={settle.board} />
              </p>
            )}
            {deal.hand && (
              <p>
                <small>{net ? `You ${net > 0 ? 'gained' : 'lost'} ${chips(Math.abs(net))}` : 'Your cards'}</small>{' '}
                <Cards cards={deal.hand} />
              </p>
            )}
          </div>
          <Showdown settle={settle} outcomes={outcomesOf(settle)} game={game} />
          <ol class="holdem-betting">
            {[deal, ...betting].map((event) => (
              <li key={event.version} data-type={event.type}>
                {describeEvent(event as MoveEvent<Holdem>, who)}
              </li>
            ))}
          </ol>
        </>
      )}
    </details>
  );
}
