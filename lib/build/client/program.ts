// Has the project's own TypeScript read its config, beside the sources of the client.
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type TS from 'typescript';
import tsconfig from '../../../tsconfig.json' with { type: 'json' };
import { StartFailure } from '../../local/startup.ts';
import { PACKAGE_FOLDER } from '../places.ts';
import type { Project } from '../project.ts';
import { gatherDeclarations, type Declarations } from './declarations.ts';

const own = (file: string): string => join(PACKAGE_FOLDER, file);
const quote = JSON.stringify;

/** `untyped` has the ids of the games whose types the config has lost. */
export function declareClient(project: Project, entryPoints: string[]): Declarations & { untyped: string[] } {
  const ts = findTypeScript(project.file);
  const [question, substitutes] = [own('lib/build/client/question.ts'), own('lib/build/client/substitutes.ts')];
  const options = optionsFor(ts, project.file);
  const host = ts.createCompilerHost(options, true);
  const { readFile } = host;
  host.readFile = (file) => {
    if (resolve(file) === question) return questionAbout(project);
    const text = readFile(file);
    // Their functions and classes are copied too, which must then have no bodies. An index stands for its folder.
    const isCopied = entryPoints.some((entry) => resolve(file).startsWith(entry.replace(/index\.ts$/, '')));
    return text && isCopied ? ts.transpileDeclaration(text, { fileName: file }).outputText : text;
  };
  const program = ts.createProgram([question, substitutes, ...entryPoints], options, host);
  const checker = program.getTypeChecker();
  const sourceOf = (file: string): TS.SourceFile => program.getSourceFile(file) as TS.SourceFile;
  const [plain, untyped] = sourceOf(question)
    .statements.slice(-2)
    .map((statement) => checker.getTypeAtLocation(statement)) as [TS.Type, TS.Type];

  const contracts = project.config.games.map(({ rules }) => rules.contract);
  const sources = {
    entryPoints: entryPoints.map(sourceOf),
    substitutes: sourceOf(substitutes),
    project: plain,
    contracts,
  };
  return {
    ...gatherDeclarations({ ts, program, checker }, sources),
    untyped: (untyped.isUnion() ? untyped.types : [untyped]).flatMap((id) => (id.isStringLiteral() ? id.value : [])),
  };
}

function questionAbout({ file, games }: Project): string {
  const ids = (some: Project['games']): string => some.map(({ id }) => quote(id)).join(' | ') || 'never';
  const given = `typeof config, ${ids(games)}, ${ids(games.filter(({ versions }) => versions[0]?.isBuiltIn))}`;
  return `import type config from ${quote(file)};
    import type { Plain, Untyped } from './plain.ts';
    type ThisProject = Plain<${given}>;
    type UntypedHere = Untyped<${given}>;`;
}

/** It is too large to be installed with the package, and `parlour init` gives each project one. */
function findTypeScript(config: string): typeof TS {
  // TypeScript 7 cannot be called in this way, and its makers offer 6 beside it under the second name.
  for (const name of ['typescript', '@typescript/typescript6']) {
    for (const from of [config, own('package.json')]) {
      try {
        const ts = createRequire(from)(name) as typeof TS;
        if ('transpileDeclaration' in ts) return ts;
      } catch {
        // The next place may have it.
      }
    }
  }
  throw new StartFailure('This reads your types with TypeScript 5.5 to 6. Run: npm install -D @typescript/typescript6');
}

/** The project's own settings find its imports. The rest are those that the client's types are written for. */
function optionsFor(ts: typeof TS, config: string): TS.CompilerOptions {
  const file = ts.findConfigFile(dirname(config), ts.sys.fileExists);
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const theirs = file ? ts.getParsedCommandLineOfConfigFile(file, {}, host)?.options : {};
  const paths = Object.entries(tsconfig.compilerOptions.paths).map(([name, sources]) => [name, sources.map(own)]);
  return {
    ...theirs,
    paths: { ...theirs?.paths, ...Object.fromEntries(paths) },
    target: ts.ScriptTarget.ESNext,
    lib: ['lib.esnext.d.ts', 'lib.dom.d.ts'],
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    allowJs: true,
    strict: true,
    strictNullChecks: true,
    exactOptionalPropertyTypes: false,
  };
}
