// The side panel: a row for each cell that has a name, and an arc from each to those that read it.

import {$, $$, button, element, setList, setText} from './dom.js';
import {state} from './server.js';

const root = $('#graph > div');
const ROW = 26; // pixels, as in the style sheet
const WIDEST_ARC = 72;

// showGraph follows the latest state, and calls choose with the key of a cell whose row is chosen.
export function showGraph(choose) {
  const nodes = state.order
    .map(key => ({key, ...state[`cell ${key}`]}))
    .filter(({name}) => name)
    .map(({key, kind, name, reads}) => ({key, kind, name, reads: reads ?? []}));
  const rows = () => element('ol', {}, ...nodes.map(node => row(node, choose)));
  setList(root, [nodes], () => element('div', {}, picture(nodes), rows()));
  $('#graph').hidden = nodes.length === 0;
  paint();
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// picture has the cells' marks in one column. A longer arc swings further out, so that arcs nest.
function picture(nodes) {
  const y = row => (row + 0.5) * ROW;
  const swing = rows => WIDEST_ARC * rows / (rows + 4);
  const rowOf = id => nodes.findIndex(({kind, name}) => kind === 'stage' && name === id);
  const links = nodes.flatMap(({reads}, to) => reads.map(id => [rowOf(id), to])).filter(([from]) => from >= 0);
  const x = Math.max(6, ...links.map(([from, to]) => swing(Math.abs(to - from))));
  const arcs = links.map(([from, to]) => {
    const rows = Math.abs(to - from);
    const d = `M${x} ${y(Math.min(from, to))} a${swing(rows)} ${rows * ROW / 2} 0 0 0 0 ${rows * ROW}`;
    return shape('path', {d, 'data-from': nodes[from].key, 'data-to': nodes[to].key});
  });
  const marks = nodes.map(({key, kind}, row) => {
    const mark = kind === 'stage' ? shape('circle', {r: 5}) : shape('rect', {x: -4, y: -4, width: 8, height: 8, rx: 1});
    return shape('g', {'data-key': key, transform: `translate(${x} ${y(row)})`}, mark);
  });
  return shape('svg', {width: x + 7, height: nodes.length * ROW, 'aria-hidden': true}, ...arcs, ...marks);
}

function row({key, kind, name}, choose) {
  const light = isLit => {
    for (const edge of $$(`[data-from="${key}"], [data-to="${key}"]`, root)) edge.classList.toggle('lit', isLit);
  };
  const made = button(element('b', {}, name), {
    className: 'plain',
    title: `${kind} ${name}`,
    onclick: () => choose(key),
    onmouseenter: () => light(true),
    onfocus: () => light(true),
    onmouseleave: () => light(false),
    onblur: () => light(false),
  });
  made.dataset.key = key;
  made.append(element('span', {className: 'state'}), element('span', {className: 'time'}));
  return element('li', {}, made);
}

function paint() {
  for (const node of $$('[data-key]', root)) {
    const now = state[`cell ${node.dataset.key}`];
    node.dataset.state = now.state;
    node.dataset.verdict = now.verdict;
    if (!node.matches('button')) continue;
    const hasShare = now.state === 'running' && now.progress > 0;
    setText($('.state', node), hasShare ? `${Math.floor(100 * now.progress)}%` : now.label);
    setText($('.time', node), now.verdict ? '' : now.time);
  }
}

if (matchMedia('(max-width: 62rem)').matches) $('#graph').open = false;
