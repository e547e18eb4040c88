import { Button, Hand, Moves, Opponents, Prompt, sorted, Spread, Trick, useSelection } from 'parlour/board';
import type { Board, SurfaceProps } from 'parlour/board';
import { cardName } from 'parlour/cards';
import type { tricks } from './tricks.ts';
import './board.css';

function Surface({ game, events, play }: SurfaceProps<typeof tricks>) {
  const { hand, held, trick } = game.view;
  const [selected, toggle] = useSelection({ game, events });
  const playable = game.legalMoves.map(({ card }) => card);
  const move = game.legalMoves.find(({ card }) => selected.includes(card));
  return (
    <>
      <Opponents game={game} cards={held} />
      <Trick game={game} cards={trick} empty="Nothing has been led" />
      <Prompt game={game}>{playable.length > 0 && 'Select a card. Follow suit if you can.'}</Prompt>
      <Hand cards={sorted(hand, { acesHigh: true })} playable={playable} selected={selected} onPress={toggle} />
      {hand.length > 0 && (
        <Moves>
          <Button primary shortcut="P" onPress={move && (() => play(move))}>
            Play
          </Button>
        </Moves>
      )}
    </>
  );
}

export default {
  Surface,
  Emblem: () => <Spread cards={[44, 48, 52]} />,
  chance: 'the deal',
  describeEvent: (event, who) => `${who(event.seat)} played the ${cardName(event.card)}.`,
} satisfies Board<typeof tricks>;
