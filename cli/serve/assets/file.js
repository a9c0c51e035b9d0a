// Edit file: the editor of the whole notebook.

import {$} from './dom.js';
import {Editor} from './editor.js';
import {saveEdit} from './server.js';

const panel = $('#whole');

export const fileEditor = new Editor('The whole notebook', {isFile: true, save, run: finish, finish, discard, leave});
const {draft, area} = fileEditor;

async function save() {
  if (draft.isDirty) await draft.save(texts => saveEdit({action: 'file', ...texts}));
}

async function finish() {
  await save();
  if (!draft.isDirty) leave();
}

function discard() {
  draft.discard();
  leave();
}

// leave keeps unsaved text in sight.
function leave() {
  panel.hidden = !draft.isDirty;
  $('#edit-file').focus();
}

panel.append(fileEditor.root);
$('#edit-file').onclick = () => {
  panel.hidden = false;
  area.focus({preventScroll: true});
  if (!draft.isDirty) area.setSelectionRange(0, 0);
  scrollTo(0, 0);
};
