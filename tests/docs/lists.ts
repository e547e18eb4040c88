// The kinds of generated part. Each gives lines of Markdown.
import { PROBLEMS } from '../../lib/api/problems.ts';
import { program } from '../../lib/cli/program.ts';
import { exportsOf, membersOf, rowsOf } from './jsdoc.ts';

const item = (name, text) => `- \`${name}\`${text && `: ${text}`}`;

/** With names, only those and in that order. A name after a minus sign is left out. */
function chosen(entries, names) {
  const named = (name) => entries.find((entry) => entry.name === name) ?? fail(`There is no ${name}.`);
  const unwanted = names.filter((name) => name.startsWith('-')).map((name) => named(name.slice(1)));
  const wanted = names.length > unwanted.length ? names.map(named) : entries;
  return wanted.filter((entry) => !unwanted.includes(entry)).map(({ label, summary }) => item(label, summary));
}

function fail(message) {
  throw new Error(message);
}

/** `members FILE TYPE [NAME…]`. The file declares or exports the type. */
export const members = (file, type, ...names) => chosen(membersOf(file, type), names);

/** `exports FILE [NAME…]`: values, and no types. */
const exported = (file, ...names) => chosen(exportsOf(file), names);
export { exported as exports };

export { gameFields, newGameFields, notices, routes } from './api.ts';

/** From the JSDoc of each row of `PROBLEMS`, or else its title. */
export const errors = () =>
  rowsOf('lib/api/problems.ts', 'PROBLEMS').map(
    ({ name, summary }) => `- ${PROBLEMS[name].status} \`${name}\`: ${summary || `${PROBLEMS[name].title}.`}`,
  );

/** From the JSDoc of each row. */
export const settings = () =>
  ['FOR_FUNCTIONS', 'FOR_STACK']
    .flatMap((table) => rowsOf('lib/api/settings.ts', table))
    .map(({ source, summary }) => item(/PARLOUR_\w+/.exec(source)[0], summary));

const flagsOf = (command) => command.options.filter(({ hidden }) => !hidden);
const flagItem = ({ flags, description, defaultValue }) =>
  item(flags, defaultValue === undefined ? description : `${description} (default: \`${defaultValue}\`)`);
const commandsWith = (flag) => program.commands.filter((each) => flagsOf(each).map(flagItem).includes(flagItem(flag)));
const isCommon = (flag) => commandsWith(flag).length > 3;

/** Each command with its own flags. `commonFlags` has the rest. */
export const commands = () =>
  program.commands.flatMap((command) => [
    item(`parlour ${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(), command.description()),
    ...flagsOf(command)
      .filter((flag) => !isCommon(flag))
      .map((flag) => `  ${flagItem(flag)}`),
  ]);

export const commonFlags = () => [...new Set(program.commands.flatMap(flagsOf).filter(isCommon).map(flagItem))];
