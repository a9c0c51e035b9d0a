// The side panel's DAG, with a row for each cell.

import {$, $$, button, element, setText} from './dom.js';
import {state} from './server.js';

const root = $('#graph > div');

function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// drawGraph takes a live.graph, and calls choose with the key of a cell whose row is chosen.
export function drawGraph({width, height, nodes, edges}, choose) {
  const lines = (edges ?? []).map(({from, to, path}) => shape('path', {d: path, 'data-from': from, 'data-to': to}));
  const marks = (nodes ?? []).map(({key, kind, x, y}) => {
    const mark = kind === 'stage' ? shape('circle', {r: 5}) : shape('rect', {x: -4, y: -4, width: 8, height: 8, rx: 1});
    return shape('g', {'data-key': key, transform: `translate(${x} ${y})`}, mark);
  });
  const rows = (nodes ?? []).map(node => element('li', {}, row(node, choose)));
  const picture = shape('svg', {width, height, 'aria-hidden': true}, ...lines, ...marks);
  root.replaceChildren(picture, element('ol', {}, ...rows));
  $('#graph').hidden = rows.length === 0;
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
  return made;
}

// A cell that the notebook has lost during a mistake keeps its row, since the graph is the last good one.
const LOST = {state: 'blocked', label: 'blocked', verdict: '', time: ''};

export function paintGraph() {
  for (const node of $$('[data-key]', root)) {
    const key = Number(node.dataset.key);
    const now = state.order.includes(key) ? state[`cell ${key}`] : LOST;
    node.dataset.state = now.state;
    node.dataset.verdict = now.verdict;
    if (!node.matches('button')) continue;
    const hasShare = now.state === 'running' && now.progress > 0;
    setText($('.state', node), hasShare ? `${Math.floor(100 * now.progress)}%` : now.label);
    setText($('.time', node), now.verdict ? '' : now.time);
  }
}

if (matchMedia('(max-width: 62rem)').matches) $('#graph').open = false;
