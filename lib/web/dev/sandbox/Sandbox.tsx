import { LEVELS, type Bots } from 'parlour/engine';
import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { guardBots, guardRules } from '../../../engine/dev/guard.ts';
import type { CompleteRules } from '../../../engine/rules.ts';
import { projectVersion } from '../../project.ts';
import { PageTitle } from '../../shell/page.tsx';
import { useCatalogue, type RulesEntry } from '../../state/catalogue.ts';
import { preferredRules } from '../../state/stored.ts';
import { Button } from '../../ui/Button.tsx';
import { Select } from '../../ui/fields.tsx';
import { OptionField, OptionFields } from '../../ui/options.tsx';
import { faultOf, isFault, type Fault } from './faults.ts';
import { Json } from './Json.tsx';
import { useKept } from './kept.ts';
import { FaultNote, FloatingFaults, Fold } from './notes.tsx';
import { answerFor, Pane } from './Pane.tsx';
import { EmptySeat, peopleIn } from './seating.tsx';
import { newSeed, type Bot } from './script.ts';
import { AsATest, History, Timeline } from './Timeline.tsx';
import { useTable, type Table } from './useTable.ts';
import './sandbox.css';

/** A game's own code. Its bots are a Fault if they did not load. */
interface Loaded {
  readonly rules: CompleteRules;
  readonly bots: Bots | Fault | undefined;
}

export function Sandbox(): VNode {
  const catalogue = useCatalogue();
  const [wanted, choose] = useKept('game', preferredRules.get());
  const entry = catalogue?.find(({ id }) => id === wanted) ?? catalogue?.[0];
  // On the body, since that is where a key goes while nothing has the focus.
  useLayoutEffect(() => {
    document.body.toggleAttribute('data-repeatable', true);
    return () => document.body.removeAttribute('data-repeatable');
  }, []);
  if (!catalogue || !entry) return <p class="loading">Setting the table…</p>;
  const choices = catalogue.map(({ id, name }) => [id as string, name] as const);
  return (
    <div class="sandbox">
      <div class="sandbox-heading">
        <PageTitle>Sandbox</PageTitle>
        <Select label="Game" choices={choices} value={entry.id as string} onChange={choose} />
      </div>
      <Loader key={entry.id} entry={entry} />
    </div>
  );
}

function Loader({ entry }: { entry: RulesEntry }): VNode | null {
  const [loaded, setLoaded] = useState<Loaded | Fault>();
  const [crash] = useErrorBoundary();
  useEffect(() => void load(entry.id).then(setLoaded), [entry.id]);
  if (crash) return <FaultNote fault={faultOf('The sandbox could not show this game', crash)} />;
  if (!loaded) return null;
  return isFault(loaded) ? <FaultNote fault={loaded} /> : <Workbench entry={entry} {...loaded} />;
}

async function load(id: string): Promise<Loaded | Fault> {
  const game = projectVersion(id);
  if (!game) return { title: 'This game is new here', detail: 'Reload the page to play it.' };
  if (!game.sandboxRules) {
    const detail =
      'It holds the rules and the bots, so it opens only at localhost, on the machine that runs the server.';
    return { title: 'The sandbox is private', detail };
  }
  const [rules, bots] = await Promise.all([
    game
      .sandboxRules()
      .then((own) => guardRules(own, stop))
      .catch((error) => faultOf('The rules did not load in the browser', error)),
    game
      .bots?.()
      .then(guardBots)
      .catch((error) => faultOf('The bots did not load in the browser, so they play at random', error)),
  ]);
  return isFault(rules) ? rules : { rules, bots };
}

function stop(misfit: Error): never {
  throw misfit;
}

