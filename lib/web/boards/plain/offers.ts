// Sorts a player's legal moves into what the board offers: one control for each name.
import type { RulesEntry } from '../../state/catalogue.ts';
import { cardsIn, partOf, type Fields, type Schema } from './schema.ts';

export type Form = Fields & { readonly move: string };

export interface Offer {
  readonly name: string;
  /** Those that are listed. An open move has others. */
  readonly forms: readonly Form[];
  readonly isOpen: boolean;
  readonly schema: Schema;
  /** The argument that is given by selecting cards in the hand. */
  readonly fromHand?: HandArgument;
}

export interface HandArgument {
  readonly name: string;
  readonly schema: Schema;
  readonly fewest: number;
  readonly most: number;
}

export function offersOf(legal: readonly Form[], rules: RulesEntry, hand: readonly number[]): Offer[] {
  return [...new Set(legal.map(({ move }) => move))].map((name) => {
    const offer = {
      name,
      forms: legal.filter(({ move }) => move === name),
      isOpen: rules.openMoves.includes(name),
      schema: rules.marked.takes[name] ?? {},
    };
    return { ...offer, fromHand: handArgumentOf(offer, hand) };
  });
}

/** The first argument that holds cards, all of which are in the hand in every listed form. */
function handArgumentOf({ forms, isOpen, schema }: Offer, hand: readonly number[]): HandArgument | undefined {
  for (const [name, own] of Object.entries(schema.properties ?? {})) {
    const isList = own.items?.['x-mark'] === 'card';
    if (!isList && own['x-mark'] !== 'card') continue;
    const sets = forms.map((form) => cardsIn(partOf(form[name], own)));
    if (hand.length === 0 || !sets.every((cards) => cards?.every((card) => hand.includes(card)))) continue;
    const sizes =
      isOpen && isList ? [own.minItems ?? 0, own.maxItems ?? hand.length] : sets.map((set) => set?.length ?? 0);
    return { name, schema: own, fewest: Math.min(...sizes), most: Math.max(...sizes) };
  }
  return undefined;
}

/** The cards that a form takes from the hand. */
export function cardsOf({ fromHand }: Offer, form: Form): number[] {
  return (fromHand && cardsIn(partOf(form[fromHand.name], fromHand.schema))) ?? [];
}

/** The listed forms that take just those cards, in whatever order. All of them, if the move takes none from the hand. */
export function formsWith(offer: Offer, selected: readonly number[]): readonly Form[] {
  const isSelected = (cards: number[]): boolean =>
    cards.length === selected.length && cards.every((card) => selected.includes(card));
  return offer.fromHand ? offer.forms.filter((form) => isSelected(cardsOf(offer, form))) : offer.forms;
}

export interface Picker {
  readonly name: string;
  /** As JSON, so that they can be compared. */
  readonly choices: readonly string[];
  readonly chosen: string;
}

/**
 * A picker for each argument in which the forms differ, and the form that they come to. Each picker offers only what
 * goes with those before it, and keeps what is `wanted` for as long as that is on offer.
 */
export function pickersFor(forms: readonly Form[], wanted: Fields): { pickers: Picker[]; form: Form | undefined } {
  const choiceIn = (fields: Fields, name: string): string => JSON.stringify(fields[name] ?? null);
  const choicesIn = (some: readonly Form[], name: string): string[] => [
    ...new Set(some.map((form) => choiceIn(form, name))),
  ];
  const names = [...new Set(forms.flatMap(Object.keys))].filter((name) => choicesIn(forms, name).length > 1);
  let left = forms;
  const pickers = names.map((name) => {
    const choices = choicesIn(left, name);
    const chosen = choices.find((choice) => name in wanted && choice === choiceIn(wanted, name)) ?? choices[0] ?? '';
    left = left.filter((form) => choiceIn(form, name) === chosen);
    return { name, choices, chosen };
  });
  return { pickers, form: left[0] };
}
