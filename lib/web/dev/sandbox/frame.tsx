// Each board lies in a frame of its own, where it has what it has in a real game: a window's width, its keys and its dialogs.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameEvent, Move, Started } from '../../boards/board.ts';
import { boardOf, withBoard } from '../../boards/boardOf.tsx';
import { Timers } from '../../game/clocks.tsx';
import { Departures, departuresOf } from '../../game/departures.ts';
import { standingEvents } from '../../game/events.ts';
import { namingLeavers, seatedAt } from '../../game/holders.ts';
import { setClock } from '../../game/time.ts';
import { headlineOf, logLineFor } from '../../game/wording.ts';
import { useCatalogue } from '../../state/catalogue.ts';
import { createStore, useStore, type Store } from '../../state/store.ts';
import { passOnStep } from './stepKeys.ts';

/** Games and moves cross as JSON, as they do between a server and its players. */
interface Scene {
  readonly game: string;
  readonly deal: string;
  play(move: string): void;
  readonly sit?: (seat?: number) => void;
}

type Frame = HTMLIFrameElement & { scene?: Store<Scene> };

/** A board that is as tall as its window would otherwise make its frame grow for ever. */
const MAX_HEIGHT_PX = 1200;

interface Props {
  title: string;
  game: object;
  /** When it changes the board starts afresh, as it does in a new game or for another person. */
  deal: string;
  onMove: (move: Move) => void;
  onSit?: (seat?: number) => void;
}

export function BoardFrame({ title, game, deal, onMove, onSit: sit }: Props): VNode {
  const frame = useRef<Frame>(null);
  const scene: Scene = { game: JSON.stringify(game), deal, sit, play: (move) => onMove(JSON.parse(move) as Move) };
  const [store] = useState(() => createStore(scene));
  useLayoutEffect(() => {
    Object.assign(frame.current as Frame, { scene: store });
    store.set(scene);
  });
  const files = Array.from(document.head.querySelectorAll('link[rel=stylesheet], script'), (tag) => tag.outerHTML);
  return (
    <iframe ref={frame} title={title} srcdoc={`<!doctype html><html lang="en" class="framed">${files.join('')}`} />
  );
}

/** Undefined unless this copy of the app is running in a `BoardFrame`. */
export function sceneOfFrame(): Store<Scene> | undefined {
  return (frameElement as Frame | null)?.scene;
}

export function FramedBoard({ scene }: { scene: Store<Scene> }): VNode | null {
  const shown = useStore(scene);
  const game = JSON.parse(shown.game) as Started;
  setClock(() => Date.parse(game.now));
  const events = namingLeavers<GameEvent>(game.events);
  const story = { game, events: standingEvents(events, game) };
  const board = boardOf(game);
  const rules = useCatalogue()?.find(({ id }) => id === game.rules);
  const last = game.events.findLast((event) => logLineFor(event, game, board));
  useLayoutEffect(() => {
    followTheme();
    fitFrame();
    addEventListener('keydown', passOnStep);
  }, []);
  const [loaded, setLoaded] = useState<string>();
  useLayoutEffect(() => withBoard(game, () => setLoaded(game.rules)), [game.rules]);
  if (loaded !== game.rules) return null;
  return (
    <div key={shown.deal} class="stack">
      <div class="felt table">
        <div class="caption">
          <Timers game={game} board={board} />
          {game.result && <strong>{headlineOf(game)}. </strong>}
          {last && logLineFor(last, seatedAt(game, events, last), board)}
        </div>
        <Departures.Provider value={departuresOf(game, game.events, !!rules?.standIns)}>
          <board.Surface
            {...story}
            hint={undefined}
            sit={shown.sit}
            play={(move) => shown.play(JSON.stringify(move))}
          />
        </Departures.Provider>
      </div>
      {board.Aside && <board.Aside {...story} />}
    </div>
  );
}

function followTheme(): void {
  const outer = parent.document.documentElement;
  const copy = (): void => void (document.documentElement.dataset.theme = outer.dataset.theme);
  new MutationObserver(copy).observe(outer, { attributeFilter: ['data-theme'] });
  copy();
}

/** A frame only grows, so that the buttons of the boards below it stay where they are from move to move. */
function fitFrame(): void {
  const { style } = frameElement as Frame;
  let width = 0;
  const fit = (): void => {
    if (width !== innerWidth) style.height = '';
    width = innerWidth;
    style.height = `${Math.min(Math.ceil(document.body.getBoundingClientRect().height), MAX_HEIGHT_PX)}px`;
  };
  // A frame that changed size within the observer's own call would count as a loop.
  new ResizeObserver(() => setTimeout(fit)).observe(document.body);
}
