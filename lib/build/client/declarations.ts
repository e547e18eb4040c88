// Gathers the declarations of the client and the hooks into one text that imports nothing. They are copied from the
// sources, with all that they refer to. Only what rests on a schema is spelt out by the compiler.
import type TS from 'typescript';
import type { Contract } from '../../engine/contract.ts';
import { descriptionsIn } from './descriptions.ts';
import { isStandard, typeWriter, type Compiler, type Scope } from './typeText.ts';

export interface Declarations {
  readonly text: string;
  /** For each entry point, the names that it exports from the text. */
  readonly exports: readonly { values: string[]; types: string[] }[];
}

export interface Sources {
  readonly entryPoints: readonly TS.SourceFile[];
  readonly substitutes: TS.SourceFile;
  /** What plain.ts makes of the config. */
  readonly project: TS.Type;
  readonly contracts: readonly Contract[];
}

/** The default of every type that takes a config. A written client has the project in its place. */
const DEFAULT_CONFIG = 'BuiltInGames';

export function gatherDeclarations(compiler: Compiler, sources: Sources): Declarations {
  const { entryPoints, substitutes, project, contracts } = sources;
  const { ts, program, checker } = compiler;
  const taken = new Set<string>();
  const scope: Scope = {
    declarations: [],
    claim(wanted) {
      // It must not hide a standard type.
      const isFree = (name: string): boolean =>
        !taken.has(name) && !checker.resolveName(name, undefined, ts.SymbolFlags.Type, false);
      let name = wanted;
      for (let count = 2; !isFree(name); count++) name = `${wanted}${count}`;
      taken.add(name);
      return name;
    },
  };
  const spellOut = typeWriter(compiler, scope, descriptionsIn(checker, project, contracts));
  const names = new Map<TS.Symbol, string>();
  const substitutesByName = new Map(exportsOf(substitutes).map((symbol) => [symbol.name, symbol]));

  function exportsOf(file: TS.SourceFile): TS.Symbol[] {
    return checker.getExportsOfModule(checker.getSymbolAtLocation(file) as TS.Symbol);
  }

  function targetOf(symbol: TS.Symbol): TS.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  }

  /** Whatever gets a name here is declared later. */
  function nameOf(symbol: TS.Symbol): string {
    const target = substitutesByName.get(symbol.name) ?? targetOf(symbol);
    if (!names.has(target)) names.set(target, scope.claim(target.name === DEFAULT_CONFIG ? 'Config' : target.name));
    return names.get(target) as string;
  }

  /** What the node names, if that is declared at the top of a module. */
  function referent(node: TS.Node): TS.Symbol | undefined {
    const symbol = ts.isEntityName(node) ? checker.getSymbolAtLocation(node) : undefined;
    if (!symbol || symbol.flags & ts.SymbolFlags.Alias) return symbol;
    const [declaration] = symbol.declarations ?? [];
    if (!declaration || isStandard(program, declaration)) return undefined;
    return ts.isSourceFile(declaration.parent) || ts.isVariableDeclaration(declaration) ? symbol : undefined;
  }

  function contains(node: TS.Node, test: (node: TS.Node) => unknown): boolean {
    return Boolean(test(node) || node.forEachChild((child) => contains(child, test)));
  }

  /** Such as `InferOutput<typeof playerSchema>`. */
  function restsOnValue(node: TS.Node): node is TS.TypeNode {
    const isParameter = (each: TS.Node): unknown =>
      ts.isIdentifier(each) && (checker.getSymbolAtLocation(each)?.flags ?? 0) & ts.SymbolFlags.TypeParameter;
    return (
      (ts.isTypeReferenceNode(node) || ts.isIndexedAccessTypeNode(node) || ts.isTypeOperatorNode(node)) &&
      contains(node, (each) => ts.isTypeQueryNode(each) && referent(each.exprName)) &&
      !contains(node, isParameter)
    );
  }

  function copy(node: TS.Node): string {
    if (restsOnValue(node)) return valueText(node);
    const symbol = referent(node);
    if (symbol) return nameOf(symbol);
    const { text } = node.getSourceFile();
    let [copied, position] = ['', node.getStart()];
    node.forEachChild((child) => {
      copied += text.slice(position, child.getStart()) + copy(child);
      position = child.end;
    });
    return copied + text.slice(position, node.end);
  }

  function statementOf(declaration: TS.Declaration): string {
    const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    return commentOf(node) + copy(node);
  }

  function valueText(node: TS.TypeNode): string {
    const text = spellOut(checker.getTypeFromTypeNode(node));
    return ts.isTypeAliasDeclaration(node.parent) ? text : `(${text})`;
  }

  const exports = entryPoints.map((file) => {
    const symbols = exportsOf(file).filter(({ name }) => name !== DEFAULT_CONFIG);
    const list = (isValue: boolean): string[] =>
      symbols
        .filter((symbol) => isValue === Boolean(targetOf(symbol).flags & ts.SymbolFlags.Value))
        .map((symbol) => (nameOf(symbol) === symbol.name ? symbol.name : `${nameOf(symbol)} as ${symbol.name}`));
    return { values: list(true), types: list(false) };
  });

  // The map grows while it is read.
  for (const [symbol, name] of names) {
    if (symbol.name === DEFAULT_CONFIG) scope.declarations.push(`type ${name} = ${spellOut(project)};`);
    else for (const each of symbol.declarations ?? []) scope.declarations.push(statementOf(each));
  }
  return { text: scope.declarations.join('\n\n'), exports };
}

function commentOf(node: TS.Node): string {
  return node.getSourceFile().text.slice(node.getStart(undefined, true), node.getStart());
}
