// What a browser downloads, in bytes of minified and gzipped JavaScript. The tests and the benchmark share the limits.
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

export const MAX_CLIENT_BYTES = 10_000;
export const MAX_FIRST_LOAD_BYTES = 60_000;

export const gzippedBytes = (scripts: string[]) => scripts.reduce((bytes, text) => bytes + gzipSync(text).length, 0);

/** All of the client and the hooks, without React. */
export function bundleClient() {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: "export * from './client/index.ts'; export * from './react/index.ts';", resolveDir: 'lib' },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    external: ['react'],
    minify: true,
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs).filter((file) => file !== '<stdin>');
  return { bytes: gzippedBytes([outputFiles[0].text]), inputs };
}

/** The scripts that a browser fetches before it draws anything. */
export function firstLoad({ script, files }) {
  const names = new Set([script]);
  for (const name of names) {
    for (const [, next] of files[name].matchAll(/(?:from|import)"\.\/([\w-]+\.js)"/g)) names.add(next);
  }
  return [...names].map((name) => files[name]);
}
