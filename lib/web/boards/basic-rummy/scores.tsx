import type { VNode } from 'preact';
import { nameAt } from '../../game/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import type { Story } from '../board.ts';
import { byRank } from '../cards/card.ts';
import { Spread } from '../cards/CardFace.tsx';
import { ScoreSheet } from '../cards/ScoreSheet.tsx';
import { dealEndOf, dealsIn } from './deals.ts';
import { describeDealEnd } from './wording.ts';

export function Scores({ game, events }: Story<'basic-rummy'>): VNode {
  return <ScoreSheet game={game} deals={dealsIn(events)} target={game.options.target} unit="deal" />;
}

export function DealEnd({ onDone, ...story }: Story<'basic-rummy'> & { onDone: () => void }): VNode {
  const { game, events } = story;
  const ended = dealEndOf(events.at(-1));
  return (
    <Dialog title={`Deal ${dealsIn(events).length} is over`} onClose={onDone}>
      <p>{ended && describeDealEnd(ended, (seat) => nameAt(game, seat))}</p>
      <LastHands {...story} />
      <Button primary onPress={onDone}>
        Next deal
      </Button>
    </Dialog>
  );
}

/** The cards that each player was caught with, if the last move ended a deal. */
export function LastHands({ game, events }: Story<'basic-rummy'>): VNode | null {
  const ended = dealEndOf(events.findLast(({ type }) => type !== 'rematch'));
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
