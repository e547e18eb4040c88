// The player's hand and their moves.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { without } from '../../../rules/deck.ts';
import { isYourTurn } from '../../game/seats.ts';
import type { RulesEntry } from '../../state/catalogue.ts';
import { counted, spaced } from '../../ui/words.ts';
import type { Game, Move, SurfaceProps } from '../board.ts';
import { Hand } from '../pieces/Hand.tsx';
import { Moves, Prompt } from '../pieces/table.tsx';
import { MoveForm } from './MoveForm.tsx';
import { cardsOf, offersOf, type Form, type Offer } from './offers.ts';
import { useEntries } from './useEntries.ts';

interface Props extends SurfaceProps {
  rules: RulesEntry;
  hand: readonly number[];
}

export function Controls({ game, events, play, hint, rules, hand }: Props): VNode {
  const offers = offersOf(useStandingMoves(game), rules, hand);
  const withCards = offers.filter(({ fromHand }) => fromHand);
  const most = Math.max(1, ...withCards.map(({ fromHand }) => fromHand?.most ?? 0));
  // Kept here, since another player's move can take a form away for a while.
  const [decision, { cards = [], drafts }, enter] = useEntries({ game, events });
  const selected = cards.filter((card) => hand.includes(card));
  const toggle = (card: number): void =>
    enter({ cards: selected.includes(card) ? without(selected, [card]) : [...selected, card].slice(-most) });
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
        {offers.map((offer) => (
          <MoveForm
            key={`${offer.name} ${decision}`}
            {...{ game, offer, selected, hint }}
            draft={drafts?.[offer.name]}
            onDraft={(draft) => enter({ drafts: { ...drafts, [offer.name]: draft } })}
            play={game.legalMoves.length > 0 && ((move) => play(move as Move))}
          />
        ))}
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
