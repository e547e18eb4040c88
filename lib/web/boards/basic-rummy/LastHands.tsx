import type { VNode } from 'preact';
import { nameAt } from '../../game/wording.ts';
import type { Story } from '../board.ts';
import { byRank } from '../cards/card.ts';
import { Spread } from '../cards/CardFace.tsx';
import { dealEndOf, justEnded } from '../cards/deals.ts';
import { DealOver } from '../cards/scores.tsx';
import { describeDealEnd } from './wording.ts';
import './lastHands.css';

export function DealEnd({ onDone, ...story }: Story<'basic-rummy'> & { onDone: () => void }): VNode {
  const { game, events } = story;
  const ended = dealEndOf(events.at(-1));
  const outcome = ended && describeDealEnd(ended, (seat) => nameAt(game, seat));
  return (
    <DealOver unit="deal" {...{ events, outcome, onDone }}>
      <LastHands {...story} />
    </DealOver>
  );
}

/** The cards that each player was caught with, if the last move ended a deal. */
export function LastHands({ game, events }: Story<'basic-rummy'>): VNode | null {
  const ended = justEnded(events);
  if (!ended) return null;
  return (
    <ul class="last-hands" aria-label="Cards left in hand">
      {ended.hands.map(
        (hand, seat) =>
          hand.length > 0 && (
            <li key={seat}>
              <bdi>{nameAt(game, seat)}</bdi>
              <Spread cards={[...hand].sort(byRank)} />
            </li>
          ),
      )}
    </ul>
  );
}
