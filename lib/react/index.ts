'use client';
// React's view of the client's stores. All the work is theirs.
import {
  createContext,
  createElement,
  useContext,
  useEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { Client } from '../client/methods.ts';
import type { ChatState, ChatStore, GameOptions, GameState, GameStore } from '../client/stores/game.ts';
import type { MyGamesState } from '../client/stores/myGames.ts';
import type { Store } from '../client/stores/store.ts';
import type { BuiltInGames, RulesId } from '../client/types.ts';

/**
 * Tells the hooks of a project's own games.
 *
 * @example
 * declare module 'parlour/react' {
 *   interface Register { config: typeof config }
 * }
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- A project adds to it.
export interface Register {}

type Project = Register extends { config: infer Config } ? Config : BuiltInGames;

const ClientContext = /* @__PURE__ */ createContext<unknown>(null);

/** Gives the hooks below it their client. Make that once, outside any component. */
export function ParlourProvider<P = Project>(props: { client: Client<P>; children?: ReactNode }): ReactElement {
  return createElement(ClientContext.Provider, { value: props.client }, props.children);
}

/** The client, for calls such as `startGame`. The hooks show each answer at once. */
export function useParlour(): Client<Project> {
  const client = useContext(ClientContext);
  if (!client) throw new Error("Parlour's hooks need a <ParlourProvider client={…}> around them.");
  return client as Client<Project>;
}

/**
 * Follows a game, or nothing if there is no id yet. It gives the fields below.
 *
 * @example
 * const { game, move, pending } = useGame<'some-rules'>(id);
 */
export function useGame<R extends RulesId<Project> = RulesId<Project>>(
  id: string | null | undefined,
  { predict, history }: Omit<GameOptions<R, Project>, 'send'> = {},
): GameState<R, Project> & Pick<GameStore<R, Project>, 'move'> {
  const client = useParlour();
  // A function that is written in place is new at each render, and must not start the watch again.
  const latest = useRef(predict);
  useEffect(() => void (latest.current = predict));
  const store = useMemo(
    () => client.gameStore<R>(id, { history, predict: (game, move) => latest.current?.(game, move) }),
    [client, id, history],
  );
  return { ...useStore(store), move: store.move };
}

/** Gives `{messages, send, error}`, while the player has a seat. */
export function useChat(id: string | null | undefined): ChatState & Pick<ChatStore, 'send'> {
  const client = useParlour();
  const store = useMemo(() => client.chatStore(id), [client, id]);
  return { ...useStore(store), send: store.send };
}

/**
 * Gives `{games, news, error, status}`. `games` has the player's unfinished games and invitations, and `news` is the last
 * game that changed. A game is updated when its seats change, or when the player's turn starts or ends. One that
 * `useGame` follows is updated on every change.
 */
export function useMyGames(): MyGamesState<Project> {
  return useStore(useParlour().myGamesStore());
}

/**
 * The whole seconds until a time of the server's, however wrong this device's clock is. Null if there is no time.
 *
 * @example
 * const seconds = useCountdown(game?.timers.closeWindow);
 */
export function useCountdown(until: string | null | undefined): number | null {
  const client = useParlour();
  return useStore(useMemo(() => client.countdownStore(until), [client, until]));
}

/**
 * Gives `{turn, bank}`: the whole seconds left to the seat on turn. The bank runs once `turn` is 0. Null with no clock.
 *
 * @example
 * const left = useTimeLeft(game);
 */
export function useTimeLeft(
  game: { deadline: string | null; turn: number | null; banks: readonly number[] | null } | undefined,
): { turn: number; bank: number } | null {
  const deadline = game?.deadline;
  const bank = game?.banks?.[game.turn ?? -1] ?? 0;
  const turn = useCountdown(deadline && new Date(Date.parse(deadline) - bank * 1000).toISOString());
  const all = useCountdown(deadline);
  return turn === null || all === null ? null : { turn, bank: turn ? Math.ceil(bank) : all };
}

function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.getSnapshot, () => store.initial);
}
