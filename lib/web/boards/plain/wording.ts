// Moves and events in words, made from their names and their schemas.
import { cardName, rankName } from '../../../rules/deck.ts';
import { isByClock } from '../../game/events.ts';
import { nameAt, teamName } from '../../game/wording.ts';
import { rulesEntry } from '../../project.ts';
import { isolated } from '../../ui/names.ts';
import { labelOf, spaced } from '../../ui/words.ts';
import type { AnyGame, Who } from '../board.ts';
import { cardIn, fieldsOf, isFields, isPerSeat, itemsOf, keyOf, partOf, type Fields, type Part } from './schema.ts';

const IN_EVERY_EVENT = ['version', 'type', 'at', 'seat', 'turn', 'result'];

/** Left open in a player's text, one of these would reverse the rest of the line. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

interface Event {
  type: string;
  seat: number | null;
}

/** Facts go in brackets after the move's name. If they need brackets of their own, each gets a sentence instead. */
export function describeEvent(event: Event, who: Who, game?: AnyGame): string {
  const part = factsOf(event, game);
  const fields = filledFieldsOf(part);
  if (!fields.some(([, field]) => needsBrackets(field))) return `${phrase(headingOf(event, who), part, game)}.`;
  const sentences = fields.map(([name, field]) => `${labelOf(name)}: ${textOf(field, game)}.`);
  return [`${headingOf(event, who)}.`, ...sentences].join(' ');
}

/** Such as "Ada: draw card". A timer is nobody's, so it has only its name. */
export function headingOf({ type, seat }: Event, who: Who): string {
  return seat === null ? labelOf(type) : `${who(seat)}: ${spaced(type)}`;
}

/** What an event shows, beside what every event has. */
export function factsOf(event: Event, game?: AnyGame): Part {
  const others = game && isByClock(event, game) ? [...IN_EVERY_EVENT, 'timedOut'] : IN_EVERY_EVENT;
  const facts = Object.fromEntries(Object.entries(event).filter(([name]) => !others.includes(name)));
  return { value: facts, schema: rulesEntry(game?.rules)?.marked.shows[event.type] ?? {} };
}

export function describeMove({ move, ...choices }: { move: string }, game?: AnyGame): string {
  return phrase(spaced(move), { value: choices, schema: rulesEntry(game?.rules)?.marked.takes[move] ?? {} }, game);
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
  if (typeof value === 'string') return schema.enum || 'const' in schema ? value : quoted(value);
  if (isFields(value)) return objectText(part, game);
  const items = itemsOf(part).flatMap((item, seat) => {
    const text = isList(item) ? `(${textOf(item, game)})` : textOf(item, game);
    if (!game || !isPerSeat(part)) return text;
    return isEmpty(item) || game.seats[seat] === null ? [] : `${nameAt(game, seat)} ${text}`;
  });
  return items.join(', ') || 'none';
}

/** What belongs to a seat follows its player's name, as in "Ada (two of clubs)". */
function objectText(part: Part, game?: AnyGame): string {
  const { seat, ...rest } = part.value as Fields;
  const owner = partOf(seat, part.schema.properties?.seat);
  if (owner.schema['x-mark'] === 'seat') return phrase(textOf(owner, game), { ...part, value: rest }, game);
  return `(${fieldsText(part, game) || 'none'})`;
}

function quoted(text: string): string {
  return `“${isolated(text.replace(DIRECTION_CONTROLS, ''))}”`;
}

function numberText(value: number, { schema: { 'x-mark': mark } }: Part, game?: AnyGame): string {
  if (mark === 'rank') return rankName(value);
  if (mark === 'seat' && game?.seats[value]) return nameAt(game, value);
  return mark === 'team' && game ? teamName(game, value) : String(value);
}

function phrase(lead: string, part: Part, game?: AnyGame): string {
  const details = fieldsText(part, game);
  return details ? `${lead} (${details})` : lead;
}

function fieldsText(part: Part, game?: AnyGame): string {
  const texts = filledFieldsOf(part).map(([name, field]) => {
    const key = keyOf(name, part);
    if (key) return `${textOf(key, game)} ${textOf(field, game)}`;
    return needsLabel(name, field) ? `${spaced(name)} ${textOf(field, game)}` : textOf(field, game);
  });
  return texts.join('; ');
}

export function filledFieldsOf(part: Part): [string, Part][] {
  return fieldsOf(part).filter(([, field]) => !isEmpty(field));
}

function isEmpty({ value }: Part): boolean {
  return value === null || value === undefined || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** A card that is spelled out is an array too. */
function isList(part: Part): boolean {
  return Array.isArray(part.value) && !cardIn(part);
}

function needsBrackets(part: Part): boolean {
  return isFields(part.value) || (isList(part) && itemsOf(part).some((item) => isFields(item.value) || isList(item)));
}
