import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { boardOf } from '../boards/boardOf.tsx';
import { broughtTo } from '../home/Terms.tsx';
import { ErrorPage, PageTitle } from '../shell/page.tsx';
import { useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { recall, remember } from '../state/history.ts';
import { gameLink, HOME } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { optionsOf } from '../ui/options.tsx';
import { spaced } from '../ui/words.ts';
import { firstMoveTime } from './FirstMove.tsx';
import { leavingKey, startSearch, type Search } from './search.ts';
import { seatedCount } from './seats.ts';
import { useGame } from './useGame.ts';
import { quickMatchTime, timeInWords } from './wording.ts';

/** Marks an entry in the history as one that has queued, so that Back and Forward do not queue again. */
const HAS_QUEUED = 'queued';

interface Props {
  rules: RulesEntry;
  /** The game's smallest table unless given. */
  players?: number;
  /** One of the game's named queues. */
  queue?: string;
}

export function QuickMatch({ rules, ...wish }: Props): VNode {
  const [isLooking, setLooking] = useState(!recall(HAS_QUEUED));
  useLayoutEffect(() => remember(HAS_QUEUED, true), []);
  if (isLooking) return <Looking rules={rules} {...wish} onStop={() => setLooking(false)} />;
  return (
    <section class="felt seeking">
      <PageTitle>No longer looking</PageTitle>
      <p>Your place in the queue for {rules.name} went when you stopped, or when this page was left or reloaded.</p>
      <div class="buttons">
        <Button primary icon="bolt" onPress={() => setLooking(true)}>
          Look again
        </Button>
        <a class="button" href={HOME}>
          Back to the parlour
        </a>
      </div>
    </section>
  );
}

function Looking({ rules, players, queue, onStop }: Props & { onStop: () => void }): VNode {
  const search = useRef<Search>(null);
  const [table, setTable] = useState<Game>();
  const [isPaused, onPause] = useState(false);
  const [isLeaving, setLeaving] = useState(false);
  const [refusal, onRefusal] = useState<string>();
  const onGame = useCallback((game: Game) => {
    const { id, status, version, you } = game;
    // A table goes on without a player whose seat has lapsed, or who was moved to another.
    if (you === null) return;
    if (status === 'waiting') setTable((shown) => (shown?.id === id && shown.version > version ? shown : game));
    if (status !== 'active') return;
    search.current?.stop();
    location.replace(gameLink(id));
  }, []);
  useGame(refusal || isLeaving ? undefined : table?.id, onGame);

  useLayoutEffect(() => {
    const current = (search.current = startSearch(
      { rules: rules.id, players, queue, ...broughtTo(rules.id) },
      { onGame, onPause, onRefusal },
    ));
    // The browser may keep the page and bring it back, which is when `onStop` shows.
    const onHide = (): void => {
      current.leave();
      onStop();
    };
    addEventListener('pagehide', onHide);
    return () => {
      removeEventListener('pagehide', onHide);
      current.leave();
    };
  }, [rules.id, players, queue]);

  // A request to leave that fails leads nowhere, and the seat then lapses.
  const [, isSending] = useAction(leavingKey(rules.id));
  useEffect(() => void (isLeaving && !isSending && onStop()), [isLeaving, isSending]);

  if (refusal) return <ErrorPage title="No quick match">{refusal}</ErrorPage>;
  if (isLeaving) {
    return (
      <section key="leaving" class="felt seeking">
        <PageTitle>Still leaving the queue</PageTitle>
        <p>Until the server has heard, it may yet pair you.</p>
      </section>
    );
  }
  if (rules.openTable) return <p class="loading">Finding you a seat…</p>;
  const leave = (): void => {
    setLeaving(true);
    search.current?.leave(() => location.replace(HOME));
  };
  const { Emblem } = boardOf({ rules: rules.id });
  const named = Object.entries(rules.queues).find(([name]) => name === queue);
  const size = table?.seats.length ?? players ?? named?.[1].players ?? Math.max(rules.players.min, 2);
  const title = size > 2 ? 'Looking for players' : 'Looking for an opponent';
  return (
    <section class="felt seeking">
      <span class="emblem" aria-hidden="true">
        <Emblem />
      </span>
      <PageTitle>{isPaused ? 'Paused until you are back' : title}</PageTitle>
      <p role="status">
        <strong>
          {table ? seatedCount(table) : 1} of {size} seats taken
        </strong>
      </p>
      <p>
        {named
          ? describeQueue(rules, ...named)
          : `${rules.name} with the standard settings, and ${quickMatchTime(rules.defaults)}.`}{' '}
        It starts as soon as every seat is taken, and you then have {firstMoveTime(named?.[1] ?? rules.defaults)} for
        your first move.
      </p>
      <Button onPress={leave}>Stop looking</Button>
    </section>
  );
}

/** Of its options, it names those that differ from the usual. */
function describeQueue(rules: RulesEntry, name: string, terms: RulesEntry['queues'][string]): string {
  const options = terms.options as Record<string, unknown>;
  const unusual = optionsOf(rules.options).flatMap(([key, schema]) =>
    typeof options[key] === 'object' || options[key] === schema.default
      ? []
      : `${schema.description}: ${String(options[key])}.`,
  );
  const kind = terms.rated ? 'rated' : 'not rated';
  return [
    `${rules.name} in the ${spaced(name)} queue is ${kind}, with ${timeInWords(terms) || 'no clock'}.`,
    ...unusual,
  ].join(' ');
}
