// The message at the foot of the page, and the removals that it can undo.

import {$, setText} from './dom.js';

const SHOWN_MS = 10000;
const root = $('#toast');
const undoings = [];
let timer;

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

// undo keeps an undoing that fails, so that it can be tried again.
export async function undo() {
  const undoing = undoings.pop();
  hide();
  try {
    await undoing?.();
  } catch (error) {
    toast(`That did not work: ${error.message}.`, undoing);
  }
}

function hide() {
  root.hidden = true;
}

$('button', root).onclick = undo;
