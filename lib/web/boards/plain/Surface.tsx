import type { VNode } from 'preact';
import { placeName } from '../../game/wording.ts';
import { useCatalogue } from '../../state/catalogue.ts';
import { Button } from '../../ui/Button.tsx';
import { labelOf } from '../../ui/words.ts';
import type { SurfaceProps } from '../board.ts';
import { Seat } from '../Seat.tsx';
import { Controls } from './Controls.tsx';
import { cardsIn, fieldsOf, isPerSeat, itemsOf, type Part } from './schema.ts';
import { FieldList } from './Value.tsx';

export function PlainSurface(props: SurfaceProps): VNode | null {
  const { game, sit } = props;
  const rules = useCatalogue()?.find(({ id }) => id === game.rules);
  if (!rules) return null;
  const fields = fieldsOf({ value: game.view, schema: rules.marked.view });
  const hand = handIn(fields);
  const bySeat = fields.filter(([, part]) => isPerSeat(part));
  const rest = fields.filter(([name, part]) => !isPerSeat(part) && !(hand && name === 'hand'));
  const ownFields = (seat: number): [string, Part][] =>
    bySeat.flatMap(([name, part]) => {
      const own = itemsOf(part)[seat];
      return own ? [[labelOf(name), own]] : [];
    });
  return (
    <div class="plain">
      <ul class="seats">
        {game.seats.map((holder, seat) => (
          <Seat key={seat} game={game} seat={seat}>
            {game.ranks?.[seat] && new Set(game.ranks).size > 1 && (
              <strong class="place">{placeName(game.ranks[seat])}</strong>
            )}
            {holder && bySeat.length > 0 && <FieldList game={game} fields={ownFields(seat)} />}
            {!holder && sit && <Button onPress={() => sit(seat)}>Sit in seat {seat + 1}</Button>}
          </Seat>
        ))}
      </ul>
      {rest.length > 0 && (
        <div class="plain-view">
          <FieldList game={game} fields={rest.map(([name, part]) => [labelOf(name), part])} />
        </div>
      )}
      <Controls {...props} rules={rules} hand={hand ?? []} />
    </div>
  );
}

/** The view's `hand`, if it is a list of cards. One that holds a card twice cannot be picked from, and is only shown. */
function handIn(fields: readonly [string, Part][]): number[] | undefined {
  const part = fields.find(([name]) => name === 'hand')?.[1];
  const cards = part?.schema.items && !isPerSeat(part) ? cardsIn(part) : undefined;
  return cards?.length === new Set(cards).size ? cards : undefined;
}
