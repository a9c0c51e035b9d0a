// The list of keys or values that may follow at an editor's cursor.

import {cellAround, locate} from './cursor.js';
import {$, element} from './dom.js';
import {cellSchemas, descend, docOf, keysOf, notebookSchemas, valuesOf} from './schema.js';
import {state} from './server.js';

// The keys whose values are cells, and those whose values are axes or columns. A schema cannot list either.
const NAME_CELLS = ['from', 'communities'];
const NAME_COLUMNS = [
  'x', 'y', 'value', 'color', 'size', 'panels', 'by', 'across', 'measure', 'measures', 'each', 'over', 'average',
  'gather',
];

// suggest lists {text, doc} for what may stand at a position, and gives the word that it would replace.
function suggest(text, position, isFile) {
  const place = locate(text.slice(0, position));
  if (!place) return {word: '', options: []};
  let {path} = place;
  let cell = text.startsWith('- ') ? cellAround(text, position) : text;
  let root = cellSchemas(cell);
  if (isFile && path[0] === 'cells') {
    cell = cellAround(text, position, text.search(/^ *cells *:/m));
    root = cellSchemas(cell);
    path = path.slice(1);
  } else if (isFile) {
    root = notebookSchemas;
  }
  const nodes = descend(root, path);
  const options = place.isValue ? valueOptions(nodes, path, cell, place.word) : keyOptions(nodes, path, cell);
  return {word: place.word, options: options.filter(option => option.text.startsWith(place.word))};
}

function keyOptions(nodes, path, cell) {
  if (path.at(-1) === 'where') return columnsReadBy(cell).map(name => ({text: `${name}: `}));
  return [...keysOf(nodes)].map(([key, own]) => ({text: `${key}: `, doc: docOf(own)}));
}

function valueOptions(nodes, path, cell, word) {
  if (word.startsWith('$')) return (state.params ?? []).map(({name, value}) => ({text: `$${name}`, doc: value}));
  if (NAME_CELLS.includes(path[0])) {
    return stageCells().flatMap(({outputs, about}) => outputs.map(text => ({text, doc: about})));
  }
  const namesColumn = NAME_COLUMNS.includes(path.at(-1)) && !['with', 'sweep', 'where'].includes(path[0]);
  return (namesColumn ? columnsReadBy(cell) : valuesOf(nodes)).map(text => ({text}));
}

const stageCells = () => state.order.map(key => state[`cell ${key}`]).filter(cell => cell.outputs);

// columnsReadBy lists the axes and the columns of the cells that a cell's text names.
function columnsReadBy(cell) {
  const words = cell.split(/[\s{}[\],:]+/);
  const read = stageCells().filter(({outputs}) => outputs.some(output => words.includes(output)));
  return [...new Set(read.flatMap(({names}) => names ?? []))];
}

export class Completion {
  #options = [];
  #word = '';
  #chosen = -1; // until the user moves into the list, Enter still begins a line

  constructor(editor) {
    this.editor = editor;
    this.list = $('.completions', editor.root);
    this.list.onmousedown = event => event.preventDefault(); // the focus stays in the text
    editor.area.addEventListener('blur', () => this.close());
    editor.area.addEventListener('click', () => this.close());
  }

  get isOpen() {
    return this.#options.length > 0;
  }

  close() {
    this.#options = [];
    this.#paint();
  }

  // update lists what fits at the cursor. Unless it is asked to, it offers no keys before one is begun.
  update(isAsked = false) {
    const {area, isProse, owner} = this.editor;
    const before = area.value.slice(0, area.selectionStart);
    const isAtEnd = !/^[\w$]/.test(area.value.slice(area.selectionStart));
    const isDue = isAsked || (isAtEnd && /(\S|: )$/.test(before) && !/[{}\],:]$/.test(before));
    if (isProse || !isDue) {
      this.close();
      return;
    }
    const {word, options} = suggest(area.value, area.selectionStart, owner.isFile);
    this.#word = word;
    this.#options = options.some(option => option.text === word) && !isAsked ? [] : options;
    this.#chosen = -1;
    this.#paint();
  }

  // actionFor is what a key does, if the list takes it.
  actionFor({key, ctrlKey, shiftKey, metaKey}) {
    if (key === ' ' && ctrlKey) return () => this.update(true);
    if (!this.isOpen) return undefined;
    const isPlain = !ctrlKey && !shiftKey && !metaKey;
    if (key === 'ArrowDown') return () => this.#move(this.#chosen + 1);
    if (key === 'ArrowUp') return () => this.#move(Math.max(this.#chosen, 0) - 1);
    if (key === 'Escape') return () => this.close();
    if (isPlain && (key === 'Tab' || (key === 'Enter' && this.#chosen >= 0))) {
      return () => this.#accept(Math.max(this.#chosen, 0));
    }
    if (['Enter', 'ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) this.close();
    return undefined;
  }

  #move(to) {
    this.#chosen = (to + this.#options.length) % this.#options.length;
    this.#paint();
    this.list.children[this.#chosen].scrollIntoView({block: 'nearest'});
  }

  #accept(index) {
    const end = this.editor.area.selectionStart;
    this.editor.replace(end - this.#word.length, end, this.#options[index].text);
  }

  #paint() {
    const {list, editor} = this;
    list.hidden = !this.isOpen;
    list.replaceChildren(...this.#options.map(({text, doc = ''}, i) => {
      const properties = {role: 'option', ariaSelected: i === this.#chosen, onclick: () => this.#accept(i)};
      return element('li', properties, element('code', {}, text), element('span', {}, doc));
    }));
    if (!this.isOpen) return;
    const row = editor.area.value.slice(0, editor.area.selectionStart).split('\n').length - 1;
    const line = $('.code pre', editor.root).children[row];
    list.style.top = `${line.offsetTop + line.offsetHeight}px`;
  }
}
