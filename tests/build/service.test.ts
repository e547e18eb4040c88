import { definitionFor, extendOwnService, extendService, forgetDefaults } from '../../lib/build/service.ts';
import { ownStack } from '../../lib/build/stack.ts';
import { catalogueOf } from '../../lib/engine/catalogue.ts';
import { defineConfig } from '../../lib/index.ts';
import { pig } from '../../lib/rules/pig/rules.ts';

const onlyPig = catalogueOf(defineConfig({ games: ['pig'] }));

/** Gives the service as the framework would hold it afterwards. */
function extended(service) {
  extendService(service, definitionFor(service, ownStack(), onlyPig, {}), (path, value) => {
    path.slice(0, -1).reduce((parent, key) => parent[key], service)[path.at(-1)] = value;
  });
  return service;
}

test("a checkout's functions follow its config", () => {
  const contract = { ...pig.contract, moves: { ...pig.contract.moves, wait: pig.contract.moves.hold } };
  const changes = {};
  const games = ['basic-rummy', 'gin-rummy', 'rummy', 'holdem', { ...pig, contract: { ...contract, hasBots: false } }];

  const note = ([part, name], lambda) => part === 'functions' && (changes[name] = lambda);

  extendOwnService(ownStack(), catalogueOf(defineConfig({ games })), {}, note);
  expect(changes.wait).toEqual(JSON.parse(JSON.stringify(ownStack().functions.roll).replaceAll('roll', 'wait')));
  expect(Object.values(changes)).not.toContain(null);

  extendOwnService(ownStack(), onlyPig, {}, note);
  expect(changes).toMatchObject({ drawCard: null, discardCard: null });
  expect(changes).not.toHaveProperty('roll');
});

test('an empty heading takes nothing away', () => {
  const service = extended({ provider: { environment: null }, functions: null, resources: { Resources: null } });

  expect(service.provider.environment).toHaveProperty('PARLOUR_TABLE');
  expect(service.functions).toHaveProperty('roll');
  expect(service.resources.Resources).toHaveProperty('Table');
});

test.each(['python3.13', 'nodejs20.x'])("our functions keep their runtime where the provider's is %s", (runtime) => {
  const { provider, functions } = extended({ provider: { runtime }, functions: { hold: { runtime: 'nodejs22.x' } } });

  expect([provider.runtime, functions.roll.runtime]).toEqual([runtime, 'nodejs24.x']);
  expect(functions.hold.runtime).toBe('nodejs22.x');
});

test('a variable that is resolved too late to add to is refused', () => {
  expect(() => extended({ provider: { environment: '${ssm:/all}' } })).toThrow('Parlour adds to provider.environment');
});

test('a region is not guessed for a provider that comes from another file', () => {
  const forget = (region, asked) => {
    const provider = { region };
    forgetDefaults({ provider }, { provider: '${file(provider.yml)}' }, asked);
    return provider.region;
  };

  expect(forget('eu-west-1', 'eu-west-2')).toBe('eu-west-1');
  expect(forget('us-east-1', undefined)).toBeUndefined();
  expect(() => forget('us-east-1', 'eu-west-2')).toThrow('Choose with --region');
});
