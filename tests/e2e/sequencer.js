import Sequencer from '@jest/test-sequencer';

/** The slowest, slowest first. The packing and installing of the first three is what the rest of `package` waits for. */
const SLOW = [
  'package/install',
  'package/clone',
  'package/guide',
  'package/react',
  'faults/soak',
  'web/sandbox',
  'web/access',
  'web/atOnce',
  'package/plugin',
  'web/games',
  'release/examples',
  'web/meeting',
  'cli/dev',
  'notices',
  'release/table',
  'web/table',
  'web/pending',
  'package/table',
  'package/backend',
  'operators/commands',
  'coins/coins',
  'stack/permissions',
];

/** Jest starts the slowest files first, so that no worker ends alone. On a fresh machine it cannot know which they are. */
export default class extends Sequencer {
  sort(tests) {
    const slow = SLOW.flatMap((name) => tests.filter(({ path }) => path.endsWith(`e2e/${name}.test.ts`)));
    return [...slow, ...super.sort(tests.filter((test) => !slow.includes(test)))];
  }
}