function Workbench({ entry, rules, bots }: Loaded & { entry: RulesEntry }): VNode {
  const ownBots = isFault(bots) ? undefined : bots;
  const [pauseMs, setPause] = useKept<number | null>('pause', 500);
  const table = useTable(rules, ownBots, pauseMs);
  const { game, run, shown, setback } = table;
  const levels: Bot[] = ownBots ? [...LEVELS, 'random'] : ['random'];
  const history = run.games.slice(0, shown + 1).flatMap((game) => game.history.steps);
  const [watching, watchAs] = useState<string>();
  const people = game && peopleIn(game, history);
  const watcher = people?.gone.find((name) => name === watching);
  const seats = game?.match.setup.seats ?? [];
  const panes = [...seats.keys(), null].map((seat) => ({
    seat,
    answer: game && (seat === null || seats[seat]) ? answerFor(game, seat, history, watcher) : undefined,
  }));
  const [closed, setClosed] = useState<readonly string[]>([]);
  // These last until the next save. Each pane has its own too, so one of them is enough here.
  const lasting = [run.fault, panes.map(({ answer }) => answer).find(isFault), bots].filter(isFault);
  const faults = [setback, ...lasting.filter(({ detail }) => !closed.includes(detail))].filter(isFault);
  const close = (): void => {
    setClosed(lasting.map(({ detail }) => detail));
    if (setback) table.show(shown);
  };
  return (
    <>
      <DealForm entry={entry} table={table} />
      {!game && run.fault && !faults.includes(run.fault) && <FaultNote fault={run.fault} />}
      {game && people && (
        <>
          <Timeline table={table} pauseMs={pauseMs} onPause={setPause} />
          <div class="workbench">
            <div class="panes">
              {panes.map(({ seat, answer }) =>
                answer ? (
                  <Pane key={String(seat)} {...{ table, game, levels, seat, answer, people, watcher, watchAs }} />
                ) : (
                  <EmptySeat key={String(seat)} seat={seat as number} {...{ entry, table, game, people }} />
                ),
              )}
            </div>
            <div class="stack">
              <Fold name="state" title="The whole state" class="panel" open>
                {() => (
                  <Json
                    label="State"
                    value={game.match.position.state}
                    before={run.games[shown - 1]?.match.position.state}
                  />
                )}
              </Fold>
              <Fold name="history" title="Moves" class="panel" open>
                {() => <History table={table} />}
              </Fold>
              <Fold name="test" title="This position in a test" class="panel">
                {() => <AsATest table={table} game={game} />}
              </Fold>
            </div>
          </div>
        </>
      )}
      {faults.length > 0 && <FloatingFaults faults={faults} onClose={close} />}
    </>
  );
}

/** Any change deals again. */
function DealForm({ entry, table: { script, deal } }: { entry: RulesEntry; table: Table }): VNode {
  const { players, seated, options, seatOptions, seed } = script.deal;
  const { min, max } = entry.players;
  return (
    <form class="panel fields" aria-label="The deal" onSubmit={(event) => event.preventDefault()}>
      {min < max && (
        <OptionField
          schema={{ description: 'Seats', type: 'integer', minimum: min, maximum: max }}
          value={players}
          onChange={(count) => deal({ players: Number(count) || min })}
        />
      )}
      {seated !== undefined && (
        <OptionField
          schema={{ description: 'Seated at first', type: 'integer', minimum: 0, maximum: players }}
          value={seated}
          onChange={(count) => deal({ seated: Math.max(0, Number(count) || 0) })}
        />
      )}
      <OptionFields schema={entry.options} options={options} onChange={(next) => deal({ options: next })} />
      <label class="field">
        <span>Seed</span>
        <input value={seed} spellcheck={false} onInput={({ currentTarget }) => deal({ seed: currentTarget.value })} />
      </label>
      <Button onPress={() => deal({})}>Same deal again</Button>
      <Button primary icon="die" onPress={() => deal({ seed: newSeed() })}>
        New deal
      </Button>
      {!!seatOptions?.length && (
        <Fold name="seatOptions" title="Seat options" class="seat-options">
          {() =>
            seatOptions.map((own, seat) => (
              <fieldset key={seat} class="fields">
                <legend>Seat {seat}</legend>
                <OptionFields
                  schema={entry.seatOptions}
                  options={own}
                  onChange={(next) => deal({ seatOptions: seatOptions.with(seat, next) })}
                />
              </fieldset>
            ))
          }
        </Fold>
      )}
    </form>
  );
}
