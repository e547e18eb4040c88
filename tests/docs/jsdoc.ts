// Reads names and their JSDoc from the source. Only a comment's first paragraph goes into the manual.
import ts from 'typescript';

const { options, fileNames } = ts.parseJsonConfigFileContent(
  ts.readConfigFile('tsconfig.json', ts.sys.readFile).config,
  ts.sys,
  '.',
);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exportsIn = (file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));

function find(file, name) {
  const source = program.getSourceFile(file);
  const symbol = source && (source.locals.get(name) ?? exportsIn(file).find((each) => each.name === name));
  if (!symbol) throw new Error(`${file} has no ${name}.`);
  return checker.getExportSymbolOfSymbol(resolved(symbol));
}

function entryOf(symbol, isOptional = false) {
  const target = resolved(symbol);
  const comment = ts.displayPartsToString(target.getDocumentationComment(checker));
  const signature = checker.getNonNullableType(checker.getTypeOfSymbol(target)).getCallSignatures().at(-1);
  const call = signature ? `(${signature.declaration.parameters.map(parameterOf).join(', ')})` : '';
  return {
    name: symbol.name,
    label: `${symbol.name}${isOptional ? '?' : ''}${call}`,
    summary: comment.split(/\n\s*\n/)[0].replace(/\s*\n\s*/g, ' '),
    source: target.valueDeclaration?.getText(),
  };
}

function parameterOf({ name, dotDotDotToken, questionToken, initializer }) {
  const text = ts.isIdentifier(name) ? name.text : `{ ${name.elements.map((each) => each.name.getText()).join(', ')} }`;
  return `${dotDotDotToken ? '...' : ''}${text}${questionToken || initializer ? '?' : ''}`;
}

/** A member of a union is described by the first of its forms that has a comment. */
export function membersOf(file, name) {
  const type = checker.getDeclaredTypeOfSymbol(find(file, name));
  const forms = type.isUnion() ? type.types : [type];
  const all = forms.flatMap((form) => checker.getPropertiesOfType(form));
  return [...new Set(all.map((member) => member.name))].map((member) => {
    const found = all.filter((each) => each.name === member);
    const isOptional = found.length < forms.length || found.some(({ flags }) => flags & ts.SymbolFlags.Optional);
    const entries = found.map((each) => entryOf(each, isOptional));
    return entries.find(({ summary }) => summary) ?? entries[0];
  });
}

export const exportsOf = (file) =>
  exportsIn(file)
    .filter((symbol) => resolved(symbol).flags & ts.SymbolFlags.Value)
    .map((symbol) => entryOf(symbol));

/** The properties of the object literal that a constant holds. */
export function rowsOf(file, name) {
  let literal = find(file, name).valueDeclaration.initializer;
  while (!ts.isObjectLiteralExpression(literal)) literal = literal.expression;
  return literal.properties.map((row) => entryOf(checker.getSymbolAtLocation(row.name)));
}
