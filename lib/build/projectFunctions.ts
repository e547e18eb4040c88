// A project's own functions that are written in TypeScript, which the framework would package as they are.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { compile, NODE_MODULE } from './compile.ts';
import type { BuiltFile } from './output.ts';
import type { Service } from './stack.ts';

/** A project that has one of these plugins has it compile its functions. */
const COMPILERS = /esbuild|webpack|typescript|rollup|serverless-bundle|serverless-plugin-(swc|tsc)/;

/** Gives a bundle for each, in the folder `build` of `serviceDir`, and makes that its handler and all of its zip. */
export async function bundleProjectFunctions(
  service: Service,
  serviceDir: string,
  build: string,
): Promise<BuiltFile[]> {
  if (COMPILERS.test(JSON.stringify(service.plugins ?? [])) || service.package?.artifact) return [];
  const bundles = Object.entries(service.functions).map(async ([name, lambda]) => {
    const [, path, exported] = /^(.+)\.([\w$]+)$/.exec(lambda.handler ?? '') ?? [];
    const source = path && !lambda.package?.artifact && sourceOf(resolve(serviceDir, path));
    if (!source) return [];
    const bundle = `${build}/own/${name}`;
    const { outputFiles } = await compile({
      ...NODE_MODULE,
      entryPoints: [source],
      outfile: resolve(serviceDir, `${bundle}.mjs`),
      format: 'esm',
      banner: { js: `${NODE_MODULE.banner?.js}const __filename=import.meta.filename,__dirname=import.meta.dirname;` },
      minify: true,
      keepNames: true,
    });
    lambda.handler = `${bundle}.${exported}`;
    const patterns = ['!**', '!*/**', ...(lambda.package?.patterns ?? []), `${bundle}.mjs`];
    lambda.package = { individually: true, patterns };
    return outputFiles;
  });
  return (await Promise.all(bundles)).flat();
}

/** None if the project has compiled it already. */
function sourceOf(path: string): string | undefined {
  const found = (extensions: string[]): string | undefined =>
    extensions.map((extension) => `${path}.${extension}`).find((file) => existsSync(file));
  return found(['js', 'mjs', 'cjs']) ? undefined : found(['ts', 'mts', 'cts', 'tsx']);
}
