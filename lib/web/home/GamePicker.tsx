import type { VNode } from 'preact';
import { boardFor } from '../boards/list.ts';
import type { Catalogue } from '../state/catalogue.ts';

interface Props {
  catalogue: Catalogue;
  chosen: string | undefined;
  onChoose: (rules: string) => void;
}

export function GamePicker({ catalogue, chosen, onChoose }: Props): VNode {
  return (
    <div class="picker" role="radiogroup" aria-label="Game">
      {catalogue.map(({ id, name, players: { min, max } }) => {
        const { Emblem } = boardFor(id);
        return (
          <label key={id}>
            <input type="radio" name="rules" checked={id === chosen} onChange={() => onChoose(id)} />
            <span class="tile">
              <span class="emblem" aria-hidden="true">
                <Emblem />
              </span>
              <strong>{name}</strong> <small>{min === max ? min : `${min}–${max}`} players</small>
            </span>
          </label>
        );
      })}
    </div>
  );
}
