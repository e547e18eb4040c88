// A board is somebody else's code. Whatever part of it is missing or throws, the plain board stands in for.
import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect } from 'preact/hooks';
import { projectVersion } from '../project.ts';
import type { Board, MoveEvent, OwnBoard, Story, SurfaceProps } from './board.ts';
import { plainBoard } from './plain/board.tsx';
import { plainInterlude } from './plain/interlude.tsx';

const boards = new Map<() => OwnBoard, Board>();

/** The board of that version of the rules, or else of the current one, or else the plain one. */
export function boardOf({ rules, rulesVersion }: { rules: string; rulesVersion?: number }): Board {
  const board = projectVersion(rules, rulesVersion)?.board ?? projectVersion(rules)?.board;
  if (!board) return plainBoard;
  if (!boards.has(board)) boards.set(board, load(board));
  return boards.get(board) as Board;
}

/** Calls `show` once `boardOf` can give the whole board, which for most is at once. */
export function withBoard({ rules, rulesVersion }: { rules: string; rulesVersion?: number }, show: () => void): void {
  const version = projectVersion(rules, rulesVersion);
  if (!version?.loadBoard) return show();
  const keep = (board: () => OwnBoard): void => {
    version.board = board;
    delete version.loadBoard;
    show();
  };
  version.loadBoard().then(
    (loaded) => keep(() => loaded.default),
    (error: unknown) =>
      keep(() => {
        throw error;
      }),
  );
}

function load(board: () => OwnBoard): Board {
  try {
    const own = board();
    if (typeof own?.Surface !== 'function') throw new Error('Its default export must be an object with a Surface.');
    return own === plainBoard ? plainBoard : guarded(own);
  } catch (error) {
    reportError(error);
    return { ...plainBoard, Surface: (props) => <PlainInstead {...props} error={error} /> };
  }
}

function guarded(own: OwnBoard): Board {
  const interlude: Board['interlude'] = own.interlude ?? plainInterlude;
  return {
    Surface: contained(own.Surface, PlainInstead),
    Emblem: contained(own.Emblem ?? plainBoard.Emblem, plainBoard.Emblem),
    chance: own.chance ?? plainBoard.chance,
    describeEvent: (event, who, game) =>
      attempt(() => own.describeEvent?.(event as MoveEvent, who)) ?? plainBoard.describeEvent(event, who, game),
    describeMove: (...args) => attempt(() => own.describeMove?.(...args)) ?? plainBoard.describeMove(...args),
    describeTimer: (...args) => attempt(() => own.describeTimer?.(...args)),
    describePause: (...args) => attempt(() => own.describePause?.(...args)),
    howToPlay: (...args) => attempt(() => own.howToPlay?.(...args)),
    explainEnd: (...args) => attempt(() => own.explainEnd?.(...args)),
    advance: own.advance && ((view, ...rest) => attempt(() => own.advance?.(view, ...rest)) ?? view),
    predict: (...args) => attempt(() => own.predict?.(...args)),
    canShow: (view) => attempt(() => own.canShow?.(view)) ?? true,
    interlude: {
      recap: interlude.recap,
      follows: (...args) =>
        attempt(() => !!(interlude.follows ? interlude : plainInterlude).follows?.(...args)) ?? false,
      viewAfter: (...args) => attempt(() => interlude.viewAfter?.(...args)) ?? null,
      Scene: contained(interlude.Scene, plainInterlude.Scene),
    },
    Aside: own.Aside && contained(own.Aside, () => null),
    Epilogue: own.Epilogue && contained(own.Epilogue, () => null),
  };
}

function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

/** The part is tried again whenever the game moves on, since it may have tripped on one position only. */
function contained<Props extends Partial<Story>>(
  Part: FunctionComponent<Props>,
  Instead: FunctionComponent<Props & { error: unknown }>,
): FunctionComponent<Props> {
  return function Contained(props): ComponentChildren {
    const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
    useLayoutEffect(() => void (error && retry()), [props.game?.version]);
    return error ? <Instead {...props} error={error} /> : <Part {...props} />;
  };
}

function PlainInstead({ error, ...props }: SurfaceProps & { error: unknown }): VNode {
  return (
    <>
      <p role="alert" class="notice failure">
        This game’s board failed, so here is the plain one. {error instanceof Error ? error.message : String(error)}
      </p>
      <plainBoard.Surface {...props} />
    </>
  );
}
