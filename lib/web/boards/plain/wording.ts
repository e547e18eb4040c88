// Moves and events in words, made from their names and their schemas.
import { cardName, rankName } from '../../../rules/cards.ts';
import { nameAt, teamName } from '../../game/wording.ts';
import { rulesEntry } from '../../state/catalogue.ts';
import { isolated } from '../../ui/names.ts';
import { capitalised, spaced } from '../../ui/words.ts';
import type { AnyGame, Who } from '../board.ts';
import { cardIn, fieldsOf, isFields, isPerSeat, itemsOf, type Fields, type Part } from './schema.ts';

const IN_EVERY_EVENT = ['version', 'type', 'at', 'seat', 'turn', 'result'];

export function describeEvent(event: { type: string; seat: number | null }, who: Who, game?: AnyGame): string {
  const facts = Object.fromEntries(Object.entries(event).filter(([name]) => !IN_EVERY_EVENT.includes(name)));
  const schema = rulesEntry(game?.rules)?.marked.shows[event.type];
  return `${who(event.seat)}: ${phrase(event.type, facts, schema, game)}.`;
}

export function describeMove({ move, ...choices }: { move: string }, game?: AnyGame): string {
  return phrase(move, choices, rulesEntry(game?.rules)?.marked.takes[move], game);
}

export function labelOf(name: string): string {
  return capitalised(spaced(name));
}

/** "Card: queen of spades" says no more than its second half. */
export function needsLabel(name: string, { schema }: Part): boolean {
  const mark = (schema.items ?? schema)['x-mark'];
  return (mark !== 'card' && mark !== 'seat' && mark !== 'team') || (name !== mark && name !== `${mark}s`);
}

/** A part on one line. Free text is quoted, so that what a player wrote cannot pass for the page's own words. */
export function textOf(part: Part, game?: AnyGame): string {
  const { value, schema } = part;
  const card = cardIn(part);
  if (card) return cardName(card);
  if (value === null || value === undefined) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return numberText(value, part, game);
  if (typeof value === 'string') return schema.enum || 'const' in schema ? value : `“${isolated(value)}”`;
  if (isFields(value)) return `(${fieldsText(part, game)})`;
  const items = itemsOf(part).map((item, seat) => {
    const text = Array.isArray(item.value) && !cardIn(item) ? `(${textOf(item, game)})` : textOf(item, game);
    return game && isPerSeat(part) ? `${nameAt(game, seat)} ${text}` : text;
  });
  return items.join(', ') || 'none';
}

function numberText(value: number, { schema: { 'x-mark': mark } }: Part, game?: AnyGame): string {
  if (mark === 'rank') return rankName(value);
  if (mark === 'seat' && game?.seats[value]) return nameAt(game, value);
  return mark === 'team' && game ? teamName(game, value) : String(value);
}

function phrase(name: string, fields: Fields, schema: Fields = {}, game?: AnyGame): string {
  const details = fieldsText({ value: fields, schema }, game);
  return details ? `${spaced(name)} (${details})` : spaced(name);
}

/** A field that holds nothing is left out. */
function fieldsText(part: Part, game?: AnyGame): string {
  return fieldsOf(part)
    .filter(([, { value }]) => value !== null && value !== undefined && (!Array.isArray(value) || value.length > 0))
    .map(([name, field]) => `${needsLabel(name, field) ? `${spaced(name)} ` : ''}${textOf(field, game)}`)
    .join('; ');
}
