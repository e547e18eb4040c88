import { Button, Centre, Moves, Seats, type Board, type Move } from 'parlour/board';
import type { ferry } from './rules.ts';

const label = (move: Move<typeof ferry>) => (move.move === 'stow' ? `Stow the ${move.crate}` : 'Weigh the ferry');

export default {
  Surface: ({ game, play, hint }) => (
    <>
      <Seats game={game} />
      <Centre>
        <div>
          <h2>Aboard: {game.view.aboard.join(' + ') || 'nothing'}</h2>
          <p>The limit is {game.view.limit}.</p>
          {game.you !== null && <p>You hold {game.view.hand.join(', ')}.</p>}
        </div>
      </Centre>
      <Moves>
        {game.legalMoves.map((move) => (
          <Button key={label(move)} hinted={hint && label(hint) === label(move)} onPress={() => play(move)}>
            {label(move)}
          </Button>
        ))}
      </Moves>
    </>
  ),

  describeEvent(event, who) {
    if (event.type === 'stow') return `${who(event.seat)} stowed a ${event.size} crate.`;
    return event.type === 'weigh' ? `${who(event.seat)} weighed the ferry: ${event.total}.` : '';
  },
} satisfies Board<typeof ferry>;
