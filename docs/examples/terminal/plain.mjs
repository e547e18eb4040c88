// As play.mjs, against which it can play, but with `fetch` and a socket in place of the client.
import { createInterface } from 'node:readline';
import { WebSocket } from 'ws';

const [name, invitation] = process.argv.slice(2);

async function call(path, body, token) {
  const response = await fetch(`http://localhost:3000/v1${path}`, {
    method: body ? 'POST' : 'GET',
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail ?? answer.message);
  return answer;
}

function show(newest) {
  if (game && newest.version <= game.version) return; // Late, or seen already.
  game = newest;
  const { seats, scores, view, legalMoves, result } = game;
  if (game.status === 'waiting') console.log(`Invitation: ${game.id}`);
  if (view?.lastRoll) console.log(`Last roll ${view.lastRoll}, scores ${scores.join(' to ')}`);
  if (legalMoves.length > 0) console.log(`${legalMoves.map(({ move }) => move).join(' or ')}?`);
  if (result) {
    console.log(`${seats[result.winner]?.name ?? 'Nobody'} wins.`);
    socket.close();
    keyboard.close();
  }
}

let game;
const { token } = await call('/players', { name });
const { id } = invitation
  ? await call(`/games/${invitation}/join`, {}, token)
  : await call('/games', { rules: 'pig', options: { target: 30 } }, token);

const socket = new WebSocket((await call('/health')).socketUrl);
socket.onopen = () => socket.send(JSON.stringify({ action: 'watch', gameId: id, token }));
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === 'game') show(message.game);
  if (message.type === 'error') console.log(message.problem.detail);
};

const keyboard = createInterface({ input: process.stdin }).on('line', (move) =>
  call(`/games/${id}/moves/${move}`, { version: game.version }, token).then(show, (error) =>
    console.log(error.message),
  ),
);
