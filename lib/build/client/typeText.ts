// Spells out what the compiler has worked out a type to be, so that the text refers to nothing of the project's.
import type TS from 'typescript';
import type { Descriptions } from './descriptions.ts';

export interface Compiler {
  readonly ts: typeof TS;
  readonly program: TS.Program;
  readonly checker: TS.TypeChecker;
}

/** The top level of the file that is being written. */
export interface Scope {
  readonly declarations: string[];
  /** Takes that name, or the like if it is taken. */
  claim(name: string): string;
}

/** A generic type can grow without end. Below this depth it is `unknown`. */
const MAX_DEPTH = 24;

export function typeWriter(
  { ts, program, checker }: Compiler,
  scope: Scope,
  descriptions: Descriptions,
): (type: TS.Type) => string {
  const written = new Map<TS.Type, string>();
  const unfinished = new Set<TS.Type>();

  function write(type: TS.Type): string {
    // The compiler also gives `any` for an import that it could not find, which must not switch checking off.
    if (type.flags & ts.TypeFlags.Any || unfinished.size > MAX_DEPTH) return 'unknown';
    if (type.isLiteral() && typeof type.value !== 'object') return JSON.stringify(type.value);
    if (!(type.flags & ts.TypeFlags.StructuredType) || type.flags & ts.TypeFlags.Boolean) {
      return checker.typeToString(type, undefined, ts.TypeFormatFlags.InTypeAlias | ts.TypeFormatFlags.NoTruncation);
    }
    if (unfinished.has(type) && !written.has(type)) written.set(type, scope.claim(nameOf(type) ?? 'Nested'));
    const known = written.get(type);
    if (known) return known;

    unfinished.add(type);
    const text = structureOf(type);
    unfinished.delete(type);
    // A name keeps a union of 52 cards from being spelt out at each use.
    const wanted = nameOf(type) ?? (type.isUnion() && type.types.length > 20 ? 'OneOf' : undefined);
    const name = written.get(type) ?? (wanted && scope.claim(wanted));
    if (name) scope.declarations.push(`type ${name} = ${text};`);
    written.set(type, name ?? text);
    return name ?? text;
  }

  function nameOf({ aliasSymbol, aliasTypeArguments }: TS.Type): string | undefined {
    return aliasTypeArguments ? undefined : aliasSymbol?.name;
  }

  function structureOf(type: TS.Type): string {
    if (type.isUnion()) return type.types.map(write).join(' | ').replace('false | true', 'boolean');
    // A brand is a symbol of the project's, which a frontend does not have.
    const branded = type.isIntersection() && type.types.find((part) => !isPlainObject(part));
    if (branded) return write(branded);
    if (isList(type)) return listOf(type as TS.TypeReference);
    if (type.symbol?.name === 'Date' && type.symbol.declarations?.some((each) => isStandard(program, each)))
      return 'Date';

    const properties = checker.getPropertiesOfType(type).flatMap((property) => {
      const value = checker.getTypeOfSymbol(property);
      // JSON has no functions, and no symbols for keys.
      if (value.getCallSignatures().length > 0 || String(property.escapedName).startsWith('__@')) return [];
      const key = /^[a-z_]\w*$/i.test(property.name) ? property.name : JSON.stringify(property.name);
      const description = descriptions.get(property)?.replaceAll('*/', '*\\/');
      const comment = description ? `/** ${description} */\n` : '';
      return `${comment}${key}${property.flags & ts.SymbolFlags.Optional ? '?' : ''}: ${write(value)};`;
    });
    const indexes = checker
      .getIndexInfosOfType(type)
      .map((each) => `[key: ${write(each.keyType)}]: ${write(each.type)};`);
    // In one pair of braces, the properties would have to fit the index.
    const parts = [properties, indexes].filter((members) => members.length > 0);
    return parts.map((members) => `{\n${members.join('\n').replace(/^/gm, '  ')}\n}`).join(' & ') || '{}';
  }

  function isList(type: TS.Type): boolean {
    return checker.isArrayType(type) || checker.isTupleType(type);
  }

  function isPlainObject(type: TS.Type): boolean {
    return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive)) !== 0 && !isList(type);
  }

  function listOf(type: TS.TypeReference): string {
    const items = checker.getTypeArguments(type).map(write);
    if (checker.isArrayType(type)) return `${type.symbol.name}<${items[0]}>`;
    const { elementFlags, readonly } = type.target as TS.TupleType;
    const elements = elementFlags.map((flags, index) => {
      if (flags & ts.ElementFlags.Rest) return `...Array<${items[index]}>`;
      return flags & ts.ElementFlags.Optional ? `(${items[index]})?` : items[index];
    });
    return `${readonly ? 'readonly ' : ''}[${elements.join(', ')}]`;
  }

  return write;
}

/** Whether it is part of the language or of the DOM. */
export function isStandard(program: TS.Program, declaration: TS.Node): boolean {
  return program.isSourceFileDefaultLibrary(declaration.getSourceFile());
}
