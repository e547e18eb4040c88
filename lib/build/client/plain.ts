// A project as its written client knows it: each schema is replaced by the type of its values. This file is never run.
// The compiler reads it when `parlour client` does, and the result is printed.
import type * as v from 'valibot';
import type { AppAnswer, RoutesIn } from '../../client/app.ts';
import type { BuiltInGames } from '../../client/types.ts';
import type * as engine from '../../engine/contract.ts';

type ContractsIn<Config> = Config extends { games: readonly { rules: { contract: infer C } }[] } ? C : never;

type PlainContract<C> = C extends engine.Contract
  ? {
      id: C['id'];
      options: engine.OptionsOf<C>;
      seatOptions: engine.SeatOptionsOf<C>;
      view: engine.ViewOf<C>;
      moves: {
        [Name in engine.MoveName<C>]: {
          takes: engine.Values<NonNullable<C['moves'][Name]['takes']>>;
          shows: engine.ShownBy<C, Name>;
          undoable: C['moves'][Name] extends { undoable: true } ? true : false;
        };
      };
      timers: { [Name in engine.TimerName<C>]: { shows: engine.ShownByTimer<C, Name> } };
    }
  : never;

type PlainRoute<Route> = { answer: AppAnswer<Route> } & (Route extends { body: infer Body extends v.GenericSchema }
  ? { body: v.InferInput<Body> }
  : unknown);

type Typed<Config, Id, BuiltInId> =
  Extract<ContractsIn<Config>, { id: Exclude<Id, BuiltInId> }> | Extract<ContractsIn<BuiltInGames>, { id: BuiltInId }>;

/** The games of which the config's type says nothing, as when a contract lacks `as const`. They take any move. */
export type Untyped<Config, Id, BuiltInId> = Exclude<Id, Typed<Config, Id, BuiltInId>['id']>;

type Loose<Id> = Id extends string ? Omit<engine.Contract, 'id'> & { id: Id } : never;

/** The ids are those that the config lists when it is run. */
export interface Plain<Config, Id, BuiltInId> {
  games: {
    rules: { contract: PlainContract<Typed<Config, Id, BuiltInId> | Loose<Untyped<Config, Id, BuiltInId>>> };
  }[];
  routes: { [Key in keyof RoutesIn<Config>]: PlainRoute<RoutesIn<Config>[Key]> };
}
