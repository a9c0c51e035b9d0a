// The live notebook's page. This module hands the server's news to the others.
// Read draft.js next, which decides what text every editor shows.

import {CellList} from './cells.js';
import {$, reveal, showMistakes} from './dom.js';
import {fileEditor} from './file.js';
import {showGraph} from './graph.js';
import {hasUnsavedParams, showParams} from './params.js';
import {listen, state} from './server.js';
import {showRun, showTrouble} from './toolbar.js';

const top = $('#top');
$('main').before(top);
$('main').replaceChildren(); // even white space would keep it from counting as empty
const cells = new CellList($('main'), top);

function receive(news) {
  top.hidden = false;
  cells.refresh();
  fileEditor.draft.follow(state.text, state.revision);
  if (news.revision) showParams(state.params ?? [], state.revision);
  if (news.frame) showFrame(news.frame);
  if (news.run) showRun(news.run);
  showGraph(key => reveal(cells.find(key)?.root));

  showMistakes(top, state.mistakes);
  const mistakes = [state, ...state.order.map(key => state[`cell ${key}`])].flatMap(part => part.mistakes ?? []);
  fileEditor.mark(mistakes.map(mistake => mistake.line - 1));
}

// showFrame takes the title, the tally of claims and the provenance from a page without cells.
function showFrame(html) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  document.title = page.title;
  for (const part of ['body > header', 'body > footer']) $(part).replaceWith($(part, page));
}

addEventListener('beforeunload', event => {
  if (cells.hasUnsaved || fileEditor.draft.isDirty || hasUnsavedParams()) event.preventDefault();
});
listen(receive, showTrouble);
