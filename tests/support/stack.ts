import { join } from 'node:path';
import { readStack, tableOf } from '../../lib/build/stack.ts';

const ROOT = join(__dirname, '../..');
const stack = readStack(join(ROOT, 'serverless.yml'));

/** Stands for `parlour:stack`, which the build makes. It loads each function from its source. */
export default {
  table: tableOf(stack),
  functions: Object.entries(stack.functions).map(([name, { handler }]) => {
    const [, file, exported] = /^(?:dist\/)?(.+)\.(\w+)$/.exec(handler);
    let loaded;
    return { name, load: async () => (loaded ??= await import(join(ROOT, file)))[exported] };
  }),
};
