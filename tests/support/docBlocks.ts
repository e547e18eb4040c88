import { readFileSync } from 'node:fs';

const FENCED = /^( *)(`{3,}|~{3,})(.*)\n([^]*?)^ *\2[`~]* *$/gm;

/**
 * The fenced code of a Markdown file, in order. `name` is the word after the language, as in "```js play.mjs". Given a
 * running server, the code is pointed at it in place of `localhost:3000`.
 */
export function docBlocks(file: string, server?: { url: string }) {
  const markdown = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  return [...markdown.matchAll(FENCED)].map(([, indent, , info, body]) => {
    const [language, name] = info.trim().split(/\s+/);
    const code = body.replace(new RegExp(`^${indent}`, 'gm'), '');
    return { language, name, code: server ? code.replaceAll('localhost:3000', new URL(server.url).host) : code };
  });
}
