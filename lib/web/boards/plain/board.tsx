// The board of any game that has none of its own. It knows only what the API says of every game.
import type { VNode } from 'preact';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { capitalised, spaced } from '../../ui/words.ts';
import type { Board, SurfaceProps } from '../board.ts';
import { Seat } from '../Seat.tsx';
import { describeEvent, describeMove, isFlat, textOf } from './wording.ts';
import './plain.css';

export const plainBoard: Board = {
  Surface,
  Emblem: () => <Icon name="die" />,
  chance: 'the game',
  describeEvent,
  describeMove,
};

function Surface({ game, play, hint }: SurfaceProps): VNode {
  return (
    <>
      <ul class="seats">
        {game.seats.map((_, seat) => (
          <Seat key={seat} game={game} seat={seat} />
        ))}
      </ul>
      <div class="plain-view">
        <Value value={game.view} />
      </div>
      <div class="buttons moves">
        {game.legalMoves.map((move) => {
          const label = describeMove(move);
          return (
            <Button key={label} hinted={hint && describeMove(hint) === label} onPress={() => play(move)}>
              {capitalised(label)}
            </Button>
          );
        })}
      </div>
    </>
  );
}

function Value({ value }: { value: unknown }): VNode {
  if (isFlat(value)) return <>{textOf(value)}</>;
  if (Array.isArray(value)) {
    return (
      <ol>
        {value.map((item, index) => (
          <li key={index}>
            <Value value={item} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <dl>
      {Object.entries(value as object).map(([name, field]) => (
        <div key={name}>
          <dt>{capitalised(spaced(name))}</dt>
          <dd>
            <Value value={field} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
