// `npm run docs` fills in the manual's generated parts. With `--check` it writes nothing, and fails if one is stale.
//
// A part stands between `<!-- generated: KIND ARGUMENTS -->` and `<!-- end -->`. Its kind is a function of lists.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import * as lists from './lists.ts';
import { PAGES } from './pages.ts';

const PART = /(<!-- generated: (.*?) -->)[^]*?<!-- end -->/g;

for (const page of PAGES) {
  const text = readFileSync(page, 'utf8');
  if (!text.match(PART)) continue;
  const filled = text.replace(PART, (_, start, call) => {
    const [kind, ...args] = call.split(' ');
    return `${start}\n\n${lists[kind](...args).join('\n')}\n\n<!-- end -->`;
  });
  const fresh = await format(filled, { ...(await resolveConfig(page)), filepath: page });
  if (fresh === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${page} is stale. Run \`npm run docs\`.`);
    process.exitCode = 1;
  } else writeFileSync(page, fresh);
}
