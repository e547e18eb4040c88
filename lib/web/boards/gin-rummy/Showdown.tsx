// The end of a hand: both players' melds, what was laid off, and how the points come about.
import type { VNode } from 'preact';
import { isSet, pointsOf } from '../../../rules/basic-rummy/melds.ts';
import { idsOf, type Card } from '../../../rules/cards.ts';
import { nameAt } from '../../game/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import type { Story } from '../board.ts';
import { byRank, meldName } from '../cards/card.ts';
import { Spread } from '../cards/CardFace.tsx';
import { dealEndOf, dealsIn, knockerOf, type DealEnded } from './deals.ts';
import { arithmeticOf, describeDealEnd } from './wording.ts';

export function HandEnd({ onDone, ...story }: Story<'gin-rummy'> & { onDone: () => void }): VNode {
  const { game, events } = story;
  const ended = dealEndOf(events.at(-1));
  return (
    <Dialog title={`Hand ${dealsIn(events).length} is over`} onClose={onDone}>
      <p>{ended && describeDealEnd(ended, (seat) => nameAt(game, seat))}</p>
      <Showdown {...story} />
      <Button primary onPress={onDone}>
        Next hand
      </Button>
    </Dialog>
  );
}

/** Nothing, unless the last move ended a hand. The knocker's cards come first. */
export function Showdown({ game, events }: Story<'gin-rummy'>): VNode | null {
  const ended = dealEndOf(events.findLast(({ type }) => type !== 'rematch'));
  if (!ended) return null;
  const first = knockerOf(ended) ?? 0;
  return (
    <div class="showdown">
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
  const sum = loose.length > 1 ? `${loose.map((card) => pointsOf([card[2]])).join(' + ')} = ` : '';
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
        {loose.length > 0 && <Group cards={loose} caption={`Deadwood ${sum}${ended.deadwood[seat]}`} />}
      </div>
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
