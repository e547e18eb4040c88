import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { cardName, cardOf } from './card.ts';
import type { Layout } from './layout.ts';
import { MeldButton } from './Melds.tsx';
import { playsFor, type Play } from './plays.ts';

type Action = [name: string, label: string, shortcut: string];

const DRAWS: Action[] = [
  ['drawCard', 'Draw', 'D'],
  ['drawCardFromDiscard', 'Take top', 'T'],
];
const TAKE_PILE: Action = ['drawAllCardsFromDiscard', 'Take pile', 'P'];
const PLAYS: Action[] = [
  ['layDownSet', 'Lay down', 'L'],
  ['layDownCard', 'Lay off', 'A'],
  ['discardCard', 'Discard', 'X'],
];

interface Props {
  layout: Layout;
  plays: readonly Play[];
  selected: readonly number[];
  isMyTurn: boolean;
  mayTakePile: boolean;
  children: ComponentChildren;
}

export function Actions({ layout, plays, selected, isMyTurn, mayTakePile, children }: Props): VNode {
  const [choosing, setChoosing] = useState(false);
  const hasDrawn = isMyTurn && layout.phase === 'play';
  const actions = hasDrawn ? PLAYS : [...DRAWS, ...(mayTakePile ? [TAKE_PILE] : [])];
  const layOffs = playsFor(plays, 'layDownCard', selected);
  if (choosing && layOffs.length < 2) setChoosing(false);

  return (
    <>
      <div class="prompt">
        <p>{isMyTurn && promptFor(hasDrawn, plays)}</p>
        {children}
      </div>
      <div class="buttons moves">
        {/* Keyed by place, so that the focus stays on the row when a draw changes its buttons. */}
        {actions.map(([name, label, shortcut], place) => {
          const [play, another] = playsFor(plays, name, selected);
          const hinted = plays.some((each) => each.name === name && each.hinted);
          return (
            <Button
              key={place}
              primary
              {...{ shortcut, hinted }}
              onPress={another ? () => setChoosing(true) : play?.make}
            >
              {label}
            </Button>
          );
        })}
      </div>
      {choosing && (
        <Dialog title={`Where does the ${cardName(cardOf(selected[0] ?? 1))} go?`} onClose={() => setChoosing(false)}>
          <div class="melds meld-choices">
            {layOffs.map((play) => (
              <MeldButton key={play.meld} cards={layout.melds[play.meld ?? 0] ?? []} play={play} />
            ))}
          </div>
          <Button onPress={() => setChoosing(false)}>Keep it</Button>
        </Dialog>
      )}
    </>
  );
}

function promptFor(hasDrawn: boolean, plays: readonly Play[]): string {
  if (!hasDrawn) return 'Draw from the deck or the pile.';
  const canLayDown = plays.some(({ name }) => name.startsWith('layDown'));
  return canLayDown ? 'Lay down dotted cards, or discard.' : 'Select a card to discard.';
}
