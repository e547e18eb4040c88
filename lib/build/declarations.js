// Finishes the declarations that tsc has written to dist/types, and copies them for CommonJS.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const WEB = 'dist/types/web';

// tsc keeps the imports of stylesheets, which lead nowhere here, and refers to assets.d.ts where it lies in the sources.
for (const name of readdirSync(WEB, { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
  const text = readFileSync(join(WEB, name), 'utf8');
  writeFileSync(join(WEB, name), text.replace(/^import '.*\.css';\r?\n/gm, '').replace('../../../lib/web/', './'));
}
cpSync('lib/web/assets.d.ts', join(WEB, 'assets.d.ts'));
cpSync('dist/types', 'dist/commonjs/types', { recursive: true });
