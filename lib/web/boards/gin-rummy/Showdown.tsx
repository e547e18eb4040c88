// The end of a hand: both players' melds, what was laid off, and how the points come about.
import type { VNode } from 'preact';
import { isSet, pointsOf } from '../../../rules/basic-rummy/melds.ts';
import { idsOf, type Card } from '../../../rules/deck.ts';
import { nameAt } from '../../game/wording.ts';
import type { SceneProps, Story } from '../board.ts';
import { byRank, meldName } from '../cards/card.ts';
import { Spread } from '../cards/CardFace.tsx';
import { justEnded } from '../cards/deals.ts';
import { sumOf } from '../cards/wording.ts';
import { RoundOver } from '../pieces/RoundOver.tsx';
import { knockerOf, type DealEnded } from './deals.ts';
import { arithmeticOf, describeDealEnd, whyRearranged, whyVoid } from './wording.ts';

export function HandEnd(props: SceneProps<'gin-rummy'>): VNode {
  const ended = justEnded(props.events);
  return (
    <RoundOver {...props} unit="hand">
      <p>{ended && describeDealEnd(ended, (seat) => nameAt(props.game, seat))}</p>
      <Showdown {...props} />
    </RoundOver>
  );
}

/** Nothing, unless the last move ended a hand. The knocker's cards come first. */
export function Showdown({ game, events }: Story<'gin-rummy'>): VNode | null {
  const ended = justEnded(events);
  if (!ended) return null;
  const first = knockerOf(ended) ?? 0;
  return (
    <div class="showdown">
      {ended.winner === null && <p>{whyVoid(events)}</p>}
      <ul aria-label="Both hands">
        {[first, 1 - first].map((seat) => (
          <Side key={seat} name={nameAt(game, seat)} {...{ ended, seat }} />
        ))}
      </ul>
      {ended.winner !== null && <p class="arithmetic">{arithmeticOf(ended)}</p>}
    </div>
  );
}

function Side({ ended, seat, name }: { ended: DealEnded; seat: number; name: string }): VNode {
  const melds = ended.melds[seat] ?? [];
  const knocker = knockerOf(ended);
  const laidOff = seat === knocker ? [] : ended.laidOff;
  const placed = idsOf([...melds.flat(), ...laidOff.map(({ card }) => card)]);
  const loose = (ended.hands[seat] ?? []).filter((card) => !placed.includes(card[2])).sort(byRank);
  const sum = sumOf(loose.map((card) => pointsOf([card[2]])));
  const rearranged = whyRearranged(ended, seat);
  return (
    <li>
      <bdi>{name}</bdi>
      <div class="groups">
        {melds.map((meld) => (
          <Group key={String(meld)} cards={meld} caption={isSet(idsOf(meld)) ? 'Set' : 'Run'} />
        ))}
        {ended.melds[knocker ?? 0]?.map((meld, index) => {
          const cards = laidOff.flatMap((each) => (each.meld === index ? [each.card] : [])).sort(byRank);
          return cards.length > 0 && <Group key={index} cards={cards} caption={`Laid off on ${meldName(meld)}`} />;
        })}
        {loose.length > 0 && <Group cards={loose} caption={`Deadwood ${sum}`} />}
      </div>
      {rearranged && <p class="rearranged">{rearranged}</p>}
    </li>
  );
}

function Group({ cards, caption }: { cards: readonly Card[]; caption: string }): VNode {
  return (
    <figure>
      <Spread cards={cards} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
