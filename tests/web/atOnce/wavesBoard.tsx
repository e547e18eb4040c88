import { Button, Moves, Seats } from 'parlour/board';

export default {
  Surface: ({ game, play }) => (
    <>
      <Seats game={game} />
      <Moves>
        <Button onPress={() => play({ move: 'wave' })}>Wave now</Button>
        <Button onPress={() => play({ move: 'wave' }, { anyTime: true })}>Wave whenever</Button>
      </Moves>
    </>
  ),
};
