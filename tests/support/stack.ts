import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../lib/build/places.ts';
import { ownStack, tableOf } from '../../lib/build/stack.ts';

const stack = ownStack();

/** Stands for `parlour:stack`, which the build makes. It loads each function from its source. */
export default {
  table: tableOf(stack),
  functions: Object.entries(stack.functions).map(([name, { handler }]) => {
    const [, file, exported] = /^(?:dist\/)?(.+)\.(\w+)$/.exec(handler);
    let loaded;
    return { name, load: async () => (loaded ??= await import(join(PACKAGE_FOLDER, file)))[exported] };
  }),
};
