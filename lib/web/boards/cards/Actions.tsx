import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { cardName } from '../../../rules/cards.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { MeldButton } from './Centre.tsx';
import type { Layout } from './layout.ts';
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
  mayTakePile: boolean;
}

/** Every move has a column of its own for the whole game, so no button can come to lie where another was pressed. */
export function Actions({ layout, plays, selected, mayTakePile }: Props): VNode {
  const [choosing, setChoosing] = useState(false);
  const layOffs = playsFor(plays, 'layDownCard', selected);
  if (choosing && layOffs.length < 2) setChoosing(false);

  const buttonFor = ([name, label, shortcut]: Action): VNode => {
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
        <div>{[...DRAWS, ...(mayTakePile ? [TAKE_PILE] : [])].map(buttonFor)}</div>
        <div>{PLAYS.map(buttonFor)}</div>
      </div>
      {choosing && (
        <Dialog title={`Where does the ${cardName(selected[0] ?? 1)} go?`} onClose={() => setChoosing(false)}>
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
