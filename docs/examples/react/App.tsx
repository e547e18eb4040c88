import type { Summary } from 'parlour-client';
import { useChat, useGame, useMyGames, useParlour } from 'parlour-client/react';
import { useEffect, useState, type SyntheticEvent } from 'react';

export function App() {
  const [id, open] = useState('');
  return id ? <Table id={id} back={() => open('')} /> : <Lobby open={open} />;
}

function Lobby({ open }: { open: (id: string) => void }) {
  const parlour = useParlour();
  const mine = useMyGames().games ?? [];
  const [listed, setListed] = useState<Summary[]>([]);
  useEffect(() => {
    const list = () =>
      parlour.publicGames({ rules: 'pig', open: true }).then(({ games }) => setListed(games), console.warn);
    void list();
    const timer = setInterval(list, 3000);
    return () => clearInterval(timer);
  }, [parlour]);
  const enter = (call: Promise<Summary>) => call.then(({ id }) => open(id), alert);
  const host = () => enter(parlour.startGame({ rules: 'pig', visibility: 'public', options: { target: 30 } }));
  return (
    <nav>
      <button onClick={host}>Host a game</button>
      {[...mine, ...listed.filter(({ id }) => mine.every((own) => own.id !== id))].map(({ id, you, seats }) => (
        <button key={id} onClick={() => (you === null ? enter(parlour.joinGame(id)) : open(id))}>
          {you === null ? 'Join' : 'Return to'} {seats.flatMap((seat) => seat?.name ?? []).join(' and ')}
        </button>
      ))}
    </nav>
  );
}

function Table({ id, back }: { id: string; back: () => void }) {
  const { game, move, pending, error, status, online } = useGame<'pig'>(id);
  const score = (at: number) => (game?.view ? `${game.scores?.[at]} + ${game.view.players[at].turnTotal}` : '');
  return (
    <section>
      <button onClick={back}>Lobby</button> <span role="status">{status}</span>
      {game?.seats.map((seat, at) => (
        <p key={at}>{seat ? `${online.includes(at) ? '●' : '○'} ${seat.name} ${score(at)}` : 'Waiting…'}</p>
      ))}
      {game?.view?.lastRoll && <p>Last roll: {game.view.lastRoll}</p>}
      {game?.result && <h2>{game.result.winner === game.you ? 'You win' : 'Game over'}</h2>}
      {game?.legalMoves.map((each) => (
        <button key={each.move} disabled={pending} onClick={() => move(each)}>
          {each.move}
        </button>
      ))}
      <p role="alert">{error?.message}</p>
      <Chat id={id} />
    </section>
  );
}

function Chat({ id }: { id: string }) {
  const { messages, send, error } = useChat(id);
  const [text, setText] = useState('');
  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (await send(text)) setText('');
  }
  return (
    <form onSubmit={submit}>
      {messages.map((each) => (
        <p key={each.id}>{`${each.name}: ${each.text}`}</p>
      ))}
      <input placeholder="Say something" value={text} onChange={(event) => setText(event.target.value)} />
      <p role="alert">{error?.message}</p>
    </form>
  );
}
