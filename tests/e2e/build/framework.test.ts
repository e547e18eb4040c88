import { resolve } from 'node:path';
import { connect } from '../../../lib/build/framework.ts';
import { ownStack } from '../../../lib/build/stack.ts';

/** Starts the plugin as the framework does for a command, in a project whose serverless.yml has this provider. */
function start(command, options = {}, provider = {}) {
  const serverless = {
    serviceDir: resolve('.'),
    configurationFilename: 'theirs.yml',
    configurationInput: { provider: { region: 'us-east-1', ...provider } },
    processedInput: { commands: command.split(' ') },
    utils: { readFileSync: (file) => (file.endsWith('theirs.yml') ? { provider } : ownStack()) },
    extendConfiguration() {},
    getProvider: () => ({ getStage: () => 'prod' }),
  };
  return connect({ serverless, options, isCheckout: false });
}

test.each(['deploy', 'rollback', 'remove'])('%s needs a region, and does not take AWS_REGION', async (command) => {
  expect(process.env).toHaveProperty('AWS_REGION');
  await expect(start(command)).rejects.toThrow('Set PARLOUR_REGION in .stages/prod.env, or give --region.');
});

test.each([
  ['deploy', { region: 'eu-west-1' }, {}],
  ['deploy', { param: ['PARLOUR_REGION=eu-west-1'] }, {}],
  ['deploy', {}, { region: 'us-east-1' }],
  ['deploy', { help: true }, {}],
  ['package', {}, {}],
])('%s goes ahead with the flags %j and the provider %j', async (command, options, provider) => {
  await expect(start(command, options, provider)).resolves.toHaveProperty('beforePackage');
});

test.each([
  ['deploy function', 'roll'],
  ['rollback function', 'sweep'],
])('%s is refused for %s', async (command, name) => {
  await expect(start(command, { function: name, region: 'eu-west-1' })).rejects.toThrow('must all play the same rules');
});
