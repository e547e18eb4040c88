// What a build under --dev adds to the author's own files: each loop reports to the watchdog, and each function says
// where it is. Nothing else can interrupt a loop both in this process and in a page.
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { parse, type ParserPlugin } from '@babel/parser';
import type { Plugin } from 'esbuild';
import { shown } from '../../build/compile.ts';
import { OWN_LIB } from '../../build/places.ts';
import { FUNCTION_AT, OWN_SOURCE } from '../../engine/dev/mistake.ts';

interface Node {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly loc: { start: { line: number } };
  readonly body?: Node;
}

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const FUNCTION = /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class)Method)$/;

export const instrument: Plugin = {
  name: 'instrument',
  setup(bundler) {
    bundler.initialOptions.inject = [join(OWN_LIB, 'local/dev/watchdog.ts')];
    bundler.onResolve({ filter: /^\.\/search\.ts$/ }, ({ importer }) =>
      importer === join(OWN_LIB, 'engine/index.ts')
        ? { path: join(OWN_LIB, 'local/dev/search.ts'), sideEffects: false }
        : null,
    );
    bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, async ({ path }) => {
      const contents = isAuthors(path) && (await load(path));
      return contents ? { contents, loader: 'default' } : null;
    });
  },
};

/** A save changes one file, and each build loads them all twice, for the server and for the page. */
const loaded = new Map<string, { source: string; contents?: string }>();

async function load(path: string): Promise<string | undefined> {
  const source = await readFile(path, 'utf8');
  if (loaded.get(path)?.source !== source) {
    loaded.set(path, { source, contents: instrumented(source, shown(path).replaceAll(sep, '/')) });
  }
  return loaded.get(path)?.contents;
}

/** In a checkout, the folders of the built-in games are an author's too. */
function isAuthors(path: string): boolean {
  if (path.split(sep).includes('node_modules')) return false;
  return !path.startsWith(OWN_LIB) || /^rules[\\/].+[\\/]/.test(path.slice(OWN_LIB.length));
}

/** Every line stays where it was. Undefined if the file does not parse, which the compiler then explains. */
function instrumented(source: string, file: string): string | undefined {
  const program = parsed(source, file);
  if (!program) return undefined;
  const insertions: [at: number, text: string][] = [];

  /** `start` is that of the node's labels, which must stay next to their loop. */
  function visit(node: Node, start = node.start): void {
    const { type, body, end } = node;
    const place = `${file}:${node.loc.start.line}`;
    const closers: typeof insertions = [];
    if (body && LOOP.test(type)) {
      insertions.push([start, '{const parlourSince=parlourLoopBegins();']);
      insertions.push([body.start, `{parlourLoopPasses(parlourSince,${JSON.stringify(place)});`]);
      closers.push([body.end, '}'], [end, '}']);
    } else if (body && FUNCTION.test(type)) {
      const marker = `"${FUNCTION_AT}${encodeURI(place)}"`;
      const isBlock = body.type === 'BlockStatement';
      insertions.push(isBlock ? [body.start + 1, `${marker};`] : [body.start, `(${marker},`]);
      if (!isBlock) closers.push([body.end, ')']);
    }
    for (const child of ([] as (Node | null)[]).concat(...Object.values(node))) {
      if (child?.type && child.loc) visit(child, type === 'LabeledStatement' ? start : child.start);
    }
    insertions.push(...closers);
  }

  visit(program);
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, text], index) => source.slice(insertions[index - 1]?.[0] ?? 0, at) + text);
  return `${pieces.join('')}${source.slice(insertions.at(-1)?.[0])}\n//# sourceMappingURL=${lineMap(source, file)}`;
}

function parsed(source: string, file: string): Node | undefined {
  const plugins: ParserPlugin[] = ['decorators', 'decoratorAutoAccessors'];
  if (/tsx?$/.test(file)) plugins.push('typescript');
  if (!file.endsWith('ts')) plugins.push('jsx');
  try {
    const options = { plugins, sourceType: 'unambiguous', errorRecovery: true, attachComment: false } as const;
    return parse(source, options).program as unknown as Node;
  } catch {
    return undefined;
  }
}

/** Leads each line to the same line of the file as it was written, which is then what a debugger shows. */
function lineMap(source: string, file: string): string {
  const mappings = `AAAA${';AACA'.repeat(source.split('\n').length - 1)}`;
  const map = { version: 3, sources: [OWN_SOURCE + encodeURI(file)], sourcesContent: [source], mappings };
  return `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
}
