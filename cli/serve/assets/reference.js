// Parameters: what the keys of a stage or of a view mean.

import {cellAround} from './cursor.js';
import {element, setList} from './dom.js';
import {cellSchemas, descend, docOf, keysOf, typeOf} from './schema.js';

// showReference describes the cell with that text. Of several cells, it takes the last.
export function showReference(target, text) {
  const [cell, stage] = cellSchemas(text.startsWith('- ') ? cellAround(text, text.length) : text);
  const entries = nodes => [...keysOf(nodes)].map(([key, own]) => ({key, type: typeOf(own), doc: docOf(own)}));
  const groups = [];
  if (stage) {
    groups.push({title: `${stage.description} Under with or sweep:`, keys: entries(descend([stage], ['with']))});
    groups.push({title: 'Its inputs, under from:', keys: entries(descend([stage], ['from']))});
  }
  groups.push({title: 'The keys of the cell:', keys: entries([cell])});
  setList(target, groups.filter(({keys}) => keys.length > 0), ({title, keys}) =>
    element('section', {}, element('p', {}, title), element('dl', {}, ...keys.flatMap(describe))));
}

function describe({key, type, doc}) {
  return [element('dt', {}, key), element('dd', {}, doc, ' ', element('i', {}, type))];
}
