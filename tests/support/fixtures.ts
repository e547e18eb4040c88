import { readdirSync, readFileSync } from 'node:fs';

/** All whose files' names start so. */
export function fixturesNamed(start) {
  const names = readdirSync('tests/fixtures').filter((name) => name.startsWith(start));
  return names.map((name) => JSON.parse(readFileSync(`tests/fixtures/${name}`, 'utf8')));
}

/** A fixture is a whole table as a release wrote it, with what that release answered. It never changes. */
export async function restoreTable(stage, { items, now }) {
  await stage.emptyTable();
  const { transport, table } = stage.database;
  for (const Item of items) {
    const [status, body] = await transport('PutItem', JSON.stringify({ TableName: table.name, Item }));
    if (status !== 200) throw new Error(body);
  }
  stage.freezeTime();
  stage.wait(now - stage.now());
}
