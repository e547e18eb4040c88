// Tells which kinds of key a table lacks, from the functions that make them.
export const ANY = '\0';

/** What each function makes of arguments that stand for anything. */
export const shapesOf = (makers) =>
  Object.entries(makers).map(([name, make]) => [name, make(...Array(make.length).fill(ANY))]);

/** The names of the shapes that no text has. A text that fits several counts only for the most exact. */
export function unmatched(shapes, texts) {
  const patterns = shapes.map(([name, shape]) => {
    const parts = shape.split(ANY);
    return { name, exactness: parts.join('').length, pattern: new RegExp(`^${parts.join('.+')}$`) };
  });
  const found = texts.flatMap((text) => {
    const fitting = patterns.filter(({ pattern }) => pattern.test(text));
    return fitting.filter((one) => fitting.every((other) => other.exactness <= one.exactness));
  });
  return patterns.filter((each) => !found.includes(each)).map(({ name }) => name);
}

/** The same for the shapes of items' keys. */
export function missingItems(shapes, items) {
  const textOf = ({ pk, sk }) => `${pk} ${sk}`;
  return unmatched(
    shapes.map(([name, key]) => [name, textOf(key)]),
    items.map(textOf),
  );
}
