import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** Headers that a client acts on, and which the document must therefore declare wherever they are sent. */
const MEANINGFUL_HEADERS = ['etag', 'retry-after', 'www-authenticate'];

/** Holds values to the document more tightly than it asks: an object may have no field that it does not declare. */
export function strictChecker(document) {
  const closed = JSON.parse(JSON.stringify(document), (key, value) => {
    if (key === 'allOf') return [value[0], ...value.slice(1).map((part) => ({ ...part, additionalProperties: true }))];
    return value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value;
  });
  const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false })).addSchema(closed, 'api');
  const compiled = new Map();

  /** `schema` is a part of the document. Gives what is wrong, or nothing. */
  function faultsOf(schema, value) {
    const text = JSON.stringify(schema).replaceAll('"#/', '"api#/');
    if (!compiled.has(text)) compiled.set(text, ajv.compile(JSON.parse(text)));
    const validate = compiled.get(text);
    return validate(value) ? [] : [ajv.errorsText(validate.errors), JSON.stringify(value)];
  }

  function faultsOfResponse(operation, { status, headers, body }) {
    const declared = operation.responses[status];
    if (!declared) return [`${status} is not declared`];
    const named = Object.keys(declared.headers ?? {}).map((name) => name.toLowerCase());
    const wrong = MEANINGFUL_HEADERS.filter((name) => name in headers !== named.includes(name));
    if (wrong.length > 0) return [`${wrong} is either declared or sent, but not both`];
    if (!declared.content) return body ? ['there should be no body'] : [];
    const media = declared.content[headers['content-type'].split(';')[0]];
    return media ? faultsOf(media.schema, body) : [`${headers['content-type']} is not declared`];
  }

  return { faultsOf, faultsOfResponse };
}

export function operationsOf(document) {
  return Object.values(document.paths).flatMap(Object.values);
}
