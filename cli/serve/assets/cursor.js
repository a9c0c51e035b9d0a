// Where a cursor is in YAML that may be unfinished. It knows no DOM.

// locate describes the end of a text:
//
//   path     the keys that enclose it
//   isValue  whether it is in the value of the last of them, and not at a key
//   word     what has been typed of that key or value
//
// It gives nothing in a comment, in quotes or in a block of text.
export function locate(text) {
  const open = []; // the enclosing keys, each {key, depth, isBlockText}
  const brackets = []; // the enclosing brackets, each {bracket, key}
  let word = '';
  let isValue = false;

  const lines = text.split('\n');
  for (const [i, line] of lines.entries()) {
    const isLast = i === lines.length - 1;
    if (!isLast && /^\s*(#|$)/.test(line)) continue;
    const depth = line.match(/^( *- +)* */)[0].length;
    if (brackets.length === 0) {
      while (open.at(-1)?.depth >= depth) open.pop();
      isValue = false;
    }
    word = '';
    if (open.at(-1)?.isBlockText) {
      if (isLast) return undefined;
      continue;
    }
    for (const token of line.slice(depth).match(TOKEN) ?? []) {
      const inner = brackets.at(-1);
      if (isLast && /^(#|["']$)/.test(token)) return undefined;
      if (token === '{' || token === '[') {
        brackets.push({bracket: token});
        isValue = token === '[';
      } else if (token === '}' || token === ']') {
        brackets.pop();
        isValue = true;
      } else if (token === ',' && inner?.bracket === '{') {
        inner.key = undefined;
        isValue = false;
      } else if (/^:\s/.test(token) || (token === ':' && !isLast)) {
        if (inner) inner.key = word;
        else if (!isValue) open.push({key: word, depth, isBlockText: /:\s+[|>][\d+-]*\s*$/.test(line)});
        isValue = true;
      }
      word = /^[\s{}[\],:]/.test(token) ? '' : token;
    }
  }
  const path = [...open, ...brackets].map(({key}) => key).filter(key => key !== undefined);
  return {path, isValue, word};
}

// A token is a comment, a quoted text, a colon, a bracket, a comma, a lone quote, some spaces or a word.
const TOKEN = /#.*|"(?:\\.|[^"\\])*"|'[^']*'|:\s*|[{}[\],"']|\s+|[^\s{}[\],:]+/g;

// cellAround gives the text of the item that holds a position, in a list of cells that begins at start.
export function cellAround(text, position, start = 0) {
  const lead = text.slice(start).match(/^ *- /m)?.[0];
  if (lead === undefined) return text;
  const items = [...text.matchAll(new RegExp(`^${lead}`, 'gm'))].map(match => match.index);
  const first = items.findLast(index => index >= start && index <= position) ?? start;
  const next = items.find(index => index > position);
  return text.slice(first + lead.length, next);
}

// splitList cuts a list of cells, as pasted from a notebook, into their texts without dashes and indentation.
// A comment on top of a cell becomes its first line. Any other text is one cell.
export function splitList(text) {
  const indent = text.match(/^(?:[ \t]*(?:#.*)?\n)*( *)-\s/)?.[1];
  if (indent === undefined) return [text];
  const dash = `${indent}-(?: +|$)`;
  const items = text.matchAll(new RegExp(`^(?:${indent}#.*\n)*${dash}`, 'gm'));
  const starts = [0, ...[...items].slice(1).map(item => item.index)];
  return starts.map((start, i) => {
    const item = text.slice(start, starts[i + 1]);
    const margin = Math.max(item.match(new RegExp(`^${dash}`, 'm'))[0].length, indent.length + 2);
    return item.replace(new RegExp(`^${dash}|^ {1,${margin}}`, 'gm'), '');
  });
}
