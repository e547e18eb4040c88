// Draws any part of a view.
import type { VNode } from 'preact';
import { nameAt } from '../../game/wording.ts';
import { labelOf } from '../../ui/words.ts';
import type { AnyGame } from '../board.ts';
import { Spread } from '../cards/CardFace.tsx';
import { Dice } from '../pieces/dice.tsx';
import { cardsIn, fieldsOf, isFields, isPerSeat, itemsOf, keyOf, type Part } from './schema.ts';
import { needsLabel, textOf } from './wording.ts';

interface FieldListProps {
  game: AnyGame;
  fields: readonly (readonly [label: string | undefined, part: Part])[];
}

export function FieldList({ game, fields }: FieldListProps): VNode {
  return (
    <dl class="plain-fields">
      {fields.map(([label, part], index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>
            <Value game={game} part={part} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ game, part }: { game: AnyGame; part: Part }): VNode {
  const { value } = part;
  if (typeof value === 'string') return <bdi>{value}</bdi>;
  if (isFields(value)) {
    const known = fieldsOf(part).filter(([, field]) => field.value !== null);
    if (known.length === 0) return <Nothing />;
    const labelFor = (name: string, field: Part): string | undefined => {
      if (keyOf(name, part)) return name;
      return needsLabel(name, field) ? labelOf(name) : undefined;
    };
    return <FieldList game={game} fields={known.map(([name, field]) => [labelFor(name, field), field])} />;
  }
  const items = Array.isArray(value) ? itemsOf(part) : [part];
  if (isPerSeat(part)) return <FieldList game={game} fields={items.map((item, seat) => [nameAt(game, seat), item])} />;
  if (value === null || items.length === 0) return <Nothing />;
  const cards = cardsIn(part);
  if (cards) return <Spread cards={cards} />;
  if (items.every(({ schema }) => schema['x-mark'] === 'die')) {
    return <Dice faces={items.map((die) => die.value as number)} />;
  }
  if (items.every((item) => ['number', 'boolean'].includes(typeof item.value))) return <>{textOf(part, game)}</>;
  return (
    <ol>
      {items.map((item, index) => (
        <li key={index}>
          <Value game={game} part={item} />
        </li>
      ))}
    </ol>
  );
}

function Nothing(): VNode {
  return <span class="nothing">none</span>;
}
