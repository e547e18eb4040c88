// Finishes the declarations that tsc has written to dist/types, and copies them for CommonJS.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

function rewrite(folder, change) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  for (const file of files.map((name) => join(folder, name))) writeFileSync(file, change(readFileSync(file, 'utf8')));
}

// tsc keeps the imports of stylesheets, which lead nowhere here, and refers to assets.d.ts where it lies in the sources.
rewrite('dist/types/web', (text) => text.replace(/^import '.*\.css';\r?\n/gm, '').replace('../../../lib/web/', './'));
cpSync('lib/web/assets.d.ts', 'dist/types/web/assets.d.ts');

cpSync('dist/types', 'dist/commonjs/types', { recursive: true });
// Preact has only ES modules, whose types CommonJS must ask for by name.
rewrite('dist/commonjs/types/web', (text) =>
  text.replace(
    /^import (?:type )?(\{.*\}) from 'preact';/gm,
    (_, names) => `import type ${names.replaceAll('type ', '')} from 'preact' with { 'resolution-mode': 'import' };`,
  ),
);
