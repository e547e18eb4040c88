// The player's side of a card table: the hand, the button that sorts it, and the buttons of the moves.
import type { ComponentProps, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { cardName, idsOf, type Card } from '../../../rules/deck.ts';
import { useStore } from '../../state/store.ts';
import { preferredSort } from '../../state/stored.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { useKeptFocus } from '../../ui/focus.ts';
import { Hand } from '../pieces/Hand.tsx';
import { MeldButton } from './Centre.tsx';
import { cardsIn, isDraw, type CardEvent } from './layout.ts';
import { cardsOf, playsFor, type Play } from './plays.ts';
import './cardTable.css';

interface OwnHandProps extends Pick<ComponentProps<typeof Hand>, 'cards' | 'groups' | 'selected' | 'dotted'> {
  you: number | null;
  events: readonly CardEvent[];
  plays: readonly Play[];
  onSelect: (card: number) => void;
}

/** Marks the cards that were just drawn, and those of the hint. */
export function OwnHand({ you, events, plays, onSelect, ...hand }: OwnHandProps): VNode {
  const last = events.at(-1);
  const mayMove = plays.length > 0;
  useLayoutEffect(() => void (mayMove && showHand()), [mayMove]);
  return (
    <Hand
      {...hand}
      fresh={last && isDraw(last) && last.seat === you ? idsOf(cardsIn(last)) : []}
      hinted={cardsOf(plays, ({ hinted }) => hinted)}
      // A card that cannot be played can still be selected, so that the prompt can say why.
      onPress={plays.some(({ cards }) => cards.length > 0) && onSelect}
    />
  );
}

/** What the row of buttons takes at the foot of the window. */
const BUTTONS_PX = 64;

/** A crowded table is taller than a phone. A player who has scrolled on past their hand, as to the chat, is left there. */
function showHand(): void {
  const { bottom = 0 } = document.querySelector('.hand')?.getBoundingClientRect() ?? {};
  scrollBy(0, Math.max(0, bottom + BUTTONS_PX - innerHeight));
}

/** For the table as a whole, which is rendered before a card or a meld's button can go and take the focus with it. */
export function useFocusAtTable(): void {
  useKeptFocus('.hand, .centre', '.hand [tabindex="0"], .card-moves .button');
}

export function useSortOrder(): 'suit' | 'rank' {
  return useStore(preferredSort) === 'suit' ? 'suit' : 'rank';
}

export function SortButton(): VNode {
  const other = useSortOrder() === 'suit' ? 'rank' : 'suit';
  return (
    <Button shortcut="O" onPress={() => preferredSort.set(other)}>
      <span>
        Sort <span class="spare">by {other}</span>
      </span>
    </Button>
  );
}

const BUTTONS = {
  drawCard: ['Draw', 'D'],
  drawCardFromDiscard: ['Take top', 'T'],
  drawAllCardsFromDiscard: ['Take pile', 'P'],
  pass: ['Pass', 'P'],
  layDownSet: ['Lay down', 'L'],
  layDownCard: ['Lay off', 'A'],
  discardCard: ['Discard', 'X'],
  knock: ['Knock', 'K'],
} satisfies Record<string, [label: string, shortcut: string]>;

export type MoveName = keyof typeof BUTTONS;

interface MoveButtonsProps {
  /** The moves that begin a turn, and those that follow. */
  groups: readonly (readonly MoveName[])[];
  plays: readonly Play[];
  selected: readonly number[];
  /** Those on the table, for a card that can be laid off on more than one. */
  melds?: readonly Card[][];
}

/** Every move has a column of its own for the whole game, so no button can come to lie where another was pressed. */
export function MoveButtons({ groups, plays, selected, melds = [] }: MoveButtonsProps): VNode {
  const [choosing, setChoosing] = useState(false);
  const layOffs = playsFor(plays, 'layDownCard', selected);
  if (choosing && layOffs.length < 2) setChoosing(false);

  const buttonFor = (name: MoveName): VNode => {
    const [label, shortcut] = BUTTONS[name];
    const [play, another] = playsFor(plays, name, selected);
    const hinted = plays.some((each) => each.name === name && each.hinted);
    return (
      <Button key={name} primary {...{ shortcut, hinted }} onPress={another ? () => setChoosing(true) : play?.make}>
        {label}
      </Button>
    );
  };
  return (
    <>
      <div class="moves card-moves">
        {groups.map((names, index) => (
          <div key={index}>{names.map(buttonFor)}</div>
        ))}
      </div>
      {choosing && (
        <Dialog title={`Where does the ${cardName(selected[0] ?? 1)} go?`} onClose={() => setChoosing(false)}>
          <div class="melds meld-choices">
            {layOffs.map((play) => (
              <MeldButton key={play.meld} cards={melds[play.meld ?? 0] ?? []} play={play} />
            ))}
          </div>
          <Button onPress={() => setChoosing(false)}>Keep it</Button>
        </Dialog>
      )}
    </>
  );
}
