// Makes the client library's protocol.d.ts from the schemas. `make web-types` runs it.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const ROOT = new URL('../../../', import.meta.url);
export const TYPES_FILE = new URL('gateway/web/lib/protocol.d.ts', ROOT);

const HEADING = `// The JSON of docs/protocol.md.
// \`make web-types\` writes this file from messages/client.proto and what that imports.
`;
const COLUMNS = 100;
const NUMBER = /^(double|float|[su]?int\d+|s?fixed\d+)$/;
const BLOCK = /^(message|enum|oneof) (\w+) \{(\})?$/;
const FIELD = /^(?:(required|optional|repeated) )?([\w.]+) (\w+) = \d+(?: \[(.*)\])?;$/;
const VALUE = /^(\w+) = \d+;$/;
const IMPORT = /^import "(.*)";$/;
const IGNORED = /^(syntax |package |reserved |$)/;

/** Adds the file's messages and enums to `types`, by their dotted names. */
function readSchema(path, types, seen = new Set()) {
  const open = [];
  let above = [];
  seen.add(path);
  for (const line of readFileSync(new URL(path, ROOT), 'utf8').split('\n')) {
    const [, code, remark] = line.match(/^\s*(.*?)\s*(?:\/\/ ?(.*))?$/);
    const comment = [...above, ...(remark ? [remark] : [])];
    above = code === '' && remark ? comment : [];
    const owner = open.at(-1);
    let match;
    if ((match = code.match(BLOCK))) {
      const [, kind, word, isEmpty] = match;
      const name = owner ? `${owner.name}.${word}` : word;
      const type = kind === 'oneof' ? owner : { kind, name, comment, members: [] };
      types.set(type.name, type);
      open.push(...(isEmpty ? [] : [type]));
    } else if (code === '}') {
      open.pop();
    } else if ((match = code.match(FIELD))) {
      const [, label, type, name, options] = match;
      const absent = options?.match(/default = (\w+)/)?.[1].toLowerCase();
      comment.push(...(absent ? [`If absent, ${absent}.`] : []));
      owner.members.push({ label, type, name, comment });
    } else if ((match = code.match(VALUE))) {
      owner.members.push(`'${match[1].toLowerCase()}'`);
    } else if ((match = code.match(IMPORT))) {
      if (!seen.has(match[1])) {
        readSchema(match[1], types, seen);
      }
    } else if (!IGNORED.test(code)) {
      throw new Error(`${path}: cannot make a type from: ${code}`);
    }
  }
  return types;
}

// `Object` is taken in JavaScript.
const nameOf = (dotted) => (dotted === 'Object' ? 'ObjectView' : dotted.replaceAll('.', ''));

function typeOf(field, owner, types) {
  const nested = `${owner.name}.${field.type}`;
  const dotted = [nested, `${owner.name.split('.')[0]}.${field.type}`, field.type];
  const known = dotted.find((name) => types.has(name));
  if (known) {
    return nameOf(known);
  }
  return NUMBER.test(field.type) ? 'number' : field.type === 'bool' ? 'boolean' : 'string';
}

function writeComment(lines, indent) {
  const short = `${indent}/** ${lines.join(' ')} */`;
  if (short.length <= COLUMNS) {
    return lines.length > 0 ? [short] : [];
  }
  return [`${indent}/**`, ...lines.map((line) => `${indent} * ${line}`), `${indent} */`];
}

function writeEnum({ name, members }) {
  const start = `export type ${nameOf(name)} =`;
  const short = `${start} ${members.join(' | ')};`;
  return [short.length <= COLUMNS ? short : `${[start, ...members].join('\n  | ')};`];
}

function writeMessage(message, types) {
  const fields = message.members.flatMap((field) => {
    const mark = field.label === 'required' || field.label === 'repeated' ? '' : '?';
    const type = typeOf(field, message, types) + (field.label === 'repeated' ? '[]' : '');
    return [...writeComment(field.comment, '  '), `  ${field.name}${mark}: ${type};`];
  });
  return [`export interface ${nameOf(message.name)} {`, ...fields, '}'];
}

export function protocolTypes() {
  const types = readSchema('messages/client.proto', new Map());
  const blocks = [...types.values()].map((type) => {
    const body = type.kind === 'enum' ? writeEnum(type) : writeMessage(type, types);
    return `${[...writeComment(type.comment, ''), ...body].join('\n')}\n`;
  });
  return [HEADING, ...blocks].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(TYPES_FILE, protocolTypes());
}
