// Colours for one line of YAML.

import {element} from './dom.js';

const TOKENS = {
  comment: /(?<!\S)#.*/u,
  string: /"(?:\\.|[^"\\])*"|(?<!\w)'[^']*'/u,
  key: /[\p{L}\w.-]+(?=:(?:\s|$))/u,
  param: /\$[\p{L}\w-]+/u,
  number: /(?<![\p{L}\w.-])-?\d[\d.e-]*(?![\p{L}\w])/u,
};
const groups = Object.entries(TOKENS).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`);
const anyToken = new RegExp(groups.join('|'), 'gu');

// highlight returns the line as texts and elements.
export function highlight(line) {
  const pieces = [];
  let end = 0;
  for (const match of line.matchAll(anyToken)) {
    const kind = Object.keys(TOKENS).find(name => match.groups[name]);
    pieces.push(line.slice(end, match.index), element('span', {className: `yaml-${kind}`}, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, line.slice(end)];
}
