// The server behind `startStage` is one CommonJS file, which the library loads late in both of its module formats.
import { build, type OutputFile, type Plugin } from 'esbuild';
import { FOR_NODE } from './compile.ts';
import { stackModule } from './stack.ts';

export const testStageApart: Plugin = {
  name: 'test stage apart',
  setup(build) {
    build.onResolve({ filter: /^\.\/stage\/main\.ts$/ }, () => ({ path: '../stage/main.cjs', external: true }));
  },
};

const leftOut: Plugin = {
  name: 'left out of the test stage',
  setup(build) {
    // Its handlers are handed their games, and it serves no web app.
    build.onLoad({ filter: /parlour\.config\.ts$/ }, () => ({ contents: 'export default { games: [] };' }));
    build.onLoad({ filter: /functions.system.web\.ts$/ }, () => ({ contents: '' }));
  },
};

export async function bundleTestStage(): Promise<OutputFile[]> {
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: ['lib/testing/stage/main.ts'],
    outfile: 'dist/stage/main.cjs',
    bundle: true,
    format: 'cjs',
    external: ['valibot'],
    alias: { '@aws-sdk/credential-provider-node': './lib/build/lambdaCredentials.ts' },
    define: { 'import.meta.url': '__filename' },
    // Jest refuses `import()` unless it is run with a flag.
    supported: { 'dynamic-import': false },
    plugins: [leftOut, stackModule],
    logLevel: 'warning',
    write: false,
  });
  return outputFiles;
}
