// The player's hand and their moves.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isYourTurn } from '../../game/wording.ts';
import type { RulesEntry } from '../../state/catalogue.ts';
import { counted, spaced } from '../../ui/words.ts';
import type { Game, Move, SurfaceProps } from '../board.ts';
import { Hand } from '../pieces/Hand.tsx';
import { Moves, Prompt } from '../pieces/table.tsx';
import { useSelection } from '../pieces/useSelection.ts';
import { MoveForm } from './MoveForm.tsx';
import { cardsOf, offersOf, type Form, type Offer } from './offers.ts';
import type { Fields } from './schema.ts';

interface Props extends SurfaceProps {
  rules: RulesEntry;
  hand: readonly number[];
}

export function Controls({ game, events, play, hint, rules, hand }: Props): VNode {
  const offers = offersOf(useStandingMoves(game), rules, hand);
  const withCards = offers.filter(({ fromHand }) => fromHand);
  const most = Math.max(1, ...withCards.map(({ fromHand }) => fromHand?.most ?? 0));
  const [picked, toggle] = useSelection({ game, events }, most);
  const selected = picked.filter((card) => hand.includes(card));
  // Drafts are kept here, since another player's move can take a form away for a while.
  const [drafts, setDrafts] = useState<Record<string, Fields>>({});
  return (
    <>
      {hand.length > 0 && <Prompt>{withCards.map(instructionFor).join(' ')}</Prompt>}
      <Hand
        cards={hand}
        selected={selected}
        playable={withCards.flatMap((offer) =>
          offer.isOpen ? hand : offer.forms.flatMap((form) => cardsOf(offer, form)),
        )}
        hinted={withCards.flatMap((offer) => (hint?.move === offer.name ? cardsOf(offer, hint) : []))}
        onPress={toggle}
      />
      <Moves>
        {offers.map((offer) => {
          // Making the move gives a new key, and so an empty form.
          const made = events.findLast(({ seat, type }) => seat === game.you && type === offer.name);
          const key = `${offer.name} ${made?.version}`;
          return (
            <MoveForm
              key={key}
              {...{ game, offer, selected, hint }}
              draft={drafts[key]}
              onDraft={(draft) => setDrafts({ ...drafts, [key]: draft })}
              play={game.legalMoves.length > 0 && ((move) => play(move as Move))}
            />
          );
        })}
      </Moves>
    </>
  );
}

/** `legalMoves` is empty while a move is on its way. The forms stay meanwhile, so that a refusal finds them as they were. */
function useStandingMoves(game: Game): readonly Form[] {
  const last = useRef(game);
  if (game.legalMoves.length > 0 || (game.version !== last.current.version && !isYourTurn(game))) last.current = game;
  return last.current.legalMoves;
}

function instructionFor({ name, fromHand }: Offer): string {
  const { fewest = 0, most = 0 } = fromHand ?? {};
  const cards = fewest === most ? counted(most, 'card') : `${fewest} to ${most} cards`;
  return `Select ${cards} for “${spaced(name)}”.`;
}
