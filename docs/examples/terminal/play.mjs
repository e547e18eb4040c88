// Pig to 30 points, in a terminal. `node play.mjs Ada` prints an invitation, which is the game's id.
// Run `node play.mjs Bo <invitation>` in another, and type `roll` or `hold` in turn.
import { createInterface } from 'node:readline';
import { createClient } from 'parlour/client';
import { WebSocket } from 'ws';

const [name, invitation] = process.argv.slice(2);
const parlour = createClient({ url: 'http://localhost:3000', WebSocket });
await parlour.signUp({ name });

let game = invitation
  ? await parlour.joinGame(invitation)
  : await parlour.startGame({ rules: 'pig', options: { target: 30 } });

const watch = parlour.watch(game.id, {
  onGame(newest) {
    game = newest;
    const { seats, events, legalMoves, result } = game;
    for (const event of events) {
      if (event.type === 'roll') console.log(`${seats[event.seat].name} rolls ${event.dice}`);
      if (event.type === 'hold') console.log(`${seats[event.seat].name} holds at ${event.scoreTotal}`);
    }
    if (game.status === 'waiting') console.log(`Invitation: ${game.id}`);
    if (legalMoves.length > 0) console.log(`${legalMoves.map(({ move }) => move).join(' or ')}?`);
    if (result) {
      console.log(`${seats[result.winner]?.name ?? 'Nobody'} wins.`);
      watch.stop();
      keyboard.close();
    }
  },
});

const keyboard = createInterface({ input: process.stdin }).on('line', (move) =>
  parlour.move(game, { move }).then(watch.offer, (error) => console.log(error.message)),
);
