// The message at the foot of the page, and the removals that it can undo.

import {$, setText} from './dom.js';

const SHOWN_MS = 10000;
const root = $('#toast');
const undoings = [];
let timer;
let queue = Promise.resolve();

// toast shows a message. With undoing, it also offers Undo.
export function toast(text, undoing) {
  if (undoing) undoings.push(undoing);
  setText($('span', root), text);
  $('button', root).hidden = !undoing;
  root.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MS);
}

export function complain(error) {
  toast(`That did not work: ${error.message}.`);
}

// undo lets undoings take turns, since each builds on the last. It keeps one that fails, to be tried again.
export function undo() {
  const undoing = undoings.pop();
  hide();
  queue = queue.then(undoing).catch(error => toast(`That did not work: ${error.message}.`, undoing));
}

function hide() {
  root.hidden = true;
}

$('button', root).onclick = undo;
